#include "core/io/Preview.h"
#include "core/io/TensorFile.h"
#include "core/tensor/Naming.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>
#include <QProcess>

namespace tenscope::test {
namespace {

constexpr auto kSampleMatrix = "4x6: (1, 2)=1.5 (2, 1)=-2 (2, 6)=7 (4, 3)=0.25 (4, 6)=3";
constexpr auto kSampleCube = "2x3x4: (1, 2, 4)=5 (2, 1, 3)=-6 (2, 3, 4)=7";

QDir sampleFolder()
{
    return {QStringLiteral(TENSCOPE_SOURCE_DIR "/tests/data/samples")};
}

ReadResult readSample(const QString& name, const ReadOptions& options = {})
{
    return readTensor(sampleFolder().filePath(name).toStdString(), options);
}

std::string bytesOfSample(const QString& name)
{
    QFile file(sampleFolder().filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

/// The command may use $S for the folder of samples.
bool runShell(const Scratch& scratch, const QString& command)
{
    return QProcess::execute(
               "bash", {"-ec", "cd \"$1\"; S=$2; " + command, "-", scratch.path("."), sampleFolder().path()}) == 0;
}

/// A start, and then one piece over and over.
class EndlessSource final : public ByteSource {
public:
    EndlessSource(std::string_view start, const std::string& piece)
    {
        putBack(start);
        while (m_block.size() < 60000) {
            m_block += piece;
        }
    }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        const std::size_t count = m_block.copy(buffer.data(), buffer.size(), m_place);
        m_place = (m_place + count) % m_block.size();
        return count;
    }

    std::string m_block;
    std::size_t m_place = 0;
};

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void samplesGiveTheirTensor_data()
    {
        const QMap<QString, QString> others{{"brain.safetensors", "3: (1)=1.5 (3)=-inf"},
                                            {"complex.npy", "3: (2)=1,-2 (3)=0,3"},
                                            {"fill.npz", "3: (2)=0 (3)=2"},
                                            {"hermitian.rb", "2x2: (1, 1)=1,0 (1, 2)=2,3 (2, 1)=2,-3"},
                                            {"large-integers.npy", "3: (1)=9.223372036854776e+18 (3)=3"},
                                            {"nothing.smtx", "2x2:"},
                                            {"pruned.smtx", "3x5: (1, 2)=1 (1, 5)=1 (3, 1)=1"},
                                            {"vector-gcxs.npz", "3: (2)=4"}};
        QTest::addColumn<QString>("tensor");
        for (const QString& name : sampleFolder().entryList(QDir::Files)) {
            QTest::newRow(qPrintable(name))
                << others.value(name, name.startsWith("cube") ? kSampleCube : kSampleMatrix);
        }
    }

    void samplesGiveTheirTensor()
    {
        QFETCH(const QString, tensor);
        const QString name = QTest::currentDataTag();
        for (const std::size_t chunkBytes : {1, 4096}) {
            const ReadOptions options{.member = name.startsWith("several") ? "w" : "", .chunkBytes = chunkBytes};
            QCOMPARE(show(*readSample(name, options).tensor), tensor);
        }
    }

    void samplesCutShortAreRefused_data() { samplesGiveTheirTensor_data(); }

    /// A cut gives an error, or loses nothing. Text cannot tell a cut within its last number, nor one between two
    /// entries where it has no count.
    void samplesCutShortAreRefused()
    {
        QFETCH(const QString, tensor);
        const QString name = QTest::currentDataTag();
        const std::string bytes = bytesOfSample(name);
        const std::string member = name.contains("only-array") ? "arr_0" : (name.startsWith("several") ? "w" : "");
        const Format& format = findRow(formats(), readSample(name, {.member = member}).report.format, "format");
        const std::size_t lastField = bytes.find_last_of(" \n;", bytes.find_last_not_of(" \r\n"));
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            const std::string_view cut = std::string_view(bytes).substr(0, length);
            errorOf([&] { readText(cut); });
            QString got = tensor;
            errorOf([&] { got = show(*readText(cut, {.format = std::string(format.name), .member = member}).tensor); });
            const bool cannotTell =
                format.name == "tns" || (format.isText() && (length > lastField || name == "matrix.rb"));
            QVERIFY2(got == tensor || (cannotTell && (name != "matrix.rb" || length > bytes.find("3.00D"))),
                     qPrintable(QString::number(length) + ": " + got));
        }
    }

    void wrappersAreSeenThrough_data()
    {
        QTest::addColumn<QString>("command");
        for (const QString packer : {"gzip", "zstd", "xz", "bzip2"}) {
            QTest::newRow(qPrintable(packer)) << packer + " -c <$S/matrix.rb >file";
            QTest::newRow(qPrintable(packer + " of npz")) << packer + " -c <$S/matrix-csr.npz >file";
            QTest::newRow(qPrintable(packer + " in two parts"))
                << QString("(head -c 99 $S/matrix.rb | %1; tail -c +100 $S/matrix.rb | %1) >file").arg(packer);
        }
        QTest::newRow("SuiteSparse")
            << "mkdir m; echo 1 2 >m/m_b.mtx; cp $S/matrix.rb m/m.rb; tar czf file m/m_b.mtx m/m.rb";
        QTest::newRow("tar of one") << "tar cJf file -C $S matrix-half.npy";
        QTest::newRow("zip of one") << "zip -qj file.zip $S/matrix-pandas.csv; mv file.zip file";
    }

    void wrappersAreSeenThrough()
    {
        QFETCH(const QString, command);
        const Scratch scratch;
        QVERIFY(runShell(scratch, command));
        QCOMPARE(show(*readTensor(scratch.path("file").toStdString()).tensor), kSampleMatrix);
        const std::string bytes = scratch.read("file").toStdString();
        for (std::size_t length = 0; length < bytes.size(); length += 7) {
            QString got = kSampleMatrix;
            errorOf([&] { got = show(*readText(bytes.substr(0, length), {.format = "rb"}).tensor); });
            QCOMPARE(got, kSampleMatrix);
        }
    }

    void membersAreListedOrPicked()
    {
        for (const QString name : {"several.npz", "several.safetensors"}) {
            QVERIFY_THROWS_EXCEPTION(MemberNeeded, readSample(name));
            VERIFY_CONTAINS(errorOf([&] { readSample(name); }), "größe (2x3x4");
            VERIFY_CONTAINS(errorOf([&] { readSample(name, {.member = "maks"}); }), "did you mean 'mask'?");
            QCOMPARE(show(*readSample(name, {.member = "größe"}).tensor), kSampleCube);
            QCOMPARE(readSample(name, {.member = "mask"}).tensor->info().kind, ValueKind::Boolean);
        }
    }

    void whatWasAssumedIsSaid()
    {
        VERIFY_CONTAINS(notesOf(readSample("large-integers.npy")), "rounded");
        VERIFY_CONTAINS(notesOf(readText("1 1 2\n2 2 9007199254740993\n")),
                        "rounded to the nearest double, first on line 2");
        QCOMPARE(notesOf(readText("1 1 2\n2 2 9007199254740994\n")), "");
        QCOMPARE(readSample("fill.npz").tensor->info().fill, -1);
        VERIFY_CONTAINS(notesOf(readSample("pruned.smtx", {.base = {1}})), "--base does not apply");
        VERIFY_CONTAINS(notesOf(readText("1 2\n2 3\n")), "--format edges");
        VERIFY_CONTAINS(notesOf(readText("1 2 1 1 1 1 1 1 1 1 4\n")), "--format dense");
        QCOMPARE(readSample("cube-int16.npy", {.shape = Shape{9, 9, 9}}).tensor->shape(), Shape({9, 9, 9}));
        VERIFY_CONTAINS(errorOf([] { readSample("cube-int16.npy", {.shape = Shape{2, 2, 4}}); }), "outside");
    }

    void optionsSayWhatColumnsAre_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("tensor");
        QTest::newRow("pattern") << "1 2\n3 1\n" << "pattern" << "" << "3x2: (1, 2)=1 (3, 1)=1";
        QTest::newRow("edges") << "from,to\n2,1\n0,1\n" << "pattern" << "" << "3x2: (1, 2)=1 (3, 2)=1";
        QTest::newRow("sized pattern") << "4 5 2\n1 2\n3 1\n" << "pattern" << "" << "4x5: (1, 2)=1 (3, 1)=1";
        QTest::newRow("grid") << "0 1.5 0\n-2 0 0\n" << "dense" << "" << "2x3: (1, 2)=1.5 (2, 1)=-2";
        QTest::newRow("sheet") << "T\n;a;b\nx;0;1,5\n;;\ny;2;0\n" << "dense" << "" << "2x2: (1, 2)=1.5 (2, 1)=2";
        QTest::newRow("column") << "0\n4\n" << "dense" << "" << "2x1: (2, 1)=4";
        QTest::newRow("by name") << "Price,i,count\n2.5,1,3\n" << "" << "price" << "1x3: (1, 3)=2.5";
        QTest::newRow("by number") << "2.5 1 3\n-1 2 1\n" << "" << "1" << "2x3: (1, 3)=2.5 (2, 1)=-1";
        QTest::newRow("real indices") << "1.2e+01 2.50e1 4\n3. 1.0 2\n" << "" << "" << "12x25: (3, 1)=2 (12, 25)=4";
    }

    void optionsSayWhatColumnsAre()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, format);
        QFETCH(const QString, value);
        QFETCH(const QString, tensor);
        QCOMPARE(
            show(*readText(text.toStdString(), {.format = format.toStdString(), .value = value.toStdString()}).tensor),
            tensor);
    }

    void exportsOfTablesAreUnderstood()
    {
        const auto shown = [](std::string_view text, const ReadOptions& options = {}) {
            return show(*readText(text, options).tensor);
        };
        constexpr auto kTensor = "2x2: (1, 2)=4.5 (2, 1)=3";
        QCOMPARE(shown("\t0\t1\t2\n0\t1\t2\t4.5\n1\t2\t1\t3\n"), kTensor);
        QCOMPARE(shown("0\t1\t2\n1\t2\t4.5\n2\t1\t3\n", {.header = true}), kTensor);
        VERIFY_CONTAINS(notesOf(readText("0\t1\t2\n1\t2\t4.5\n")), "--header yes");
        QCOMPARE(shown("\"i\" \"j\" \"value\"\n\"1\" 1 2 4.5\n\"2\" 2 1 3\n"), kTensor);
        QCOMPARE(shown("i j x\n0 1 2 4.5\n1 2 1 3\n", {.header = true}), kTensor);
        QCOMPARE(shown("Unnamed: 0,i,j,0\n0,1,2,4.5\n1,2,1,3\n"), kTensor);
        QCOMPARE(shown("i,j,rating,when,who\n1,2,4.5,99,a\n2,1,3,98,b\n", {.skip = {"when", "5"}}), kTensor);
        QCOMPARE(shown("1 2 4.5 1e9\n2 1 3 2e9\n", {.skip = {"4"}}), kTensor);
        QCOMPARE(shown(",2019,2020\na,0,4.5\nb,3,0\n", {.format = "dense"}), kTensor);
        QCOMPARE(shown("gene,a,b\nx,0,4.5\ny,3,0\n", {.format = "dense"}), kTensor);
        QCOMPARE(shown("0,1\n1,0\n", {.format = "pattern"}), "2x2: (1, 2)=1 (2, 1)=1");
        QCOMPARE(shown("0,1\n3,0\n", {.format = "dense", .header = false}), "2x2: (1, 2)=1 (2, 1)=3");
        VERIFY_CONTAINS(notesOf(readText("1,2\n,\n4,5\n", {.format = "dense"})), "first on line 2");
        VERIFY_CONTAINS(errorOf([] { readText("1\t2\t\t5\n2\t\t1\t4\n"); }), "line 2: a field between tabs is empty");
        VERIFY_CONTAINS(errorOf([] { readText("i;j;v\n1;2;5\n2;1;1.250\n"); }), "decimals or thousands");
        VERIFY_CONTAINS(notesOf(readText("1;2;5.000\n2;1;1.250\n")), "could group thousands");
    }

    void aBundleInAnArchiveIsReachedByItsPath()
    {
        const Scratch scratch;
        QVERIFY(runShell(scratch, "tar cf file -C $S several.npz"));
        const std::string path = scratch.path("file").toStdString();
        VERIFY_CONTAINS(errorOf([&] { readTensor(path); }), "several.npz/mask");
        QCOMPARE(membersOf(path).at(0).name, "several.npz/w");
        QCOMPARE(show(*readTensor(path, {.member = "several.npz/w"}).tensor), kSampleMatrix);
    }

    void whatNeverEndsIsRefused()
    {
        const auto refusal = [](std::string_view start, const std::string& piece) {
            EndlessSource endless(start, piece);
            ByteSource& source = endless;
            return errorOf([&] { readTensor(source, {}, {MemoryBudget(std::uint64_t{8} << 20U)}); });
        };
        VERIFY_CONTAINS(refusal("", "\n"), "comments and header");
        VERIFY_CONTAINS(refusal("1 1 1\n", "1"), "longer than");
        VERIFY_CONTAINS(refusal("", "1 1 1\n"), "memory budget");
        VERIFY_CONTAINS(
            refusal(std::string(writtenAs("tns", *build({300, 300}, randomEntries({300, 300}, 900, 1)).tensor)),
                    "#" + std::string(999, 'x') + "\n"),
            "may never end");
        VERIFY_CONTAINS(refusal("%%MatrixMarket matrix array real general\n2 2\n", "0\n"), "too many entries");
        VERIFY_CONTAINS(refusal("tensor\n1\n9\n", "0\n"), "more than the 9 values");
        VERIFY_CONTAINS(refusal("1, 1, 1\n0 1\n", " "), "of blanks");
    }

    void labelsComeFromFilesBesideIt()
    {
        const Scratch scratch;
        const std::string path = scratch.write("t.tns", "0 0 1\n2 1 2\n").toStdString();
        scratch.write("mode-1-who.map", "\xef\xbb\xbf"
                                        "Ann Lee\r\n007\r\nLee, Bo\r\n\r\n");
        scratch.write("Mode-2-year.MAP", "2019\n");
        scratch.write("mode-3-other.map", "x\n");
        const ReadResult read = readTensor(path);
        QVERIFY(!readTensor(path, {.labels = false}).tensor->info().modes[0].labels);
        const TensorInfo& info = read.tensor->info();
        QCOMPARE(info.modeName(0), "who");
        QCOMPARE(nameOfCells(info.modes, Selection{{0, 1}, {1, 2}}), "(1 Ann Lee, 2)");
        QCOMPARE(findCell(info, "ann, 2019"), (std::vector<Index>{0, 0}));
        QCOMPARE(findCell(info, "(\"Lee, Bo\", 2)"), (std::vector<Index>{2, 1}));
        QCOMPARE(findCell(info, "007 1"), (std::vector<Index>{1, 0}));
        VERIFY_CONTAINS(errorOf([&] { findCell(info, "lee, 1"); }), "fits several labels of who");
        VERIFY_CONTAINS(notesOf(read), "Mode-2-year.MAP has fewer lines");
        VERIFY_CONTAINS(notesOf(read), "mode-3-other.map is left out");
        QVERIFY(!notesOf(read).contains("more lines"));

        const std::string other = scratch.path("other.npz").toStdString();
        VERIFY_CONTAINS(QString::fromStdString(writeTensor(*read.tensor, other).at(1).text), "labels");
        QVERIFY(!readTensor(other).tensor->info().modes[0].labels);
    }
};

TENSCOPE_TEST(FormatsTest);

} // namespace tenscope::test

#include "FormatsTest.moc"

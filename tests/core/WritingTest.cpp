#include "core/io/TensorFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QProcess>

namespace tenscope::test {

class WritingTest : public QObject {
    Q_OBJECT

private slots:
    void tnsIsPlain()
    {
        const auto tensor = build({2, 3}, {{{1, 2}, 1e6}, {{0, 0}, 0.1}, {{0, 1}, -0.0}, {{1, 0}, 1e300}}).tensor;
        QCOMPARE(writtenAs("tns", *tensor), "1 1 0.1\n1 2 -0\n2 1 1e+300\n2 3 1000000\n");
    }

    void aShapeLineIsAddedOnlyWhereNeeded()
    {
        QCOMPARE(writtenAs("tns", *build({2, 3}, {{{1, 1}, 5}}).tensor), "2 2 5\n2 3 0\n");
        QCOMPARE(writtenAs("tns", *build({2, 3}, {{{1, 2}, 0}}).tensor), "2 3 0\n2 3 0\n");
        QCOMPARE(writtenAs("tns", *build({2, 3}, {{{0, 2}, 1}, {{1, 0}, 0}}).tensor), "1 3 1\n2 1 0\n");
    }

    /// Tiny tensors of small whole numbers are the ones that look like headers and shape lines.
    void everyTinyTensorReadsBack()
    {
        for (const Shape& shape : {Shape{1}, Shape{2}, Shape{3}, Shape{4}, Shape{1, 1}, Shape{2, 2}, Shape{1, 2, 2}}) {
            const auto cells = static_cast<Index>(shape.cells());
            for (unsigned code = 0; code < 1U << (2 * cells); ++code) {
                std::vector<Entry> entries;
                for (Index cell = 0; cell < cells; ++cell) {
                    if (const unsigned digit = (code >> (2 * cell)) % 4; digit > 0) {
                        entries.push_back({coordinateOf(shape, cell), digit - 1.0});
                    }
                }
                const TensorPtr tensor = build(shape, entries).tensor;
                for (const char* format : {"tns", "mtx", "ttx"}) {
                    QCOMPARE(show(*readText(writtenAs(format, *tensor)).tensor), show(*tensor));
                }
            }
        }
    }

    void filesReadBackBitForBit()
    {
        const Scratch scratch;
        const Shape shape{kMaxModeSize, 7, 100000};
        std::vector<Entry> entries = randomEntries(shape, 40000, 3);
        for (std::size_t i = 0;
             const double odd : {double{NAN}, -double{INFINITY}, 5e-324, -1.7976931348623157e308, 0x1p53, 0.0}) {
            entries[i++].value = odd;
        }
        const TensorPtr tensor = build(shape, entries).tensor;
        const QString expected = show(*tensor);
        for (const char* name : {"a.tns", "a.mtx", "a.TTX", "a.tns.gz"}) {
            writeTensor(*tensor, scratch.path(name).toStdString());
            QVERIFY2(show(*readTensor(scratch.path(name).toStdString()).tensor) == expected, name);
        }
        QCOMPARE(QProcess::execute("gzip", {"--test", scratch.path("a.tns.gz")}), 0);
    }

    void gzipMembersAreJoined()
    {
        const Scratch scratch;
        writeTensor(*build({1}, {{{0}, 2}}).tensor, scratch.path("one.tns.gz").toStdString());
        const QByteArray many = scratch.read("one.tns.gz").repeated(30000) + QByteArray(100, '\0');
        QCOMPARE(show(*readText(many.toStdString()).tensor), "1: (1)=60000");
    }

    void whatIsLostIsNoted()
    {
        const Scratch scratch;
        const auto complex = readText("%%MatrixMarket matrix coordinate complex general\n1 1 1\n1 1 2 3\n").tensor;
        VERIFY_CONTAINS(writeTensor(*complex, scratch.path("a.tns").toStdString()).at(0).text.data(), "real parts");
        QVERIFY(writeTensor(*complex, scratch.path("a.mtx").toStdString()).empty());
        VERIFY_CONTAINS(writeTensor(*build({1}, {}, -1).tensor, scratch.path("a.mtx").toStdString()).at(0).text.data(),
                        "fill value -1");
    }

    void aFailedWriteLeavesTheOldFile()
    {
        const Scratch scratch;
        const std::string path = scratch.write("a.tns", "old").toStdString();
        std::stop_source stop;
        const Context stopping{.stop = stop.get_token(), .onProgress = [&](double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeTensor(*build({3}, {{{0}, 1}}).tensor, path, stopping));
        QCOMPARE(scratch.read("a.tns"), "old");
        QCOMPARE(scratch.names(), QStringList{"a.tns"});
    }

    void linksAndPermissionsSurvive()
    {
        const Scratch scratch;
        const QString target = scratch.write("a.tns", "old");
        QVERIFY(QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner));
        QVERIFY(QFile::link(target, scratch.path("link.tns")));
        writeTensor(*build({1}, {{{0}, 2}}).tensor, scratch.path("link.tns").toStdString());
        QCOMPARE(scratch.read("a.tns"), "1 2\n");
        QVERIFY(!QFile::permissions(target).testFlag(QFile::ReadOther));
    }

private:
    static std::vector<Index> coordinateOf(const Shape& shape, Index cell)
    {
        std::vector<Index> coordinate;
        for (const std::uint64_t size : shape.sizes()) {
            coordinate.push_back(static_cast<Index>(cell % size));
            cell = static_cast<Index>(cell / size);
        }
        return coordinate;
    }
};

TENSCOPE_TEST(WritingTest);

} // namespace tenscope::test

#include "WritingTest.moc"

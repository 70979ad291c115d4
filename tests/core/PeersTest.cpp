#include "core/io/TensorFile.h"
#include "core/ops/Steps.h"
#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QTest>

namespace tenscope::test {

/// What is written for other tools, and what is assumed of their files.
class PeersTest : public QObject {
    Q_OBJECT

private slots:
    void tacoGetsRealMatricesAndTensors()
    {
        const auto written = [](const char* text) { return writtenAs("taco", *readText(text).tensor); };
        QCOMPARE(written("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2\n"),
                 "%%MatrixMarket matrix coordinate real general\n2 3 1\n1 2 1\n");
        QCOMPARE(written("%%MatrixMarket vector coordinate integer general\n4 1\n3 7\n"),
                 "%%MatrixMarket matrix coordinate real general\n4 1 1\n3 1 7\n");
        QCOMPARE(written("1 2 3 0.5\n"), "%%MatrixMarket tensor coordinate real general\n1 2 3 1\n1 2 3 0.5\n");
    }

    void anSptensorStatesItsBase()
    {
        QCOMPARE(writtenAs("sptensor", *readText("1 2 5\n").tensor),
                 "sptensor indices-start-at-one\n2\n1 2\n1\n1 2 5\n");
    }

    void anNpzHasTheArraysOfSciPyAndOfPydata()
    {
        const std::string bytes = writtenAs("npz", *readText("1 2 3 5\n").tensor);
        for (const char* name : {"format", "_is_array", "coords", "data", "shape", "fill_value"}) {
            QVERIFY2(bytes.find(std::string(name) + ".npy") != std::string::npos, name);
        }
    }

    /// Each file holds the values 1 to 6 in the order that was not assumed, so the note's steps must sort them.
    void theAssumedOrderIsNamedWithTheStepsToTheOther()
    {
        const auto mended = [](const char* text, const char* assumed) {
            const ReadResult read = readText(text);
            const QStringList pieces = notesOf(read).split(u'\'');
            return pieces.size() == 5 && pieces[0].contains(assumed)
                       ? show(*applyStep(*applyStep(*read.tensor, pieces[1].toStdString()), pieces[3].toStdString()))
                       : notesOf(read);
        };
        const QString rows = "2x3: (1, 1)=1 (1, 2)=2 (1, 3)=3 (2, 1)=4 (2, 2)=5 (2, 3)=6";
        QCOMPARE(mended("matrix\n2\n2 3\n1\n4\n2\n5\n3\n6\n", "taken row-major"), rows);
        QCOMPARE(mended("%%MatrixMarket tensor array real general\n2 3\n1\n2\n3\n4\n5\n6\n", "taken column-major"),
                 rows);
    }

    void intactArchivesAreNotCalledDamaged()
    {
        const Scratch scratch;
        scratch.write("a.tns", "1 2 5\n");
        QCOMPARE(runScript(scratch, "zip -q -P secret a.zip a.tns; cat a.tns | zstd -q --long=30 > a.zst\n"
                                    "(gzip < a.tns; echo '</html>') > a.gz")
                     .status,
                 0);
        const auto read = [&](const char* name) { return readTensor(scratch.path(name).toStdString()); };
        VERIFY_CONTAINS(errorOf([&] { read("a.zip"); }), "the zip archive is encrypted");
        VERIFY_CONTAINS(errorOf([&] { read("a.zst"); }), "zstd -d --long=31");
        QCOMPARE(show(*read("a.gz").tensor), "1x2: (1, 2)=5");
        VERIFY_CONTAINS(notesOf(read("a.gz")), "other bytes follow the end of the gzip data");
    }

    void everyModeNameGivesACsvThatReadsBack()
    {
        const TensorPtr matrix = readText("1 2 5\n3 1 6\n").tensor;
        for (const char* name : {" ", "\t", " value", "weight", "Unnamed: 0", "0", "a;b", "\xc2\xa0", "\xef\xbb\xbf",
                                 "sptensor", "a\nb"}) {
            for (const auto& modes : {std::vector<ModeInfo>{{name}, {"b"}}, {{"a"}, {name}}}) {
                const std::string csv = writtenAs("csv", *matrix->withModes(modes));
                QVERIFY2(show(*readText(csv).tensor) == show(*matrix), csv.c_str());
            }
        }
    }
};

TENSCOPE_TEST(PeersTest);

} // namespace tenscope::test

#include "PeersTest.moc"

#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

class MatrixMarketTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("tensor");
        const auto row = [](const char* banner, const char* body, const char* tensor) {
            QTest::newRow(banner) << QByteArray("%%MatrixMarket ").append(banner).append('\n').append(body)
                                  << QString(tensor);
        };
        row("matrix coordinate real general", "% c\n\n 3 4 2\n3 1 0\n\n1 4 7.5\n", "3x4: (1, 4)=7.5 (3, 1)=0");
        row("MATRIX Coordinate Double GENERAL", "3 4 0\n", "3x4:");
        row("tensor coordinate pattern general", "2 2 5 1\r\n1 2 3\r\n", "2x2x5: (1, 2, 3)=1");
        row("vector coordinate complex general", "4 2\n2 1 2\n2 3 -4\n", "4: (2)=4,-2");
        row("matrix coordinate integer symmetric", "2 2 2\n1 1 5\n1 2 3\n", "2x2: (1, 1)=5 (1, 2)=3 (2, 1)=3");
        row("matrix coordinate real skew-symmetric", "2 2 1\n2 1 3\n", "2x2: (1, 2)=-3 (2, 1)=3");
        row("matrix coordinate complex hermitian", "2 2 1\n2 1 3 4\n", "2x2: (1, 2)=3,-4 (2, 1)=3,4");
        row("matrix coordinate complex skew-symmetric", "2 2 1\n2 1 3 4\n", "2x2: (1, 2)=-3,-4 (2, 1)=3,4");
        row("matrix array real general", "2 2\n1\n2\n0\n4\n", "2x2: (1, 1)=1 (2, 1)=2 (2, 2)=4");
        row("tensor array integer general", "2 1 2\n1\n2\n3\n0\n", "2x1x2: (1, 1, 1)=1 (1, 1, 2)=3 (2, 1, 1)=2");
        row("matrix array real symmetric", "2 2\n1\n2\n3\n", "2x2: (1, 1)=1 (1, 2)=2 (2, 1)=2 (2, 2)=3");
        row("matrix array real skew-symmetric", "3 3\n1\n0\n3\n", "3x3: (1, 2)=-1 (2, 1)=1 (2, 3)=-3 (3, 2)=3");
        row("matrix array complex general", "2 1\n0 1\n0 0\n", "2x1: (1, 1)=0,1");
    }

    void reads()
    {
        QFETCH(const QByteArray, text);
        for (const std::size_t chunkBytes : {1, 5, 4096}) {
            QTEST(show(*readText(text.data(), {.chunkBytes = chunkBytes}).tensor), "tensor");
        }
    }

    void bannerIsFoundWhereverItStands()
    {
        for (const std::string start :
             {"%", "  %%", "\xef\xbb\xbf%%", "\n\n%%", "% a comment\n%%", "A title\n%%", "%% ", "\x1b[1m%%"}) {
            QCOMPARE(show(*readText(start + "matrixmarket matrix coordinate real symmetric\n2 2 1\n2 1 3\n").tensor),
                     "2x2: (1, 2)=3 (2, 1)=3");
        }
    }

    void surprisesAreNoted()
    {
        const ReadResult fractions = readText("%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 2.75\n");
        QCOMPARE(show(*fractions.tensor), "2x2: (1, 2)=2.75");
        QCOMPARE(fractions.tensor->info().kind, ValueKind::Real);
        VERIFY_CONTAINS(notesOf(fractions), "declared as integer");
        VERIFY_CONTAINS(notesOf(readText("%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n1 2 1\n3 1 1\n")),
                        "both triangles");
    }

    void aPatternStaysOneOnlyWhileAllItsValuesAre1()
    {
        const auto kindOf = [](const std::string& symmetry, const std::string& body, Duplicates rule) {
            return readText("%%MatrixMarket matrix coordinate pattern " + symmetry + "\n2 2 " + body,
                            {.duplicates = rule})
                .tensor->info()
                .kind;
        };
        QCOMPARE(kindOf("general", "2\n1 2\n1 2\n", Duplicates::Last), ValueKind::Pattern);
        QCOMPARE(kindOf("symmetric", "1\n2 1\n", Duplicates::Sum), ValueKind::Pattern);
        QCOMPARE(kindOf("symmetric", "2\n2 1\n1 2\n", Duplicates::Sum), ValueKind::Integer);
    }

    void meansOfIntegersAreReal()
    {
        const ReadResult result =
            readText("%%MatrixMarket matrix coordinate integer general\n2 2 3\n1 2 1\n2 2 5\n1 2 2\n",
                     {.duplicates = Duplicates::Mean});
        QCOMPARE(show(*result.tensor), "2x2: (1, 2)=1.5 (2, 2)=5");
        QCOMPARE(result.tensor->info().kind, ValueKind::Real);
        QCOMPARE(notesOf(result).trimmed(), "1 duplicate averaged (line 5)");
    }

    void aSummedPatternIsNoPattern()
    {
        const ReadResult result = readText("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n1 2\n");
        QCOMPARE(writtenAs("mtx", *result.tensor), "%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 2\n");
    }

    void optionsOverrule()
    {
        const std::string text = "%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 3\n";
        QCOMPARE(show(*readText(text, {.base = {0}, .shape = Shape{5, 2}}).tensor), "5x2: (1, 2)=3");
    }
};

TENSCOPE_TEST(MatrixMarketTest);

} // namespace tenscope::test

#include "MatrixMarketTest.moc"

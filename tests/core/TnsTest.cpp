#include "core/analysis/Summary.h"
#include "core/base/Threads.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

class TnsTest : public QObject {
    Q_OBJECT

private slots:
    void untidinessChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
        row("clean", "1 2 1 1.5\n2 1 3 -2\n4 3 2 7\n");
        row("no final newline", "1 2 1 1.5\n2 1 3 -2\n4 3 2 7");
        row("tabs and runs", " 1\t2  1 \t1.5 \n\t2 1 3   -2\t\n4 3 2 7\n");
        row("windows", "\xef\xbb\xbf"
                       "1 2 1 1.5\r\n\r\n2 1 3 -2\r\n4 3 2 7\r\n");
        row("comments", "# a, b; c\n% b\n1 2 1 1.5\n  // c\n\n2 1 3 -2 # why\n4 3 2 7\n#end");
        row("plus signs", "+1 2 1 +1.5\n2 +1 3 -2\n4 3 2 +7e+0\n");
        row("savetxt", "1.000e+00 2.000e+00 1.0 1.500e+00\n2. 1 3 -2.\n4 3 2 .7E1\n");
        row("fortran", "1 2 1 0.15D+01\n2 1 3 -2d0\n4 3 2 7\n");
        row("leading zeros", "001 02 1 01.50\n2 1 0000000000000000003 -2\n4 3 2 7\n");
        row("shuffled", "4 3 2 7.0\n1 2 1 1.5\n2 1 3 -2\n");
        row("zero-based", "0 1 0 1.5\n1 0 2 -2\n3 2 1 7\n");
        row("commas", "1,2,1,1.5\n2, 1, 3, -2\n,,,\n\"4\",\"3\",\"2\",\"7\"\n");
        row("trailing commas", "1,2,1,1.5,\n2,1,3,-2,\n4,3,2,7,\n");
        row("spreadsheet", "Trips 2024;;;\n\nFrom;To;Hour;Value\n1;2;1;1,5\n2;1;3;-2\n4;3;2;7\n;;;\n");
        row("value first", "Weight,i,j,k\n1.5,1,2,1\n-2,2,1,3\n7,4,3,2\n");
        row("pandas", ",0,1,2,3\n0,1,2,1,1.5\n1,2,1,3,-2\n2,4,3,2,7\n");
        row("pandas with tabs", "\ti\tj\tk\tv\n0\t1\t2\t1\t1.5\n1\t2\t1\t3\t-2\n2\t4\t3\t2\t7\n");
        row("order and sizes", "3\n4 3 3\n1 2 1 1.5\n2 1 3 -2\n4 3 2 7\n");
        row("extended", "# c\n3 3\n4 3 3\n1 2 1 1.5\n2 1 3 -2\n4 3 2 7\n");
        row("sizes and count", "4 3 3 3\n1 2 1 1.5\n2 1 3 -2\n4 3 2 7\n");
        row("shape line", "1 2 1 1.5\n2 1 3 -2\n4 3 2 7\n4 3 3 0\n\n");
    }

    void untidinessChangesNothing()
    {
        QFETCH(const QByteArray, text);
        for (const int threads : {1, 4}) {
            for (const std::size_t chunkBytes : {1, 2, 7, 16, 33, 4096}) {
                QString shown;
                withThreads(threads, [&] { shown = show(*readText(text.data(), {.chunkBytes = chunkBytes}).tensor); });
                QCOMPARE(shown, "4x3x3: (1, 2, 1)=1.5 (2, 1, 3)=-2 (4, 3, 2)=7");
            }
        }
    }

    void assumptionsAreNoted_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("tensor");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* name, const char* text, const char* tensor, const char* note) {
            QTest::newRow(name) << QByteArray(text) << QString(tensor) << QString(note);
        };
        row("shape line", "1 2 1.5\n5 6 0\n", "5x6: (1, 2)=1.5", "line 2 taken as the shape 5x6");
        row("zero-based shape line", "0 0 1.5\n4 5 0\n", "5x6: (1, 1)=1.5", "zero-based");
        row("one zero", "1 1 0 2\n2 2 1 3\n", "3x3x2: (2, 2, 1)=2 (3, 3, 2)=3", "modes 1, 2 hold none");
        row("duplicates", "1 1 2\n#\n2 2 1\n1 1 3\n2 2 4\n", "2x2: (1, 1)=5 (2, 2)=5",
            "2 duplicates summed (lines 4, 5)");
        row("sizes", "4 6 1\n1 2 8\n", "4x6: (1, 2)=8", "line 1 taken as the sizes");
        row("cut short", "4 6 9\n1 2 8\n", "4x6: (1, 2)=8 (4, 6)=9", "cut short");
        row("0,1,2 under names", "i,j,value\n0,1,2\n1,1,5\n", "2x2: (1, 2)=2 (2, 2)=5", "line 1 taken as a header");
        row("units", ",i,j,value\n-,-,-,kg\n0,1,2,8\n", "1x2: (1, 2)=8", "line 2 taken as units");
        row("units, value first", "value;i;j\nkg;m;s\n8;1;2\n", "1x2: (1, 2)=8", "line 2 taken as units");
        row("title", "My first tensor, really\n1 2 8\n", "1x2: (1, 2)=8", "line 1 taken as a title");
        row("empty", "5 6 0\n", "5x6:", "line 1");
    }

    void assumptionsAreNoted()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, note);
        const ReadResult result = readText(text.data());
        QTEST(show(*result.tensor), "tensor");
        VERIFY_CONTAINS(notesOf(result), note);
    }

    void lookalikesStayEntries()
    {
        QCOMPARE(show(*readText("2 1\n5 3\n7 1\n").tensor), "7: (2)=1 (5)=3 (7)=1");
        QCOMPARE(show(*readText("2 1\n5 3\n").tensor), "5: (2)=1 (5)=3");
        const ReadResult zero = readText("1 7 1.5\n5 6 0\n");
        QCOMPARE(show(*zero.tensor), "5x7: (1, 7)=1.5 (5, 6)=0");
        QCOMPARE(notesOf(zero), "");
    }

    void optionsOverrule()
    {
        QCOMPARE(show(*readText("1 2 1.5\n5 6 0\n", {.format = "plain"}).tensor), "5x6: (1, 2)=1.5 (5, 6)=0");
        QCOMPARE(show(*readText("1 0 2\n", {.base = {1, 0}}).tensor), "1x1: (1, 1)=2");
        QCOMPARE(show(*readText("1 1 2\n", {.base = {0}}).tensor), "2x2: (2, 2)=2");
        QCOMPARE(show(*readText("1 1 2\n", {.shape = Shape{9, 8}}).tensor), "9x8: (1, 1)=2");
        VERIFY_CONTAINS(errorOf([] { readText("1 1 2\n1 0 2\n", {.base = {1}}); }), "line 2: index 0");
        VERIFY_CONTAINS(errorOf([] { readText("1 1 2\n\n3 1 2\n", {.shape = Shape{2, 2}}); }),
                        "line 3: the entry at (3, 1)");
        VERIFY_CONTAINS(errorOf([] { readText("1 1 2\n", {.shape = Shape{2}}); }), "order 2");
    }

    void duplicateRules()
    {
        const auto read = [](Duplicates rule) {
            return show(*readText("2 1.5\n1 1\n2 9\n2 4\n", {.duplicates = rule}).tensor);
        };
        QCOMPARE(read(Duplicates::Sum), "2: (1)=1 (2)=14.5");
        QCOMPARE(read(Duplicates::Last), "2: (1)=1 (2)=4");
        QCOMPARE(read(Duplicates::Max), "2: (1)=1 (2)=9");
        QCOMPARE(read(Duplicates::Min), "2: (1)=1 (2)=1.5");
        QCOMPARE(read(Duplicates::Mean), "2: (1)=1 (2)=4.833333333333333");
        QCOMPARE(errorOf([&] { read(Duplicates::Error); }), "line 3: a duplicate of an earlier entry at (2)");
    }

    /// Entries are merged in pieces. Runs of seven cross their ends, and one run is longer than a piece.
    void duplicatesMergeInALongFile()
    {
        constexpr std::size_t kRuns = 80000;
        std::string text;
        for (std::size_t line = 0; line < 14 * kRuns; ++line) {
            text += std::to_string(std::min(line / 7, kRuns) + 1) + " 2\n";
        }
        const ReadResult read = readText(text);
        std::vector<double> sums(kRuns, 14);
        sums.push_back(14 * kRuns);
        QVERIFY(std::ranges::equal(read.tensor->values(), sums));
        QVERIFY(std::ranges::adjacent_find(read.tensor->indices(0), std::greater_equal()) ==
                read.tensor->indices(0).end());
        QCOMPARE(read.report.duplicates.count, (13 * kRuns) - 1);
    }

    void reportKeepsLines()
    {
        const ReadReport report = readText("# c\n2 2 0\n\n1 1 nan\n\n3 1 -inf\n\n2 9 1\n").report;
        QCOMPARE(report.storedZeros.firstLines, (std::vector<std::uint64_t>{2}));
        QCOMPARE(report.nonFinite.firstLines, (std::vector<std::uint64_t>{4, 6}));
        QCOMPARE(report.disorder.firstLines, (std::vector<std::uint64_t>{4, 8}));
    }

    void longestModes()
    {
        QCOMPARE(show(*readText("1 1 1\n4294967296 4294967296 2\n").tensor),
                 "4294967296x4294967296: (1, 1)=1 (4294967296, 4294967296)=2");
        QCOMPARE(show(*readText("0 1\n4294967295 2\n").tensor), "4294967296: (1)=1 (4294967296)=2");
    }

    void valuesAreRoundedCorrectly()
    {
        std::mt19937_64 random(7);
        std::string text;
        std::vector<double> expected;
        for (int line = 1; line <= 300000; ++line) {
            std::string digits = std::to_string(random()).substr(0, 1 + (random() % 19));
            digits.insert(random() % (digits.size() + 1), ".");
            digits.insert(0, line % 3 == 0 ? "-" : "")
                .append(line % 2 == 0 ? "e" + std::to_string((line % 61) - 30) : "");
            text += std::to_string(line) + " " + digits + "\n";
            expected.push_back(QByteArray(digits.data()).toDouble());
        }
        QVERIFY(std::ranges::equal(readText(text).tensor->values(), expected));
    }

    /// A comment after an entry sends it down the careful path, which the fast ones must agree with.
    void allPathsAgree()
    {
        std::mt19937_64 random(3);
        const auto digits = [&](std::size_t most) { return std::to_string(random()).substr(0, 1 + (random() % most)); };
        for (std::size_t order = 1; order <= 7; ++order) {
            for (const std::size_t longest : {2, 9}) {
                std::string plain;
                std::string commented;
                for (int i = 0; i < 3000; ++i) {
                    std::string line = random() % 9 == 0 ? " " : "";
                    for (std::size_t mode = 0; mode < order; ++mode) {
                        line.append(digits(longest)).append(random() % 7 == 0 ? "\t " : " ");
                    }
                    line.append(random() % 3 == 0 ? "-" : "")
                        .append(digits(longest))
                        .append(".")
                        .append(digits(longest));
                    plain.append(line).append(random() % 5 == 0 ? "\r\n" : "\n");
                    commented.append(line).append(" # c\n");
                }
                QVERIFY(show(*readText(plain).tensor) == show(*readText(commented).tensor));
            }
        }
    }

    /// The fastest path takes only long runs of tidy lines, so here at most one line of a file is not.
    void oneOddLineAmongTidyOnes()
    {
        const std::vector<std::string> odd{"",
                                           "0",
                                           "-0",
                                           "7.",
                                           ".5",
                                           "-.5",
                                           ".",
                                           "-",
                                           "-.",
                                           "1-",
                                           "--1",
                                           "1.2.3",
                                           "1,5",
                                           "1e3",
                                           "+1",
                                           "x",
                                           ":",
                                           "/",
                                           "\xcf",
                                           "1 1",

                                           "99999999",
                                           "123456789",
                                           "123456789012345",
                                           "1234567890123456",
                                           "-.1234567890123"};
        std::mt19937_64 random(5);
        const auto digits = [&](std::size_t most) { return std::to_string(random()).substr(0, 1 + (random() % most)); };
        const auto outcome = [](const std::string& text, const char* format) {
            QString shown;
            const QString error = errorOf([&] { shown = show(*readText(text, {.format = format}).tensor); });
            return shown.isEmpty() ? error.section(u':', 0, 0) : shown;
        };
        for (std::size_t round = 0; round < 1500; ++round) {
            const bool isPattern = round % 3 == 0;
            const std::size_t fields = 2 + (random() % 8);
            const std::size_t longest = 1 + (random() % (fields < 6 ? 8 : 4));
            const char separator = " \t,"[random() % 3];
            const std::size_t oddPlace = (280 * fields) + (random() % (20 * fields));
            std::string plain;
            for (std::size_t place = 0; place < 340 * fields; ++place) {
                const bool isLast = (place + 1) % fields == 0;
                std::string field = digits(longest);
                if (isLast && !isPattern) {
                    field.append(random() % 2 == 0 ? "." + digits(5) : "").insert(0, random() % 3 == 0 ? "-" : "");
                }
                plain.append(place == oddPlace ? odd[round % odd.size()] : field).push_back(isLast ? '\n' : separator);
            }
            const std::string commented = QByteArray::fromStdString(plain).replace("\n", " # c\n").toStdString();
            QCOMPARE(outcome(plain, isPattern ? "pattern" : "plain"),
                     outcome(commented, isPattern ? "pattern" : "plain"));
        }
    }

    void edgesShareTheirOnes_data()
    {
        QTest::addColumn<Index>("repeatEvery");
        QTest::addColumn<bool>("isSorted");
        QTest::addColumn<bool>("staysShared");
        QTest::newRow("few repeats") << Index{100000} << true << true;
        QTest::newRow("many repeats") << Index{3} << true << false;
        QTest::newRow("unsorted") << Index{100000} << false << false;
    }

    void edgesShareTheirOnes()
    {
        QFETCH(const Index, repeatEvery);
        QFETCH(const bool, isSorted);
        QFETCH(const bool, staysShared);
        constexpr Index kEdges = 600000;
        std::string text;
        std::vector<double> counts(kEdges, 1);
        for (Index line = 0; line < kEdges; ++line) {
            const Index edge = isSorted ? line : kEdges - 1 - line;
            const std::string row = std::to_string(edge / 10) + " " + std::to_string(edge % 10) + "\n";
            counts[edge] = edge % repeatEvery == 0 ? 3 : 1;
            text.append(row);
            if (counts[edge] == 3) {
                text.append(row).append("# again\n").append(row);
            }
        }
        const std::uint64_t before = PageBlock::bytesInMemory();
        const TensorPtr tensor = readText(text, {.format = "edges"}).tensor;
        QCOMPARE(PageBlock::bytesInMemory() - before < std::uint64_t{kEdges} * 12, staysShared);
        QVERIFY(std::ranges::equal(tensor->values(), counts));
        QCOMPARE(tensor->entries().coordinate(kEdges - 1), (std::vector<Index>{(kEdges / 10) - 1, 9}));
        QCOMPARE(show(*readText("0 0\n0 1\n", {.format = "edges"}).tensor), "2x2: (1, 1)=1 (1, 2)=1");
        QCOMPARE(
            summarize(readText(text, {.format = "edges", .duplicates = Duplicates::Max}).tensor->entries(), {}).sum,
            kEdges);
    }

    void theFirstFaultIsReported()
    {
        std::string text;
        for (int line = 1; line <= 3000; ++line) {
            text += line >= 1500 && line % 2 == 0 ? "1 x 1\n" : "1 1 1\n";
        }
        withThreads(4,
                    [&] { VERIFY_CONTAINS(errorOf([&] { readText(text, {.chunkBytes = 64}); }), "line 1500: 'x'"); });
    }

    void lateSurprisesAreNoSilentMisreads()
    {
        const std::string whole = QByteArray("1;1;1\n").repeated(300).toStdString();
        VERIFY_CONTAINS(errorOf([&] { readText("1;1;1.5\n" + whole + "2;1;2,5\n"); }), "line 302");
        VERIFY_CONTAINS(errorOf([&] { readText(whole + "2;1;1.500\n"); }), "decimals or thousands");
        QCOMPARE(show(*readText(whole + "2;1;2,5\n3;1;0.5\n").tensor), "3x1: (1, 1)=300 (2, 1)=2.5 (3, 1)=0.5");
        const std::string comments = QByteArray("% a long story\n").repeated(9000).toStdString();
        VERIFY_CONTAINS(
            errorOf([&] { readText(comments + "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 3\n"); }),
            "--format mtx");
    }

    void limitsAreRefused()
    {
        VERIFY_CONTAINS(errorOf([] { readText("1 1\n" + std::string(kMaxLineBytes + 1, '1')); }),
                        "line 2: the line is longer");
        const std::string text = writtenAs("tns", *build({1000, 1000}, randomEntries({1000, 1000}, 5000, 1)).tensor);
        VERIFY_CONTAINS(errorOf([&] { readText(text, {}, {MemoryBudget(40000)}); }), "memory budget of 39.1 KiB");
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readText(text, {}, {.stop = stop.get_token()}));
    }

    void blankLinesCostNoMemory()
    {
        std::string text;
        for (int i = 1; i <= 20000; ++i) {
            text += std::to_string(i) + " 1\n\n\n\n";
        }
        withThreads(4, [&] {
            QCOMPARE(readText(text, {.chunkBytes = 512}, {MemoryBudget(24000UL * 12)}).tensor->nnz(), 20000U);
        });
    }

    void aLongFileThatCountsFrom0IsShiftedOnceThroughout()
    {
        constexpr Index kRows = 7000;
        std::string text;
        for (Index row = 0; row < kRows; ++row) {
            // The entries are surveyed in blocks, and some of these repeats straddle two.
            const std::string line = std::to_string(row) + " " + std::to_string(row % 7) + " 1\n";
            text.append(line).append(line).append(line);
        }
        const ReadResult result = readText(text);
        QCOMPARE(result.report.disorder.count, 0U);
        QCOMPARE(result.report.duplicates.count, 2 * kRows);
        QCOMPARE(result.tensor->nnz(), kRows);
        for (Index row = 0; row < kRows; ++row) {
            QCOMPARE(result.tensor->entries().coordinate(row), (std::vector<Index>{row, row % 7}));
            QCOMPARE(result.tensor->values()[row], 3);
        }
    }
};

TENSCOPE_TEST(TnsTest);

} // namespace tenscope::test

#include "TnsTest.moc"

#include "core/io/TensorFile.h"
#include "core/recipe/RecipeFile.h"
#include "core/source/TensorFileSource.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>

namespace tenscope::test {

/// What a table's columns become.
class TableTest : public QObject {
    Q_OBJECT

    ReadResult read(const QString& name, const QByteArray& text, const ReadOptions& options = {}) const
    {
        return readTensor(m_scratch.write(name, text).toStdString(), options);
    }

private slots:
    void rowsWithGapsAreSkippedOnRequest()
    {
        const QByteArray text = "shop,item,count\na,x,1\nb,,2\nNA,y,3\na,y,NA\na,y\na,y,inf\n";
        VERIFY_CONTAINS(errorOf([&] { read("data", text); }), "--gaps skip leaves such rows out");
        for (const std::size_t chunkBytes : {1U, 4096U}) {
            const ReadResult result = read("data", text, {.chunkBytes = chunkBytes, .skipsGaps = true});
            QCOMPARE(show(*result.tensor), "2x2: (1, 2)=3 (2, 1)=1 (2, 2)=inf");
            VERIFY_CONTAINS(notesOf(result), "3 rows with gaps are left out (lines 3, 5, 6)");
        }
        QCOMPARE(show(*read("data", "i,j,value\n1,2,4\n2,1,\n", {.skipsGaps = true}).tensor), "1x2: (1, 2)=4");
        QCOMPARE(show(*read("data", "a,b\n1,2\n1,3\n2,\n", {.skipsGaps = true}).tensor), "3x3: (1, 2)=1 (1, 3)=1");
        QCOMPARE(show(*read("data", "3 2\n4 4 4\n1 1 1 2\n2 2 2 3\n", {.skipsGaps = true}).tensor),
                 "4x4x4: (1, 1, 1)=2 (2, 2, 2)=3");
    }

    void labelsAreInTheOrderThatPeopleExpect()
    {
        const QByteArray text =
            "who,day,at\nb,Sat,2024-01-31\n\"Z \"\"x\"\"\",Mon,2024-02-05\nnan,Tue,2024-01-31 23:10\n";
        const ReadResult result = read("t.csv", text, {.time = TimeStep::Week});
        QCOMPARE(labelsOf(result, 0), "Z \"x\"|b|nan");
        QCOMPARE(labelsOf(result, 1), "Mon|Tue|Sat");
        QCOMPARE(labelsOf(result, 2), "2024-01-29|2024-02-05");
        QCOMPARE(labelsOf(read("t.csv", text, {.time = TimeStep::Month}), 2), "2024-01|2024-02");
        QCOMPARE(labelsOf(read("u.data", "1 1 5 1000000000\n2 1 4 1000003600\n", {.time = TimeStep::Hour}), 2),
                 "2001-09-09 01:00|2001-09-09 02:00");
        QCOMPARE(labelsOf(read("t.csv", "zip,count\n90210,1\n10001,2\n", {.words = {"zip"}}), 0), "10001|90210");
        QCOMPARE(labelsOf(read("t.csv", "id,count\n10,1\n9,2\n2,1\n", {.words = {"id"}}), 0), "2|9|10");
        QCOMPARE(labelsOf(read("t.csv", "id,count\n10,1\n9,2\n007,1\n", {.words = {"id"}}), 0), "007|9|10");
        QCOMPARE(read("t.csv", "id,on\n20240101,2024-03-01\n20240102,2024-04-01\n", {.time = TimeStep::Month})
                     .tensor->shape(),
                 (Shape{20240102, 2}));
        QCOMPARE(labelsOf(read("t.csv", "a,12-31-24\nb,01-01-25\n", {.isDayFirst = false}), 1),
                 "2024-12-31|2025-01-01");
        QCOMPARE(labelsOf(read("t.csv", "a,01-Mar-24\nb,02-Mar-24\n", {.isDayFirst = false}), 1),
                 "2024-03-01|2024-03-02");
    }

    void numbersBesideLabelsAreShownAsTheyAreWritten()
    {
        const ReadResult result = read("t.csv", "\"12\"\" pie\",hour,month,id,count\na,0,1,1,7\nb,2,2,5000,5\n");
        QCOMPARE(result.tensor->info().modes[0].name, "12\" pie");
        QCOMPARE(labelsOf(result, 1) + " " + labelsOf(result, 2), "0|1|2 0|1|2");
        VERIFY_CONTAINS(notesOf(result), "column 'id' is shown from 1");
        VERIFY_CONTAINS(notesOf(read("t.csv", "a,count\nx,1\n", {.time = TimeStep::Week})), "no column holds dates");
    }

    void aLateDateShowsWhetherTheDayComesFirst()
    {
        const QByteArray start = "day,count\n" + QByteArray("01/02/2024 9:00,1\n").repeated(2500);
        const auto ends = [&](const QByteArray& last, const ReadOptions& options = {}) {
            const ReadResult result = read("t.csv", start + last, options);
            return labelsOf(result, 0).first(10) + " " + show(*result.tensor);
        };
        QCOMPARE(ends("01/13/2024,7\n"), "2024-01-02 12: (1)=2500 (12)=7");
        QCOMPARE(ends("13/02/2024,7\n"), "2024-02-01 13: (1)=2500 (13)=7");
        QCOMPARE(ends("", {.isDayFirst = false}), "2024-01-02 1: (1)=2500");
        QCOMPARE(ends("", {.isDayFirst = true}), "2024-02-01 1: (1)=2500");
        VERIFY_CONTAINS(errorOf([&] { ends("13/02/2024,7\n02/13/2024,7\n"); }), "line 2503: the date in column 'day'");
        VERIFY_CONTAINS(errorOf([&] { ends("13/02/2024,7\n", {.isDayFirst = false}); }), "line 2502: '13/02/2024'");
        const Recipe recipe{{TensorFileSource{"/t.csv", {.format = "table", .isDayFirst = false}}}};
        QVERIFY(recipeFromJson(recipeToJson(recipe, "/"), "/").inputs() == recipe.inputs());
    }

    void pivotTablesKeepTheirLabels()
    {
        for (const char* text : {"store,rye,\"te\"\"a\",oats\nOslo,,4.0,\nBern,2.5,NA,0\n",
                                 "Sales\r\n\r\n;rye;\"te\"\"a\";oats\r\nOslo;;4\r\n;;;\r\nBern;2,5\r\n",
                                 "rye \"te\"\"a\" oats\nOslo 0 4 0\nBern 2.5 0 NA\n"}) {
            const ReadResult result = read("p.csv", text, {.format = "pivot"});
            QCOMPARE(show(*result.tensor), "2x3: (1, 2)=4 (2, 1)=2.5");
            QCOMPARE(labelsOf(result, 0) + " " + labelsOf(result, 1), "Oslo|Bern rye|te\"a|oats");
        }
        VERIFY_CONTAINS(errorOf([&] { read("p.csv", "s,a,b\nx,1,few\n", {.format = "pivot"}); }),
                        "line 2: in column 'b', the value 'few'");
        VERIFY_CONTAINS(errorOf([&] { read("p.csv", "s,2001,2002\nx,1,2\nA footnote\n"); }),
                        "line 3: expected a label");
        VERIFY_CONTAINS(errorOf([&] { read("p.csv", ",n,n\nyear,2020,2021\nA,1,2\n", {.format = "pivot"}); }),
                        "one row of header");
        VERIFY_CONTAINS(notesOf(read("p.csv", "s,2001,2002\nx,1,2\nGrand Total,1,2\n")), "'Grand Total', is kept");
    }

    void aLateRowShowsThatTimesAreValues()
    {
        // A recipe names the format that the file's start suggested.
        for (const char* format : {"", "table"}) {
            QCOMPARE(show(*read("a.txt", QByteArray("1 2 1000000000\n").repeated(2500) + "1 3 7\n", {.format = format})
                               .tensor),
                     "1x3: (1, 2)=2500000000000 (1, 3)=7");
        }
    }

    void aModesNameCannotPassForASignature()
    {
        const TensorPtr tensor = build({2, 2}, {{{1, 1}, 5}}).tensor;
        for (const char* name : {"PAR1", "BZh"}) {
            QCOMPARE(show(*readText(writtenAs("csv", *tensor->withModes({{name}, {"b"}}))).tensor), show(*tensor));
        }
    }

    void labelsSurviveCsv()
    {
        QDir().mkpath(m_scratch.path("labeled"));
        m_scratch.write("labeled/mode-1-who.map", "zoe\n=1+1\n'=x\nunused\n\"a, b\"\n007\n");
        m_scratch.write("labeled/mode-2-.map", "b\na\n");
        const ReadResult original = read("labeled/x.tns", "1 2 1 0.1\n2 1 3 0\n3 1 1 -2\n5 2 1 1e300\n6 2 9 0\n");
        const std::string path = m_scratch.path("saved.csv").toStdString();
        QCOMPARE(writeTensor(*original.tensor, path).size(), 0);
        const ReadResult saved = readTensor(path);
        QCOMPARE(show(*saved.tensor), show(*original.tensor));
        QCOMPARE(labelsOf(saved, 0), "zoe|=1+1|'=x|unused|\"a, b\"|007");
        QCOMPARE(labelsOf(saved, 1), "b|a");
        QCOMPARE(saved.tensor->info().modes[0].name, "who");
        QVERIFY(!saved.tensor->info().modes[2].labels);
        std::vector<ModeInfo> modes = original.tensor->info().modes;
        modes[0].name = "=";
        writeTensor(*original.tensor->withModes(modes), path);
        QCOMPARE(labelsOf(readTensor(path), 0), labelsOf(saved, 0));
        QVERIFY_THROWS_EXCEPTION(InputError, read("two.csv", "i,value,i_label\n1,2,a\n1,3,b\n"));
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(TableTest);

} // namespace tenscope::test

#include "TableTest.moc"

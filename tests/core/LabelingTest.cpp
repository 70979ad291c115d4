#include "core/ops/Steps.h"
#include "core/recipe/Loading.h"
#include "core/recipe/RecipeFile.h"
#include "core/render/bins/Quantity.h"
#include "core/source/TensorFileSource.h"
#include "core/tensor/Naming.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

/// The steps that name, label, fold and sort a mode.
class LabelingTest : public QObject {
    Q_OBJECT

    static QStringList labelsAfter(const std::vector<std::string>& steps)
    {
        TensorPtr tensor = build({3, 2}, {{{0, 0}, 1}, {{2, 0}, 5}, {{2, 1}, -9}}).tensor;
        for (const std::string& step : steps) {
            tensor = applyStep(*tensor, step);
        }
        QStringList labels;
        for (std::uint64_t index = 0; index < tensor->shape()[0]; ++index) {
            labels << QString::fromStdString(std::string(tensor->info().modes[0].labelOf(index)));
        }
        return labels;
    }

    static QString refusalOf(const std::string& step)
    {
        try {
            labelsAfter({step});
        } catch (const StepError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void labelsAreTypedAsAListOrARun()
    {
        QCOMPARE(labelsAfter({"label 1 Mon, Tue ,Wed"}), (QStringList{"Mon", "Tue", "Wed"}));
        QCOMPARE(labelsAfter({R"(label 1 "Paris, TX",New York,v1.5)"}), (QStringList{"Paris, TX", "New York", "v1.5"}));
        QCOMPARE(labelsAfter({"label 1 @ann,@bob,@cy"}), (QStringList{"@ann", "@bob", "@cy"}));
        QCOMPARE(labelsAfter({"name 1 the year", R"(label "the year" 1999..2001)"}),
                 (QStringList{"1999", "2000", "2001"}));
    }

    void labelFilesAreReadAsUsersSaveThem_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("plain") << QByteArray("a\nb\nc\n");
        QTest::newRow("Windows") << QByteArray("\xef\xbb\xbf"
                                               "a\r\nb\r\nc");
        QTest::newRow("empty rows") << QByteArray("\na\n\nb\n\nc\n\n");
        QTest::newRow("one line") << QByteArray("a;b;c\n");
        QTest::newRow("quoted") << QByteArray("\"a\"\n\"b\"\n \"c\" \n");
    }

    void labelFilesAreReadAsUsersSaveThem()
    {
        QFETCH(const QByteArray, content);
        QCOMPARE(labelsAfter({"label 1 " + m_scratch.write("my names.txt", content).toStdString()}),
                 (QStringList{"a", "b", "c"}));
    }

    void numbersThatAreLabelsTooAreNeverMistakenInSilence()
    {
        const TensorPtr hours = applyStep(*build({24}, {{{8}, 1}}).tensor, "label 1 0..23");
        const TensorInfo& info = hours->info();
        const auto noteOn = [&](std::string_view text) {
            std::vector<Note> notes;
            noteIfLabelToo(info, 0, text, notes);
            return notes.empty() ? QString() : QString::fromStdString(notes.front().text);
        };
        QCOMPARE(findIndex(info, 0, "8"), 7U);
        QCOMPARE(noteOn("8"), R"(8 counts the indices of mode 1, and so gives the label 7; to name labels, write "8")");
        VERIFY_CONTAINS(noteOn("7:9"), R"(the labels 6:8; to name labels, write "7":"9")");
        QCOMPARE(noteOn(R"("8")") + noteOn("+8") + noteOn(":") + noteOn("0"), "");
        QCOMPARE(findIndex(info, 0, "0"), 0U);
        for (const auto& [range, shown] : {std::pair{IndexRange{8, 9}, "8"}, {{0, 24}, "0:23"}, {{6, 10}, "6:9"}}) {
            QCOMPARE(typedRange(info, 0, range), shown);
            QCOMPARE(findRange(info, 0, withLabelsFirst(info.modes[0], shown)), range);
        }
    }

    void aTablesAmountsAreShownAsSums()
    {
        const Scratch scratch;
        for (const auto& [second, sums] : {std::pair{"7", true}, {"1", false}}) {
            const auto file =
                scratch.write("sales.csv", QByteArray("day,shop,amount\n2024-02-26,a,1\n2024-03-26,b,") + second);
            const LoadedTensor sales = loadInput({TensorFileSource{file.toStdString()}, {"calendar day weekday"}}, {});
            QCOMPARE(valuesTellMore(*sales.tensor, sales.summary), sums);
        }
    }

    void datesFoldByTheCalendar()
    {
        const TensorPtr events =
            readText("at,shop,count\n2024-02-26 09:10,a,1\n2024-03-04 09:50,a,2\n2024-03-03 23:00,b,4\n",
                     {.time = TimeStep::Hour})
                .tensor;
        QCOMPARE(show(*applyStep(*events, "calendar at weekday,hour")), "7x24x2: (1, 10, 1)=3 (7, 24, 2)=4");
        QCOMPARE(show(*applyStep(*events, "calendar at year,month,day")),
                 "1x12x31x2: (1, 2, 26, 1)=1 (1, 3, 3, 2)=4 (1, 3, 4, 1)=2");
        VERIFY_CONTAINS(refusalOf("calendar 1 month"), "must be dates");
    }

    void aWrongCountIsRefused()
    {
        VERIFY_CONTAINS(refusalOf("label 1 a,b"), "2 labels are given, but mode 1 has 3 indices");
        VERIFY_CONTAINS(refusalOf("label 1 names"), "@ before a file's name");
        VERIFY_CONTAINS(refusalOf("label 1 " + m_scratch.write("head.txt", "name\na\nb\nc\n").toStdString()),
                        "no header");
        VERIFY_CONTAINS(refusalOf("fold 1 2x2"), "write -1 for one size");
        VERIFY_CONTAINS(refusalOf("fold 1 -1x2 a,b,c"), "one name for each size");
        VERIFY_CONTAINS(refusalOf("sort 1 label"), "mode 1 has no labels");
    }

    void labelsFollowASort()
    {
        QCOMPARE(labelsAfter({"label 1 a,b,c", "sort 1 entries"}), (QStringList{"c", "a", "b"}));
        QCOMPARE(labelsAfter({"label 1 a,b,c", "sort 1 sum"}), (QStringList{"a", "c", "b"}));
        QCOMPARE(labelsAfter({"label 1 x,10,9", "sort 1 label"}), (QStringList{"9", "10", "x"}));
    }

    void aRecipeFindsItsLabelFileAndHasVersion2()
    {
        QVERIFY(QDir(m_scratch.path(".")).mkpath("a, b"));
        const Source source = TensorFileSource{m_scratch.write("t.tns", "2 1 5\n").toStdString()};
        const std::string path = m_scratch.path("r.tenscope").toStdString();
        saveRecipe({{source, {"label 1 @" + m_scratch.write("a, b/rows.txt", "x\ny\n").toStdString()}}}, path);
        VERIFY_CONTAINS(m_scratch.read("r.tenscope"), "\"label 1 @a, b/rows.txt\"");
        VERIFY_CONTAINS(m_scratch.read("r.tenscope"), "\"tenscope_recipe\": 2");
        QCOMPARE(loadInput(loadRecipe(path).input).tensor->info().modes[0].labelOf(1), "y");

        saveRecipe({{source, {"transpose 1 2"}}}, path);
        VERIFY_CONTAINS(m_scratch.read("r.tenscope"), "\"tenscope_recipe\": 1");
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(LabelingTest);

} // namespace tenscope::test

#include "LabelingTest.moc"

#include "core/analysis/ValueBars.h"
#include "core/lab/Sweep.h"
#include "core/ops/Steps.h"
#include "core/recipe/RecipeFile.h"
#include "core/source/CommandTemplate.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QFile>

#include <numeric>
#include <thread>

namespace tenscope::test {

class LabTest : public QObject {
    Q_OBJECT

private slots:

    void theTraceAgreesWithTheTensor()
    {
        const GeneratorSource source{"minmax", {20, 20, 15}, 4, {{"high", "4"}, {"run_fill", "0.8"}}};
        const TensorPtr tensor = generateTensor(source).tensor;
        const auto trace = traceOf(source);
        std::map<std::string, std::uint64_t> got;
        for (const Trace::Tally& tally : trace->tallies({})) {
            got[tally.name] = tally.achieved;
        }
        QCOMPARE(got["points drawn"], 6U + 36U);
        QCOMPARE(got["stored"], tensor->nnz());
        QCOMPARE(got["cells written"], got["overwritten"] + got["dropped as zeros"] + got["stored"]);

        std::uint64_t dropped = 0;
        for (Index cell = 0; cell < 20 * 20 * 15; ++cell) {
            const std::vector<Index> at{cell / 300, cell / 15 % 20, cell % 15};
            const std::vector<std::string> lines = trace->story(at, {});
            const QString run = QString::fromStdString(lines.size() > 2 ? lines[2] : "");
            const EntryBatch entry = tensor->at(at);
            dropped += run.contains("not stored") ? 1 : 0;
            QVERIFY2(entry.size == 1 ? run.endsWith(QStringLiteral("wrote %1.").arg(entry.values[0]))
                                     : !run.contains("wrote") || run.contains("wrote 0"),
                     qPrintable(run));
        }
        QCOMPARE(dropped, got["dropped as zeros"]);
        std::size_t marked = 0;
        for (std::uint64_t slice = 0; slice < 20; ++slice) {
            marked +=
                trace->marks({Overlay::Dropped}, {IndexRange::only(slice), {0, 20}, {0, 15}}, 1, 2, {}).marks.size();
        }
        QCOMPARE(marked, dropped);
    }

    void fibersAreStacked()
    {
        const TensorPtr stacked =
            applyStep(*build({5, 5, 3}, {{{0, 4, 1}, 1}, {{3, 0, 0}, 2}, {{3, 0, 2}, 3}}).tensor, "fibers");
        QCOMPARE(show(*stacked), "2x3: (1, 2)=1 (2, 1)=2 (2, 3)=3");
        QCOMPARE(stacked->originOf(std::vector<Index>{1, 2}), (std::vector<Index>{3, 0, 2}));
    }

    void tilesShareOneScale()
    {
        const Sweep sweep{Recipe::of({GeneratorSource{"banded", {4, 4}, 1, {{"values", "range"}, {"step", "0"}}}}),
                          {SweepAxis::parse("start=1:3")}};
        const Sheet sheet = runSweep(sweep, {20, 20}, Background::Light, {});
        QCOMPARE(sheet.tiles.size(), 3U);
        QVERIFY(sheet.tiles[0].frame->shades.data[0] < sheet.tiles[1].frame->shades.data[0]);
        QCOMPARE(sheet.tiles[2].frame->shades.data[0], 255);
        const Sheet odd{{{"name", {}}}, {{{"=1+\"1\""}, {}, {}, {}}}};
        VERIFY_CONTAINS(sheetAsCsv(odd).data(), "\n\"'=1+\"\"1\"\"\",1,0");
    }

    void valuesStayWholeArguments()
    {
        const CommandTemplate command("gen 'a b' --x={x=0.5:0:1} {name=two} {n=3} {x} {{x}} -o {out} {seed}");
        QCOMPARE(
            command.words({{"name", "; rm $(it) {n}"}}, 7, "o"),
            (std::vector<std::string>{"gen", "a b", "--x=0.5", "; rm $(it) {n}", "3", "0.5", "{x}", "-o", "o", "7"}));
        QCOMPARE(command.parameters()[2].type, Parameter::Type::Integer);
        VERIFY_CONTAINS(errorOf([&] { command.words({{"x", "2"}}, 1, ""); }), "from 0 to 1");
        for (const char* bad : {"", "gen 'open", "gen {x}", "gen {x=5:0:1}", "gen {x=1:2}", "gen > out"}) {
            QVERIFY_THROWS_EXCEPTION(UsageError, CommandTemplate{bad});
        }
    }

    void aStoppedCommandTakesItsChildrenAlong()
    {
        const Scratch scratch;
        scratch.write("gen.sh", "sleep 600 & echo $! >child.tmp; mv child.tmp child; wait");
        std::stop_source stop;
        bool cancelled = false;
        std::jthread job([&] {
            try {
                runCommand({"sh gen.sh", scratch.path(".").toStdString()}, {.stop = stop.get_token()});
            } catch (const Cancelled&) {
                cancelled = true;
            }
        });
        const bool started = QTest::qWaitFor([&] { return !scratch.read("child").isEmpty(); }, 30000);
        stop.request_stop();
        job.join();
        QVERIFY(started && cancelled);
        // Where nothing reaps orphans it stays as a zombie, which has no command line.
        const auto isRunning = [&] {
            QFile line("/proc/" + scratch.read("child").trimmed() + "/cmdline");
            return line.open(QIODevice::ReadOnly) && !line.readAll().isEmpty();
        };
        QTRY_VERIFY(!isRunning());
    }

    /// This file is in version 1 of the format, and must open in every later release.
    void aVersionOneRecipeOpensWhole()
    {
        const Recipe recipe = loadRecipe(TENSCOPE_SOURCE_DIR "/tests/data/version-1.tenscope");
        QCOMPARE(recipe.input.source.tuning().seed, 18446744073709551615U);
        QCOMPARE(recipe.input.source.tuning().settings.at("spread"), "3.5");
        QCOMPARE(recipe.input.steps, std::vector<std::string>{"permute 2,1,3"});
        QVERIFY(recipe.view == (View{2,
                                     1,
                                     parseChoices("fullest,3:,2:40"),
                                     Viewport{{1.5, 30}, {2, 9}, false},
                                     {Show::Value, Reduce::Mean, Scale::Log, ValueRange{0.5, 12}, "magma", 2},
                                     {Overlay::Clipped}}));
        QVERIFY(recipe.figure ==
                (FigureOptions{.title = "<b>Trees</b>", .size = {640, 480}, .bare = true, .keepsSize = true}));
        QVERIFY(recipeFromJson(recipeToJson(recipe, "/a"), "/a") == recipe);
    }

    void aRecipeMovesWithItsFiles()
    {
        const Recipe recipe{{TensorFileSource{"/old/data/a.tns", {"plain", {0, 1}, Shape{4, 5}, Duplicates::Last}}}};
        const Recipe moved = recipeFromJson(recipeToJson(recipe, "/old/figures"), "/new/figures");
        QCOMPARE(moved.input.source->file()->path, "/new/data/a.tns");
        QVERIFY(moved.input.source->file()->options == recipe.input.source->file()->options);
        VERIFY_CONTAINS(errorOf([] { recipeFromJson("{\"tenscope_recipe\": 3}", "/"); }), "version");
        VERIFY_CONTAINS(errorOf([] { recipeFromJson("{\"tenscope_recipe\": 1, \"veiw\": 1}", "/"); }),
                        "did you mean 'view'");
        VERIFY_CONTAINS(errorOf([] { recipeFromJson("{\n\"tenscope_recipe\" 1}", "/"); }), "line 2");
    }

    void aCommandKnowsItsShape()
    {
        const CommandSource told{
            .command = "echo {shape1} {shape2} 1 # {shape}", .directory = ".", .shape = Shape{7, 9}};
        QCOMPARE(told.words("").back(), "7x9");
        QCOMPARE(show(*runCommand(told, {}).tensor), "7x9: (7, 9)=1");
        QCOMPARE((CommandSource{"echo {shape=3x3} {shape}", "."}).words("").back(), "3x3");
        const Source following = CommandSource{"echo {max=4} 1 1", "."}.withTypedShape("maxx2");
        const Recipe recipe = recipeFromJson(recipeToJson({{following.withValue("max", "30")}}, "."), ".");
        QCOMPARE(show(*runCommand(*recipe.input.source->command(), {}).tensor), "30x2: (30, 1)=1");
    }

    void aFailingTileLeavesTheSweepStanding()
    {
        const Sweep sweep{Recipe::of({GeneratorSource{"uniform", {4, 4}}}), {SweepAxis::parse("nnz=99,5")}};
        const Sheet sheet = runSweep(sweep, {20, 20}, Background::Light, {});
        VERIFY_CONTAINS(sheet.notes().at(0).text.c_str(), "only 16 cells");
        QVERIFY(!sheet.tiles[0].frame && sheet.tiles[1].frame);
        VERIFY_CONTAINS(sheetAsCsv(sheet).c_str(), "\n99,,,,,,,\n5,4x4,5,");
    }

    void wholeNumbersGetWholeBars()
    {
        std::vector<double> values(100);
        std::iota(values.begin(), values.end(), -3);
        const std::vector<std::uint64_t> counts = ValueBars(values).counts(values);
        QCOMPARE(std::ranges::count(counts, 3), 33);
        QCOMPARE(ValueBars(std::span(values).first(19)).counts(std::span(values).first(19)),
                 std::vector<std::uint64_t>(19, 1));
    }
};

TENSCOPE_TEST(LabTest);

} // namespace tenscope::test

#include "LabTest.moc"

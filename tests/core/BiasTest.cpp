#include "core/lab/bias/Bias.h"

#include "core/generate/RandomStream.h"
#include "tests/support/Drawn.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {
namespace {

using Bug = std::function<void(Drawing&, Cell&, double&)>;

/// It draws cells and values uniformly, and lets a bug change each.
Source sourceWith(const Shape& shape, const Bug& bug, int draws = 600, std::uint64_t seed = 1)
{
    const auto draw = [bug, draws](Drawing& drawing) {
        for (int count = 0; count < draws; ++count) {
            Cell cell = drawing.anyCell();
            double value = drawing.unit();
            bug(drawing, cell, value);
            drawing.entries[cell] = value;
        }
    };
    return drawnSource(shape, draw, seed);
}

/// "periodic 2; uneven 1"
QString kindsOf(const std::vector<BiasFinding>& findings)
{
    QStringList texts;
    for (const BiasFinding& finding : findings) {
        texts << QString::fromUtf8(finding.kind);
        std::ranges::for_each(finding.modes, [&](std::size_t mode) { texts.last() += QString(" %1").arg(mode + 1); });
    }
    return texts.join("; ");
}

struct PortOfMinmax {
    double spread = 2;
    Index beyondRun = 0;
    double towardRounding = 0;

    void operator()(Drawing& drawing, Cell cell = {}, std::size_t mode = 0) const
    {
        const auto length = static_cast<double>(drawing.shape[mode]);
        if (mode + 1 == drawing.shape.order()) {
            const auto [first, end] =
                std::minmax({drawing.below(drawing.shape[mode]), drawing.below(drawing.shape[mode])});
            for (cell[mode] = first; cell[mode] < end + beyondRun; ++cell[mode]) {
                const double value = std::trunc((20 * drawing.unit()) + towardRounding);
                value == 0 ? void(drawing.entries.erase(cell)) : void(drawing.entries[cell] = value);
            }
            return;
        }
        for (std::uint64_t cluster = 0; cluster < drawing.shape[mode] / 10; ++cluster) {
            const double center = drawing.unit() * length;
            for (int point = 0; point < 3; ++point) {
                cell[mode] = static_cast<Index>(
                    std::clamp(center + (spread * Draw{drawing.random(), drawing.random()}.normal()), 0.0, length - 1));
                (*this)(drawing, cell, mode + 1);
            }
        }
    }
};

} // namespace

class BiasTest : public QObject {
    Q_OBJECT

private slots:
    void eachBugIsNamed_data()
    {
        QTest::addColumn<Source>("source");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const Shape& shape, const QString& kinds, const QString& words,
                            const Bug& bug) { QTest::newRow(name) << sourceWith(shape, bug) << kinds << words; };
        const Shape matrix{100, 100};
        const Shape wide{100, 3'000'000};
        using D = Drawing&;
        row("seed ignored", matrix, "same-tensor", "All 32 seeds", [](D d, Cell& cell, double& value) {
            cell = {static_cast<Index>(d.entries.size() % 100), static_cast<Index>(d.entries.size() / 100)};
            value = 1;
        });
        row("seed halved", matrix, "seeds-overlap", "share 100 %", [](D d, Cell& cell, double&) {
            if (d.entries.empty()) {
                d.random.seed(d.seed / 2);
                cell = d.anyCell();
            }
        });
        row("dominant diagonal", matrix, "value-position 1 2", "on the diagonal",
            [](D, Cell& cell, double& value) { value += cell[0] == cell[1] ? 100 : 0; });
        row("one value", matrix, "value-spike", "a single value",
            [](D d, Cell&, double& value) { value = static_cast<double>(d.seed); });
        row("loop stops early", matrix, "uneven 1", "step: indices 1 to 80",
            [](D d, Cell& cell, double&) { cell[0] = d.below(4) == 0 ? cell[0] : d.below(80); });
        row("second source", {300, 300, 4000}, "seeds-overlap 3", "same indices in mode 3",
            [](D d, Cell& cell, double&) { cell[2] = 500 + static_cast<Index>(scrambled(d.entries.size()) % 3000); });
        row("off by one", matrix, "never-filled 2", "last index of mode 2 (100)",
            [](D d, Cell& cell, double&) { cell[1] = d.below(99); });
        row("RAND_MAX", wide, "never-filled 2", "The last 99 %",
            [](D d, Cell& cell, double&) { cell[1] = d.below(32'768); });
        row("clipped", wide, "edge-pile-up 2", "last index",
            [](D d, Cell& cell, double&) { cell[1] = std::min(d.below(3'010'000), 2'999'999U); });
        row("rounded", {20, 500}, "uneven 1", "scarce on the edges",
            [](D d, Cell& cell, double&) { cell[0] = static_cast<Index>(std::lround(19 * d.unit())); });
        row("modulo", matrix, "uneven 2", "step: indices 1 to 56 get 1.5",
            [](D d, Cell& cell, double&) { cell[1] = d.below(256) % 100; });
        row("slope", wide, "uneven 1", "thin out",
            [](D d, Cell& cell, double&) { cell[0] = std::min(cell[0], d.below(250)); });
        row("even columns", wide, "periodic 2", "only one index in 2", [](D, Cell& cell, double&) { cell[1] &= ~1U; });
        row("dead bit", wide, "periodic 2", "every 8 indices", [](D, Cell& cell, double&) { cell[1] &= ~4U; });
        row("parity", {40, 40, 40}, "dependent-modes 1 2 3", "never an entry",
            [](D, Cell& cell, double&) { cell[2] = (cell[2] & ~1U) | ((cell[0] + cell[1]) & 1U); });
        row("reused draw", {40, 40, 40}, "dependent-modes 1 3", "on the diagonal",
            [](D d, Cell& cell, double&) { cell[2] = d.below(20) == 0 ? cell[0] : cell[2]; });
        row("RANDU", {64, 64, 64}, "dependent-modes 1 2 3", "depend", [](D d, Cell& cell, double&) {
            Index state = d.below(1U << 31U) | 1U;
            std::generate_n(cell.begin(), 3, [&] { return (state = state * 65'539 % (1U << 31U)) >> 25U; });
        });
        row("truncated values", matrix, "value-spike", "value 0",
            [](D, Cell&, double& value) { value = std::trunc((20 * value) - 10); });
        row("values of the row", matrix, "value-position 1", "index in mode 1",
            [](D, Cell& cell, double& value) { value += cell[0] / 500.0; });
        row("log of 0", matrix, "non-finite", "NaN or infinite",
            [](D d, Cell&, double& value) { value = d.below(500) == 0 ? -INFINITY : value; });
    }

    void eachBugIsNamed()
    {
        QFETCH(const Source, source);
        QFETCH(const QString, words);
        const BiasReport report = studyBias({{source}, 32}, {});
        QTEST(kindsOf(report.findings), "kinds");
        VERIFY_CONTAINS(report.findings.front().message.c_str(), words);
        QVERIFY(!report.findings.front().cause.empty() && report.findings.front().plot < report.plots.size() &&
                report.findings.front().plot);
    }

    void fairGeneratorsRarelyRaiseAnAlarm()
    {
        const Bug none = [](Drawing&, Cell&, double&) {};
        const Bug inRuns = [](Drawing& drawing, Cell& cell, double&) {
            for (Index left = drawing.below(8); left > 0; --left, cell[1] = (cell[1] + 1) % 24) {
                drawing.entries[cell] = drawing.below(9) + 1;
            }
        };
        int alarms = 0;
        for (std::uint64_t study = 0; study < 100; ++study) {
            const std::array sources{sourceWith({30, 24}, none, 200, 100 * study),
                                     sourceWith({6, 5, 2000}, none, 60, 100 * study),
                                     sourceWith({30, 24}, inRuns, 20, 100 * study),
                                     Source(GeneratorSource{"permutation", {20, 20}, 100 * study})};
            alarms += studyBias({{sources.at(study % sources.size())}, 32}, {}).findings.empty() ? 0 : 1;
        }
        QVERIFY2(alarms <= 2, qPrintable(QString::number(alarms)));
    }

    void theCountIsHeldAgainstWhatWasAsked()
    {
        const Source dropsRepeats = sourceWith({100, 100}, [](Drawing&, Cell&, double&) {});
        QCOMPARE(kindsOf(studyBias({{dropsRepeats}, 16, ExpectedCount::parse("nnz=600")}, {}).findings), "entry-count");
        const BiasReport fair =
            studyBias({{GeneratorSource{"bernoulli", {50, 50}}}, 16, ExpectedCount::parse("density=0.1")}, {});
        VERIFY_CONTAINS(fair.summary.c_str(), "No fault was found in 16 seeds. Tested: ");
        VERIFY_CONTAINS(fair.summary.c_str(), "the entry count");
    }

    void whatAGeneratorIntendsIsNoFault()
    {
        const BiasReport minmax = studyBias({{GeneratorSource{"minmax", {20, 20, 43}}}}, {});
        QCOMPARE(kindsOf(minmax.findings), "edge-pile-up 1; edge-pile-up 2; never-filled 3");
        VERIFY_CONTAINS(kindsOf(minmax.intended), "uneven 3");
        VERIFY_CONTAINS(studyBias({{GeneratorSource{"minmax", {20, 7, 43}}}, 4}, {}).text().c_str(),
                        "mode 2 is too short");
        for (const Generator& generator : generators().subspan(1)) {
            QCOMPARE(kindsOf(studyBias({{GeneratorSource{std::string(generator.name), {64, 64}}}, 16}, {}).findings),
                     "");
        }
    }

    void aPortIsJudged()
    {
        const Shape shape{40, 40, 40};
        const auto judge = [&](PortOfMinmax port) {
            return studyBias(
                {.input = {drawnSource(shape, port)}, .seeds = 128, .against = Input{GeneratorSource{"minmax", shape}}},
                {});
        };
        const BiasReport faithful = judge({});
        QCOMPARE(faithful.verdict, BiasReport::Verdict::Same);
        VERIFY_CONTAINS(faithful.limits.at(0).c_str(), "% in the number of entries");
        VERIFY_CONTAINS(kindsOf(judge({.beyondRun = 1}).findings), "profiles 3");
        VERIFY_CONTAINS(kindsOf(judge({.towardRounding = 0.5}).findings), "values");
        VERIFY_CONTAINS(kindsOf(judge({.spread = 2.5}).findings), "fibers 2");
    }

    void blocksAreNoCopies()
    {
        const auto studyOf = [](bool rounds) {
            const auto draw = [rounds](Drawing& drawing) {
                for (int block = 0; block < 150; ++block) {
                    const Index row = rounds ? static_cast<Index>(std::round(drawing.unit() * 31)) : drawing.below(32);
                    const Index column = drawing.below(32);
                    for (Index cell = 0; cell < 16; ++cell) {
                        drawing.entries[{(4 * row) + (cell / 4), (4 * column) + (cell % 4)}] = drawing.unit();
                    }
                }
            };
            return studyBias({{drawnSource({128, 128}, draw)}, 64}, {}).findings;
        };
        QVERIFY(!kindsOf(studyOf(false)).contains("repeated-slices"));
        VERIFY_CONTAINS(studyOf(true).at(0).message.c_str(), "scarce in the first and the last 4 indices of mode 1");
    }

    void copiesAreFoundInEveryMode()
    {
        const auto perSlice = [](Drawing& drawing) {
            for (Index slice = 0; slice < 8; ++slice) {
                drawing.random.seed(drawing.seed);
                for (int count = 0; count < 60; ++count) {
                    drawing.entries[{drawing.below(30), drawing.below(30), slice}] = 1;
                }
            }
        };
        QCOMPARE(kindsOf(studyBias({{drawnSource({30, 30, 8}, perSlice)}, 32}, {}).findings), "repeated-slices 3");
        const Source mirrored = sourceWith({100, 100}, [](Drawing& drawing, Cell& cell, double& value) {
            drawing.entries[{cell[1], cell[0]}] = value;
        });
        VERIFY_CONTAINS(studyBias({{mirrored}, 8}, {}).text().c_str(), "(i, j) always comes with (j, i)");
    }

    void samplingAndEmptyOutputAreNoFaults()
    {
        QCOMPARE(kindsOf(studyBias({{GeneratorSource{"uniform", {50, 50}}, {"sample 0.5"}}, 32}, {}).findings), "");
        QCOMPARE(kindsOf(studyBias(
                             {{CommandSource{.command = "true {seed}", .directory = ".", .shape = Shape{4, 4}}}, 4}, {})
                             .findings),
                 "empty");
    }

    void aPortsValuesAndSeedsAreJudged()
    {
        const auto judge = [](const Bug& bug) {
            return kindsOf(studyBias({.input = {sourceWith({50, 50}, bug)},
                                      .seeds = 32,
                                      .against = Input{sourceWith(
                                          {50, 50}, [](Drawing&, Cell&, double&) {}, 600, 1000)}},
                                     {})
                               .findings);
        };
        QCOMPARE(judge([](Drawing&, Cell& cell, double& value) { value = (cell[0] + value) / 50; }), "values 1");
        QCOMPARE(judge([](Drawing& drawing, Cell& cell, double& value) {
                     cell = {static_cast<Index>(drawing.entries.size() % 50), 0};
                     value = 1;
                 }),
                 "same-tensor");
    }
};

TENSCOPE_TEST(BiasTest);

} // namespace tenscope::test

#include "BiasTest.moc"

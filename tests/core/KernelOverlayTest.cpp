#include "core/analysis/KernelOverlay.h"

#include "core/analysis/SelectionStatistics.h"
#include "tests/support/Properties.h"
#include "tests/support/Reference.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <map>
#include <numeric>
#include <ranges>

namespace tenscope::test {
namespace {

/// A picked tensor, with a picked part of it and two modes.
struct KernelOverlayCase {
    KernelOverlayCase()
    {
        for (std::uint64_t& size : sizes) {
            size = pick(1, 7);
            const auto begin = pick<std::uint64_t>(0, pick(0, 1) * (size - 1));
            selection.push_back({begin, pick(begin + 1, size)});
        }
        std::vector<Entry> entries = randomEntries(Shape(sizes), pick(0, 300), pick(0, 1000));
        std::ranges::for_each(entries, [](Entry& entry) { entry.value = entry.value > -4 ? 1 : 0; });
        tensor = build(Shape(sizes), entries).tensor;
    }

    void forEachCell(const std::function<void(Reference::Place, Reference::Value)>& visit) const
    {
        const Reference dense = Reference::of(*tensor);
        for (std::size_t flat = 0; flat < dense.cells.size(); ++flat) {
            const Reference::Place cell = placeOfFlat(flat, sizes);
            if (std::ranges::equal(selection, cell, &IndexRange::contains)) {
                visit(cell, dense.cells[flat]);
            }
        }
    }

    KernelSurvey survey(const KernelOverlay& kernelOverlay) const
    {
        return surveyKernelOverlay(*tensor, selection, rows, columns, kernelOverlay);
    }

    std::vector<std::uint64_t> sizes = std::vector<std::uint64_t>(pick(2, 3));
    std::size_t rows = pick<std::size_t>(0, sizes.size() - 1);
    std::size_t columns = (rows + pick<std::size_t>(1, sizes.size() - 1)) % sizes.size();
    Selection selection;
    TensorPtr tensor;
};

void requireCount(long double got, std::uint64_t expected)
{
    requireSame(QString::number(static_cast<double>(got)), QString::number(expected));
}

} // namespace

/// Overlays and the statistics of a selection, against a count over every cell.
class KernelOverlayTest : public QObject {
    Q_OBJECT

private slots:
    void blocks()
    {
        QVERIFY(holds([] {
            const KernelOverlayCase given;
            const KernelOverlay kernelOverlay{KernelOverlay::Kind::Blocks, pick(1U, 3U), pick(1U, 3U)};
            // Bit 0: some cell is stored. Bit 1: some cell is absent.
            std::map<std::pair<std::uint64_t, std::uint64_t>, unsigned> seen;
            given.forEachCell([&](Reference::Place cell, Reference::Value value) {
                seen[{cell[given.rows] / kernelOverlay.first, cell[given.columns] / kernelOverlay.second}] |=
                    value ? 1U : 2U;
            });
            const KernelSurvey survey = given.survey(kernelOverlay);
            requireCount(survey.full, std::ranges::count(seen | std::views::values, 1U));
            requireCount(survey.empty, std::ranges::count(seen | std::views::values, 2U));
            requireCount(survey.partial, std::ranges::count(seen | std::views::values, 3U));
        }));
    }

    void brokenGroups()
    {
        QVERIFY(holds([] {
            const KernelOverlayCase given;
            const KernelOverlay kernelOverlay{KernelOverlay::Kind::Groups, pick(1U, 2U), pick(3U, 4U)};
            std::map<Reference::Place, std::uint64_t> groups;
            given.forEachCell([&](Reference::Place cell, Reference::Value value) {
                cell[given.columns] /= kernelOverlay.second;
                groups[cell] += value.value_or(0) != 0 ? 1 : 0;
            });
            requireCount(given.survey(kernelOverlay).broken, std::ranges::count_if(groups, [&](const auto& group) {
                             return group.second > kernelOverlay.first;
                         }));
        }));
    }

    void partsShareOutTheRows()
    {
        QVERIFY(holds([] {
            const KernelOverlayCase given;
            const KernelSurvey survey = given.survey(
                {pick(0, 1) == 0 ? KernelOverlay::Kind::Ranges : KernelOverlay::Kind::Loads, pick(1U, 5U)});
            std::uint64_t next = given.selection[given.rows].begin;
            double most = 0;
            double total = 0;
            for (const KernelSurvey::Part& part : survey.parts) {
                requireCount(part.indices.begin, std::exchange(next, part.indices.end));
                std::uint64_t load = 0;
                given.forEachCell([&](Reference::Place cell, Reference::Value value) {
                    load += value && part.indices.contains(cell[given.rows]) ? 1 : 0;
                });
                requireCount(part.entries, load);
                most = std::max(most, static_cast<double>(load));
                total += static_cast<double>(load);
            }
            requireCount(next, given.selection[given.rows].end);
            requireSame(QString::number(survey.imbalance + 1),
                        QString::number(total > 0 ? most * static_cast<double>(survey.parts.size()) / total : 1));
        }));
    }

    void noSplitHasALighterHeaviestLoad()
    {
        QVERIFY(holds([] {
            std::vector<SliceCount> slices(pick(1U, 8U));
            for (Index index = 0; SliceCount & slice : slices) {
                slice = {index += 2, pick(1U, 30U)};
            }
            const std::uint64_t count = pick(1U, 5U);
            std::uint64_t best = UINT64_MAX;
            for (unsigned cuts = 0; cuts < 1U << slices.size(); ++cuts) {
                std::uint64_t most = 0;
                for (std::uint64_t load = 0, k = 0; k < slices.size(); ++k) {
                    load = slices[k].entries + (((cuts >> k) & 1U) != 0 ? 0 : load);
                    most = std::max(most, load);
                }
                best = std::cmp_less(std::popcount(cuts), count) ? std::min(best, most) : best;
            }
            const std::vector<ModePart> parts = partsOfEqualLoad(slices, {0, 20}, count);
            requireCount(parts.size(), std::min(count, slices.size()));
            requireCount(std::ranges::max(parts, {}, &ModePart::entries).entries, best);
            requireCount(std::ranges::count(parts, 0U, &ModePart::entries), 0);
        }));
    }

    void symmetryIsWithinEachSlice()
    {
        const TensorPtr tensor = readText("1 2 1 5\n2 1 2 5\n1 3 1 7\n3 1 1 7\n2 2 2 1\n").tensor;
        const SquareStatistics square = squareStatisticsOf(*tensor, 0, 1);
        QCOMPARE(std::tuple(square.patternSymmetry, square.valueSymmetry, square.diagonalFill),
                 std::tuple(0.5, 0.5, 1.0 / 6));
        QCOMPARE(formatShare(0.99997), ">99.9 %");
    }

    void equalLoadsMoveTheCuts()
    {
        const TensorPtr tensor = readText("1 1 1\n1 2 1\n1 3 1\n2 1 1\n5 1 1\n8 1 1\n").tensor;
        const auto partsOf = [&](const char* kernelOverlay) {
            return surveyKernelOverlay(*tensor, selectAll(tensor->shape()), 0, 1, KernelOverlay::parse(kernelOverlay));
        };
        QCOMPARE(partsOf("ranges").parts[0].indices, (IndexRange{0, 4}));
        QCOMPARE(partsOf("ranges").imbalance, 1.0 / 3);
        QCOMPARE(partsOf("loads=2").parts[0].indices, (IndexRange{0, 1}));
        QCOMPARE(partsOf("loads=2").imbalance, 0);
        QCOMPARE(usualPartCount(8192), 2U);
        QCOMPARE(usualPartCount(8193), 3U);
        QCOMPARE(usualPartCount(1'000'000), 32U);
    }

    void statisticsFollowTheSelection()
    {
        QVERIFY(holds([] {
            const KernelOverlayCase given;
            std::map<std::uint64_t, std::uint64_t> slices;
            given.forEachCell(
                [&](Reference::Place cell, Reference::Value value) { slices[cell[given.rows]] += value ? 1 : 0; });
            const SelectionStatistics found =
                statisticsWithin(given.tensor, given.selection, given.rows, given.columns);
            const ModeStatistics& figures = found.statistics.modes[given.rows];
            requireCount(figures.emptySlices, std::ranges::count(slices | std::views::values, 0U));
            requireCount(figures.slices.max, std::ranges::max(slices | std::views::values));
        }));
    }
};

TENSCOPE_TEST(KernelOverlayTest);

} // namespace tenscope::test

#include "KernelOverlayTest.moc"

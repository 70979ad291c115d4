#include "core/platform/ByteLookUp.h"
#include "core/render/Frame.h"
#include "core/render/bins/KeyCensus.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <numeric>

namespace tenscope::test {
namespace {

/// Several patches each way, which start at no round bin.
BinGrid gridOf(const std::vector<Entry>& entries, Show show)
{
    const LoadedTensor loaded = loadedOf({300, 1500}, entries);
    BinGrid grid(resolvePlane(*loaded.tensor, {0, 1}), BinAxis::ofShift({7, 300}, 0), BinAxis::ofShift({13, 1500}, 0),
                 {.show = show, .reduce = Reduce::Sum, .part = Part::Real});
    fillGrids({&grid, 1}, *loaded.tensor, nullptr, {});
    return grid;
}

std::vector<BinKey> sortedMagnitudes(const BinGrid& grid)
{
    std::vector<BinKey> magnitudes;
    for (const BinKey key : grid.digest().keys) {
        if (const BinKey magnitude = key & ~bin_key::kSign; magnitude != 0 && key != bin_key::kNonFinite) {
            magnitudes.push_back(magnitude);
        }
    }
    std::ranges::sort(magnitudes);
    return magnitudes;
}

} // namespace

class BinDigestTest : public QObject {
    Q_OBJECT

private slots:
    void aDigestAgreesWithTheBins()
    {
        for (const Show show : {Show::Count, Show::Density, Show::Value}) {
            const BinGrid grid = gridOf(randomEntries({300, 1500}, 3000, 5), show);
            std::vector<std::uint64_t> rows(grid.rows().count());
            std::vector<std::uint64_t> columns(grid.columns().count());
            for (std::size_t place = 0; place < rows.size() * columns.size(); ++place) {
                const std::size_t row = place / columns.size();
                const std::size_t column = place % columns.size();
                const std::uint64_t count = grid.count(row, column);
                rows[row] += count;
                columns[column] += count;
                QCOMPARE(grid.digest().keys[place],
                         count == 0 ? bin_key::kAbsent : bin_key::of(grid.shownNumber(row, column)));
            }
            QCOMPARE(grid.digest().rowCounts, rows);
            QCOMPARE(grid.digest().columnCounts, columns);
            QCOMPARE(grid.digest().tally.count, sortedMagnitudes(grid).size());
        }
    }

    void aTallyKeepsTheSignsAndTheMarksApart()
    {
        std::vector<BinKey> keys(19, bin_key::kAbsent);
        keys[2] = bin_key::of(-4);
        keys[10] = bin_key::of(-0.5);
        keys[18] = bin_key::kNonFinite;
        KeyTally tally = KeyTally::of(keys);
        QVERIFY(!tally.signs[0].exists() && !tally.hasZero && tally.hasNonFinite);
        tally.add(KeyTally::of(std::array{bin_key::of(3), bin_key::kZero, bin_key::of(9)}));
        QVERIFY(tally.hasZero);
        QCOMPARE(tally.count, 4U);
        QCOMPARE(tally.signs[0].least, bin_key::of(3));
        QCOMPARE(tally.signs[0].greatest, bin_key::of(9));
        QCOMPARE(tally.signs[1].least, bin_key::of(0.5));
        QCOMPARE(tally.signs[1].greatest, bin_key::of(4));
    }

    /// The percentile starts from a sample, which bins at even steps can mislead.
    void aPercentileIsExact()
    {
        const std::vector<std::function<double(std::size_t)>> valuesAt{
            [](std::size_t place) { return std::sin(static_cast<double>(place)); },
            [](std::size_t place) { return place % 1000 == 1 ? NAN : 2.0; },
            [](std::size_t place) { return static_cast<double>(place % 32768 % 509 == 0 ? place + 9 : place % 7); }};
        for (const auto& valueAt : valuesAt) {
            std::vector<Entry> entries;
            for (Index row = 7; row < 100; ++row) {
                for (Index column = 13; column < 1500; ++column) {
                    entries.push_back({{row, column}, valueAt(entries.size())});
                }
            }
            const BinGrid grid = gridOf(entries, Show::Value);
            const std::vector<BinKey> sorted = sortedMagnitudes(grid);
            for (const double share : {0.5, 0.995, 1.0}) {
                const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size())));
                QCOMPARE(KeyCensus({&grid, 1}).percentile(share), sorted[rank - 1]);
            }
        }
    }

    void stretchingIsALookUp()
    {
        for (const int bytes : {1, 15, 16, 17, 200}) {
            for (const int length : {bytes, bytes + 1, bytes * 3 / 2, bytes * 19}) {
                std::vector<std::uint8_t> table(bytes);
                std::iota(table.begin(), table.end(), 30);
                std::vector<std::uint16_t> places(length);
                std::vector<std::uint8_t> expected(length);
                for (int i = 0; i < length; ++i) {
                    places[i] = static_cast<std::uint16_t>(i * bytes / length);
                    expected[i] = table[places[i]];
                }
                std::vector<std::uint8_t> found(length);
                ByteStretcher(places).stretch(table.data(), found.data());
                QCOMPARE(found, expected);
            }
        }
    }
};

TENSCOPE_TEST(BinDigestTest);

} // namespace tenscope::test

#include "BinDigestTest.moc"

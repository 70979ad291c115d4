#include "core/render/Frame.h"
#include "core/render/index/TileCache.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <opencv2/core.hpp>

namespace tenscope::test {
namespace {

/// Whole values, whose sums are exact in any order. A higher `pull` crowds the entries into the first corner.
LoadedTensor crowdedTensor(const Shape& shape, double pull)
{
    std::vector<Entry> entries = randomEntries(shape, 60000, 3);
    for (Entry& entry : entries) {
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            const auto size = static_cast<double>(shape[mode]);
            entry.coordinate[mode] = static_cast<Index>(size * std::pow(entry.coordinate[mode] / size, pull));
        }
        entry.value = std::round(entry.value);
    }
    entries[17].value = NAN;
    return loadedOf(shape, entries);
}

bool haveSameTotals(const BinGrid& a, const BinGrid& b)
{
    return a.totals().counts == b.totals().counts &&
           std::ranges::equal(a.totals().values, b.totals().values,
                              [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

/// Ever closer, toward a point that is on no round index.
std::vector<Viewport> zoomsInto(const Plane& plane)
{
    std::vector<Viewport> viewports;
    for (const double share : {1.0, 0.31, 0.02, 1e-4}) {
        const auto partOf = [share](IndexRange range) {
            const Interval all = Interval::of(range);
            return Interval{all.at(share / 7), all.at(share / 7) + std::max(all.length() * share, 3.0)}.within(range);
        };
        viewports.push_back({partOf(plane.rows()), partOf(plane.columns()), false});
    }
    return viewports;
}

} // namespace

class TileIndexTest : public QObject {
    Q_OBJECT

private slots:
    void anIndexGivesWhatAScanDoes_data()
    {
        QTest::addColumn<QString>("sizes");
        QTest::addColumn<double>("pull");
        QTest::newRow("even") << "900x700x3" << 1.0;
        QTest::newRow("corner-heavy") << "5000x3000x40" << 9.0;
        QTest::newRow("long modes") << "2900000x2100000x25000000" << 4.0;
        QTest::newRow("the longest") << "4294967296x2x4294967296" << 2.0;
    }

    void anIndexGivesWhatAScanDoes()
    {
        QFETCH(const QString, sizes);
        QFETCH(const double, pull);
        const LoadedTensor loaded = crowdedTensor(Shape::parse(sizes.toStdString()), pull);
        const std::vector<View> views{
            {0, 1}, {2, 0}, {0, 1, parseChoices(":,:,1")}, {1, 2, parseChoices("2:800,:,2:3")}};
        for (const View& view : views) {
            const Plane plane = resolvePlane(*loaded.tensor, view);
            for (const Reduce reduce : {Reduce::Auto, Reduce::Sum, Reduce::Min, Reduce::Max, Reduce::AbsMax}) {
                const ColorOptions colors{reduce == Reduce::Auto ? Show::Density : Show::Value, reduce};
                std::optional<TileIndex> index;
                for (const Viewport& viewport : zoomsInto(plane)) {
                    const FrameRequest request{loaded.tensor, loaded.summary, plane, viewport, colors, {701, 200}};
                    BinGrid grid = emptyGrid(request, {}, 1, BinGrid::Clearing::WhenFilled);
                    (index ? *index : index.emplace(*loaded.tensor, TileKey::of(grid))).fill(grid);
                    QVERIFY(haveSameTotals(grid, binEntries(request, {})));
                }
            }
        }
    }

    /// An index meets the entries in another order than a scan.
    void theGreatestMagnitudeDoesNotDependOnTheOrder()
    {
        constexpr double kTiny = std::numeric_limits<double>::denorm_min();
        for (const auto& [winner, loser] : {std::pair{3.0, -3.0}, {-4.0, 3.0}, {-kTiny, 0.0}, {1e308, -1e307}}) {
            QVERIFY(folded<Fold::AbsMax>(winner, loser) == winner);
            QVERIFY(folded<Fold::AbsMax>(loser, winner) == winner);
            QVERIFY(std::isnan(folded<Fold::AbsMax>(winner, NAN)));
            QVERIFY(std::isnan(folded<Fold::AbsMax>(NAN, winner)));
        }
    }

    void aCacheScansUntilItHasTheIndex()
    {
        const LoadedTensor loaded = crowdedTensor({900, 700, 3}, 2);
        const auto cache = std::make_shared<TileCache>(loaded.tensor, 1000);
        const auto shadesOf = [&](const char* choices, const std::shared_ptr<TileCache>& supply) {
            const Plane plane = resolvePlane(*loaded.tensor, {0, 1, parseChoices(choices)});
            return renderFrame({loaded.tensor,
                                loaded.summary,
                                plane,
                                plane.visible({}),
                                {},
                                {256, 256},
                                Background::Light,
                                supply})
                .shades;
        };
        QCOMPARE(cv::norm(shadesOf(":,:,1", cache), shadesOf(":,:,1", nullptr)), 0);
        const std::vector<TileKey> wanted = cache->takeWanted();
        QCOMPARE(wanted.size(), 1U);
        cache->build(wanted[0], {});
        QVERIFY(cache->memoryBytes() > 0);

        // One index serves all the slices.
        QCOMPARE(cv::norm(shadesOf(":,:,2", cache), shadesOf(":,:,2", nullptr)), 0);
        QVERIFY(cache->takeWanted().empty());

        cache->clear();
        cache->build(wanted[0], {MemoryBudget(loaded.tensor->memoryBytes() + 1000)});
        QCOMPARE(cache->memoryBytes(), 0U);
        QCOMPARE(cv::norm(shadesOf(":,:,3", cache), shadesOf(":,:,3", nullptr)), 0);
        QVERIFY(cache->takeWanted().empty());
    }
};

TENSCOPE_TEST(TileIndexTest);

} // namespace tenscope::test

#include "TileIndexTest.moc"

#include "core/analysis/Check.h"
#include "core/analysis/Difference.h"
#include "core/analysis/DistinctValues.h"
#include "core/analysis/GroupCounters.h"
#include "core/analysis/Storage.h"
#include "core/analysis/Tally.h"
#include "core/ops/Steps.h"
#include "tests/support/Properties.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <random>
#include <set>

namespace tenscope::test {
namespace {

/// The size of each group of entries that agree in these modes.
std::vector<double> groupSizes(const SparseTensor& tensor, const std::vector<std::size_t>& modes, int shift = 0)
{
    std::map<std::vector<Index>, double> groups;
    for (const Entry& entry : entriesOf(tensor)) {
        std::vector<Index> key(modes.size());
        std::ranges::transform(modes, key.begin(), [&](std::size_t mode) { return entry.coordinate[mode] >> shift; });
        ++groups[key];
    }
    std::vector<double> sizes;
    std::ranges::transform(groups, std::back_inserter(sizes), [](const auto& group) { return group.second; });
    return sizes;
}

QString figuresOf(const std::vector<double>& numbers)
{
    QStringList texts;
    std::ranges::transform(numbers, std::back_inserter(texts),
                           [](double number) { return QString::number(number, 'f', 7); });
    return texts.join(u' ');
}

void requireDistribution(const Distribution& got, const std::vector<double>& sizes)
{
    const auto count = static_cast<double>(sizes.size());
    const double mean = std::reduce(sizes.begin(), sizes.end()) / count;
    const double deviation = std::sqrt(
        std::max((std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0) / count) - (mean * mean), 0.0));
    const auto ones = static_cast<double>(std::ranges::count(sizes, 1));
    requireSame(
        figuresOf({static_cast<double>(got.groups), static_cast<double>(got.min), static_cast<double>(got.max),
                   got.mean, got.cv, got.imbalance, got.histogram.empty() ? 0 : static_cast<double>(got.histogram[0])}),
        figuresOf(sizes.empty() ? std::vector(7, 0.0)
                                : std::vector{count, std::ranges::min(sizes), std::ranges::max(sizes), mean,
                                              deviation / mean, (std::ranges::max(sizes) / mean) - 1, ones}));
}

Statistics statisticsFor(const SparseTensor& tensor)
{
    return statisticsOf(tensor, summarize(tensor.entries()));
}

QString kindsOf(const ReadResult& read)
{
    QStringList kinds;
    for (const CheckFinding& finding : runChecks(*read.tensor, read.report)) {
        kinds.append(QString::fromStdString(std::string(finding.kind)) + u'=' + QString::number(finding.count));
    }
    return kinds.join(u' ');
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void statisticsAndStorageAgreeWithCounting()
    {
        QVERIFY(holds([] {
            const TensorPtr tensor = anyTensor({.longModes = true, .oddValues = false});
            const Statistics statistics = statisticsFor(*tensor);
            std::vector<std::size_t> above;
            double treeBytes = 8.0 * static_cast<double>(tensor->nnz());
            for (std::size_t mode = tensor->order(), parents = 1; mode-- > 0;) {
                requireDistribution(statistics.modes[mode].slices, groupSizes(*tensor, {mode}));
                requireDistribution(statistics.modes[mode].fibers, groupSizes(*tensor, modesBut(*tensor, {&mode, 1})));
                above.push_back(mode);
                const std::size_t nodes = groupSizes(*tensor, above).size();
                treeBytes += 4.0 * static_cast<double>(std::exchange(parents, nodes) + 1 + nodes);
            }
            const auto costs = storageCosts(*tensor, statistics);
            const auto costOf = [&](const std::string& name) {
                return *std::ranges::find_if(costs,
                                             [&](const StorageCost& cost) { return cost.name.starts_with(name); });
            };
            const double blockCells = static_cast<double>(groupSizes(*tensor, above, 1).size() << tensor->order());
            const std::set distinct(tensor->values().begin(), tensor->values().end());
            requireSame(
                figuresOf({static_cast<double>(
                               costOf("CSF " + std::string("4,3,2,1").substr(8 - (2 * tensor->order()))).bytes),
                           costOf("blocks 2").padding, static_cast<double>(statistics.distinctValues)}),
                figuresOf({treeBytes, blockCells > 0 ? 1 - (static_cast<double>(tensor->nnz()) / blockCells) : 0,
                           static_cast<double>(distinct.size())}));
        }));
    }

    void manyEntriesAreTalliedExactly()
    {
        const Shape shape{40, 700, 300};
        const TensorPtr tensor = build(shape, randomEntries(shape, 60000, 4)).tensor;
        const std::vector<double> sizes = groupSizes(*tensor, {1, 2});
        const Tally tally = tallyByIndices(*tensor, {1, 2});
        QCOMPARE(tally.groups(), sizes.size());
        QCOMPARE(tally.groupsOfSize.at(2), std::ranges::count(sizes, 2));
        QCOMPARE(tallyByIndices(*tensor, {0, 2}, 1).groups(), groupSizes(*tensor, {0, 2}, 1).size());
        QCOMPARE(countDistinctValues(*tensor, summarize(tensor->entries())), tensor->nnz());
        QCOMPARE(tallyByIndices(*tensor, {0, 1}).groupsOfSize.at(4),
                 std::ranges::count(groupSizes(*tensor, {0, 1}), 4));
        for (int shift = 1; const std::uint64_t blocks : countBlocks(*tensor, 4)) {
            QCOMPARE(blocks, groupSizes(*tensor, {0, 1, 2}, shift++).size());
        }

        const TensorPtr longSlices = build({2, 700, 300}, randomEntries({2, 700, 300}, 60000, 4)).tensor;
        QCOMPARE(tallyByIndices(*longSlices, {0, 1, 2}, 1).groupsOfSize.at(3),
                 std::ranges::count(groupSizes(*longSlices, {0, 1, 2}, 1), 3));
    }

    void valuesWithFewDecimalsAreCountedExactly_data()
    {
        QTest::addColumn<double>("divisor");
        QTest::addColumn<double>("offset");
        QTest::addColumn<double>("last");
        QTest::newRow("whole numbers") << 1.0 << 0.0 << 7.0;
        QTest::newRow("three decimals and a negative zero") << 1000.0 << -20000.0 << -0.0;
        QTest::newRow("one that is off by a bit") << 1000.0 << 0.0 << std::nextafter(0.5, 1);
        QTest::newRow("one with more decimals") << 1000.0 << 0.0 << 0.5000001;
        QTest::newRow("one far away") << 1.0 << 0.0 << 1e300;
        QTest::newRow("one infinite") << 10.0 << 0.0 << HUGE_VAL;
        QTest::newRow("thirds") << 3.0 << 0.0 << 1.0;
        QTest::newRow("large whole numbers") << 1.0 << 0x1p52 << 0x1p52;
        QTest::newRow("large negative numbers") << 1.0 << -0x1.8p52 << -0x1.8p52;
        QTest::newRow("tiny numbers") << 1e200 << 0.0 << 0.0;
    }

    void valuesWithFewDecimalsAreCountedExactly()
    {
        QFETCH(const double, divisor);
        QFETCH(const double, offset);
        QFETCH(const double, last);
        std::vector<Entry> entries;
        entries.reserve(30001);
        for (Index i = 0; i < 30000; ++i) {
            entries.push_back({{i}, (offset + ((i * i) % 40009)) / divisor});
        }
        entries.push_back({{30000}, last});
        const TensorPtr tensor = build({30001}, entries).tensor;
        const std::set<double> distinct(tensor->entries().values, tensor->entries().values + tensor->nnz());
        QCOMPARE(countDistinctValues(*tensor, summarize(tensor->entries())), distinct.size());
    }

    /// One key fills most of the list, and the others outnumber the slots of the first round.
    void longListsOfKeysAreCountedExactly()
    {
        std::vector<std::uint64_t> keys(kLongestPart, 7);
        for (std::uint64_t key = 0; key < 100000; ++key) {
            keys.insert(keys.end(), 1 + (key % 2), key << 40U);
        }
        std::ranges::shuffle(keys, std::mt19937(1));
        std::vector<std::uint64_t> copy = keys;
        QCOMPARE(countDistinct(copy), 100001);

        KeyCounter<std::uint64_t> counter;
        counter.count(keys);
        Tally tally;
        counter.sizes.addTo(tally);
        QCOMPARE(tally.groupsOfSize,
                 (std::map<std::uint64_t, std::uint64_t>{{1, 50000}, {2, 50000}, {kLongestPart, 1}}));

        const Shape wide{9, 1U << 20U, 1U << 20U};
        const TensorPtr tensor = build(wide, {{{0, 5, 6}, 1}, {{1, 6, 5}, 1}, {{8, 5, 6}, 1}}).tensor;
        QCOMPARE(tallyByIndices(*tensor, {1, 2}).groupsOfSize,
                 (std::map<std::uint64_t, std::uint64_t>{{1, 1}, {2, 1}}));
    }

    void aMatrixIsDescribed()
    {
        const TensorPtr matrix = readText("1 1 1\n1 2 5\n2 1 5\n1 4 2\n4 1 3\n4 2 9\n4 4 1\n").tensor;
        const Statistics statistics = statisticsFor(*matrix);
        const SquareStatistics square = statistics.square.value_or(SquareStatistics());
        QCOMPARE(std::tuple(square.patternSymmetry, square.valueSymmetry, square.diagonalFill),
                 std::tuple(0.8, 0.4, 0.5));
        QCOMPARE(std::pair(square.lowerBandwidth, square.upperBandwidth), std::pair(3UL, 3UL));
        QCOMPARE(std::tuple(statistics.valueHistogram.front(), statistics.valueHistogram[16],
                            statistics.valueHistogram.back()),
                 std::tuple(2UL, 2UL, 1UL));
        std::map<std::string, long double> bytes;
        std::ranges::for_each(storageCosts(*matrix, statistics),
                              [&](const StorageCost& cost) { bytes[cost.name] = cost.bytes; });
        QVERIFY(bytes["CSR"] == 20 + 84 && bytes["COO"] == 112 && bytes["dense"] == 128 &&
                bytes["blocks 2x2"] == 12 + 16 + 128);
    }

    void differencesAgreeWithCounting()
    {
        QVERIFY(holds([] {
            const std::array tensors{anyTensor({.oddValues = false}), anyTensor({.fill = true, .oddValues = false})};
            const Tolerance tolerance{pick(0, 1) * 1.0, pick(0, 1) * 0.5, pick(0, 1) == 1};
            std::map<std::vector<Index>, std::array<std::optional<double>, 2>> cells;
            for (const std::size_t side : {0, 1}) {
                for (Entry& entry : entriesOf(*tensors[side])) {
                    entry.coordinate.resize(4);
                    cells[entry.coordinate][side] = entry.value;
                }
            }
            std::vector<double> expected(5);
            for (const auto& [cell, values] : cells) {
                const double b = values[1].value_or(tensors[1]->info().fill);
                const double error = std::abs(values[0].value_or(0) - b);
                const bool both = values[0] && values[1];
                ++expected[(both || !tolerance.strict) && error <= tolerance.atol + (tolerance.rtol * std::abs(b))
                               ? 3
                               : (both ? 2 : int{!values[0]})];
                expected[4] = std::max(expected[4], error);
            }
            const Difference got = differenceOf(*tensors[0], *tensors[1], tolerance, 3);
            requireSame(figuresOf({static_cast<double>(got.onlyA), static_cast<double>(got.onlyB),
                                   static_cast<double>(got.changed), static_cast<double>(got.equal), got.maxAbsError}),
                        figuresOf(expected));
        }));
    }

    void oneDifferenceAmongManyIsFoundAndMovesAreNamed()
    {
        const Shape shape{90, 100, 110};
        const TensorPtr a = applyStep(*build(shape, randomEntries(shape, 400000, 5)).tensor, "set 70,1,1 nan");
        QVERIFY(!differenceOf(*a, *a, {}, 5).any());
        const TensorPtr b = applyStep(*a, "set 80,7,9 100");
        const Difference one = differenceOf(*a, *b, {}, 5);
        QCOMPARE(one.first.size(), 1U);
        QCOMPARE(one.first[0].cell, (std::vector<Index>{79, 6, 8}));
        QCOMPARE(one.equal, b->nnz() - 1);
        QVERIFY(!explainDifference(*a, *b, {}));
        QCOMPARE(explainDifference(*a, *applyStep(*a, "permute 3,1,2"), {}),
                 "B is A with its modes swapped, as by 'permute 3,1,2'");
        QCOMPARE(explainDifference(*readText("1 2 5\n2 2 0\n3 4 6\n").tensor, *readText("1 1 5\n3 3 6\n").tensor, {}),
                 "B is A with its indices shifted by -1 in mode 2");
    }

    void eachKindOfFindingIsFound()
    {
        const ReadResult read = readText("0 0 1\n3 1 nan\n0 1 0\n0 0 2\n", {.shape = Shape{4, 3}});
        QCOMPARE(kindsOf(read),
                 "duplicates=1 unsorted=2 zero-based=1 stored-zeros=1 non-finite=1 empty-slices=3 empty-edge=1");
        TensorPtr mended = read.tensor;
        for (const CheckFinding& finding : runChecks(*read.tensor, read.report)) {
            mended = finding.mend.empty() ? mended : applyStep(*mended, finding.mend);
        }
        QCOMPARE(kindsOf({mended, {}}), "");
        QCOMPARE(runChecks(*read.tensor, read.report)[3].message, "1 entry is 0 (line 3), first at (1, 2)");
    }

    void onlyClippingPilesUp()
    {
        const Shape shape{30, 40, 3000};
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            std::vector<Entry> entries = randomEntries({30, 40, 300}, 9000, seed);
            QCOMPARE(kindsOf({build({30, 40, 300}, entries).tensor, {}}), "");
            // A bell whose top is at the edge, and the same bell cut off there.
            std::mt19937_64 random(seed);
            const auto withFirstMode = [&](const std::function<double(double)>& place) {
                for (Entry& entry : entries) {
                    const double bell =
                        static_cast<double>((random() % 16) + (random() % 16) + (random() % 16) + (random() % 16)) - 30;
                    entry.coordinate[0] = static_cast<Index>(std::clamp(place(bell), 0.0, 29.0));
                }
                return kindsOf({build(shape, entries).tensor, {}});
            };
            QVERIFY(!withFirstMode([](double bell) { return bell < 0 ? -bell - 1 : bell; }).contains("pile-up"));
            VERIFY_CONTAINS(withFirstMode([](double bell) { return bell + 6; }), "edge-pile-up=1");
        }
    }

    void compactIsOfferedOnlyWhereItMendsAndKeepsTheDiagonal()
    {
        const auto mendOf = [](const Shape& shape, const std::vector<Entry>& entries) {
            return runChecks(*build(shape, entries).tensor, {}).front().mend;
        };
        QCOMPARE(mendOf({3, 3}, {{{0, 2}}, {{2, 0}}}), "compact");
        QCOMPARE(mendOf({3, 4}, {{{0, 1}}, {{2, 2}}}), "compact");
        QCOMPARE(mendOf({3, 3}, {{{0, 1}}, {{2, 2}}}), "");
        QCOMPARE(mendOf({3, 4}, {}), "");
    }
};

TENSCOPE_TEST(AnalysisTest);

} // namespace tenscope::test

#include "AnalysisTest.moc"

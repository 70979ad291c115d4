#include "core/base/Threads.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QCryptographicHash>

#include <set>

namespace tenscope::test {
namespace {

TensorPtr minmax(const Shape& shape, std::uint64_t seed, const Settings& settings = {})
{
    return generateTensor({"minmax", shape, seed, settings}).tensor;
}

double entryCount(const SparseTensor& tensor)
{
    return static_cast<double>(tensor.nnz());
}

/// Whether a statistic's mean and deviation over many seeds agree with those of the original generator.
void compareOverSeeds(const Shape& shape, const std::function<double(const SparseTensor&)>& statistic, double mean,
                      double deviation)
{
    constexpr int kRuns = 1500;
    double sum = 0;
    double squares = 0;
    for (int seed = 0; seed < kRuns; ++seed) {
        const double value = statistic(*minmax(shape, seed));
        sum += value;
        squares += value * value;
    }
    const double found = sum / kRuns;
    const double spread = std::sqrt((squares / kRuns) - (found * found));
    const QByteArray figures =
        QStringLiteral("%1 (%2), expected %3 (%4)").arg(found).arg(spread).arg(mean).arg(deviation).toUtf8();
    // Four standard errors of the difference, taking the reference to come from as many runs.
    QVERIFY2(std::abs(found - mean) < 4 * deviation * std::sqrt(2.0 / kRuns), figures.data());
    QVERIFY2(std::abs((spread / deviation) - 1) < 0.12, figures.data());
}

std::set<std::vector<Index>> cellsOf(const SparseTensor& tensor, std::size_t modes)
{
    std::set<std::vector<Index>> cells;
    for (Entry& entry : entriesOf(tensor)) {
        entry.coordinate.resize(modes);
        cells.insert(entry.coordinate);
    }
    return cells;
}

} // namespace

class MinmaxTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheOriginal()
    {
        compareOverSeeds({200, 200}, entryCount, 3394, 309);
        compareOverSeeds({20, 20, 43}, entryCount, 431, 52);
        compareOverSeeds({40, 40, 40}, entryCount, 1591, 100);
        compareOverSeeds({20, 20, 20, 20}, entryCount, 1189, 60);
        const auto percentOnFirstIndex = [](const SparseTensor& tensor) {
            return 100.0 * static_cast<double>(std::ranges::count(tensor.indices(0), 0U)) / entryCount(tensor);
        };
        compareOverSeeds({20, 20, 43}, percentOnFirstIndex, 7.1, 13.6);
        const auto fibers = [](const SparseTensor& tensor) {
            const Index* first = tensor.indices(0).data();
            const Index* second = tensor.indices(1).data();
            double count = 1;
            for (std::size_t i = 1; i < tensor.nnz(); ++i) {
                count += first[i] != first[i - 1] || second[i] != second[i - 1] ? 1 : 0;
            }
            return count;
        };
        compareOverSeeds({40, 40, 40}, fibers, 102.4, 6.1);
    }

    /// Users keep seeds in place of tensors, so these digests must never change.
    void aSeedGivesTheSameBytesForGood()
    {
        for (const int threads : {1, 2, 7}) {
            withThreads(threads, [] {
                const auto digest = [](const TensorPtr& tensor) {
                    return QCryptographicHash::hash(QByteArray::fromStdString(writtenAs("tns", *tensor)),
                                                    QCryptographicHash::Md5)
                        .toHex();
                };
                QCOMPARE(digest(minmax({20, 20, 43, 43, 43}, 1)), "5c38b08f3e820a49597fabcd5ae84e0b");
                QCOMPARE(digest(minmax({900, 900}, 0, {{"run_fill", "0.5"}, {"low", "-10"}})),
                         "3b5aed2333f31a5558bfba1f84cc2daf");
            });
        }
    }

    void spreadWidensTheSameClusters()
    {
        // One center, far from the edges of a long mode: each point's offset doubles with the spread.
        const auto rows = [](const char* spread) {
            return cellsOf(*minmax({1000000, 500}, 1, {{"sampling", "1e-6"}, {"points", "8"}, {"spread", spread}}), 1);
        };
        QCOMPARE(rows("0").size(), 1U);
        const double center = rows("0").begin()->front();
        const auto narrow = rows("1000");
        const auto wide = rows("2000");
        QCOMPARE(narrow.size(), 8U);
        QVERIFY(std::ranges::equal(narrow, wide, [&](const auto& a, const auto& b) {
            return std::abs((2 * (a.front() - center)) - (b.front() - center)) <= 2;
        }));
    }

    void aLaterWriteReplacesAnEarlierOne()
    {
        // Without spread, a second point lands on the first one's row, and writes its run after it.
        const auto run = [](const char* points) {
            return entriesOf(
                *minmax({10, 4000}, 2, {{"points", points}, {"spread", "0"}, {"low", "1"}, {"high", "1e9"}}));
        };
        const std::vector<Entry> first = run("1");
        const std::vector<Entry> both = run("2");
        std::vector<Index> rewritten;
        for (const Entry& entry : both) {
            if (std::ranges::find(first, entry) == first.end()) {
                rewritten.push_back(entry.coordinate[1]);
            }
        }
        QVERIFY(first.size() + rewritten.size() > both.size());
        QCOMPARE(rewritten.back() - rewritten.front() + 1, rewritten.size());
    }

    void runFillThinsTheRuns()
    {
        const auto cells = [](const char* fill) {
            return cellsOf(
                *minmax({2000, 500}, 1, {{"sampling", "0.01"}, {"spread", "300"}, {"low", "1"}, {"run_fill", fill}}),
                2);
        };
        const auto all = cells("1");
        const auto most = cells("0.7");
        const auto few = cells("0.2");
        QVERIFY(std::ranges::includes(all, most) && std::ranges::includes(most, few));
        QVERIFY(std::abs((static_cast<double>(few.size()) / static_cast<double>(all.size())) - 0.21) < 0.025);
        QVERIFY(cells("0").empty());
        QVERIFY(minmax({20, kMaxModeSize}, 1, {{"run_fill", "1e-7"}})->nnz() > 100);
    }

    void valuesAreTruncatedAndZerosDropped()
    {
        const TensorPtr tensor = minmax({200, 200}, 1, {{"low", "-3"}, {"high", "3"}});
        QCOMPARE(std::set<double>(tensor->values().begin(), tensor->values().end()), (std::set<double>{-2, -1, 1, 2}));
        QVERIFY(std::ranges::max(tensor->indices(1)) < 199);
    }

    void troubleIsNamed()
    {
        VERIFY_CONTAINS(notesOf(generateTensor({"minmax", {20, 9, 20}})), "mode 2 is shorter than 1 / sampling");
        VERIFY_CONTAINS(errorOf([] { minmax({100000, 100000, 100000}, 1); }), "memory budget");
        VERIFY_CONTAINS(errorOf([] { minmax({10, 10, 10, 10}, 1, {{"points", "1e6"}}); }), "draws, over the limit");
        VERIFY_CONTAINS(errorOf([] { minmax({20, 20}, 1, {{"spred", "1"}}); }), "did you mean 'spread'?");
        VERIFY_CONTAINS(errorOf([] { minmax({20, 20}, 1, {{"points", "2.5"}}); }), "whole number");
        VERIFY_CONTAINS(errorOf([] { minmax({20, 20}, 1, {{"low", "30"}}); }), "above high");
    }
};

TENSCOPE_TEST(MinmaxTest);

} // namespace tenscope::test

#include "MinmaxTest.moc"

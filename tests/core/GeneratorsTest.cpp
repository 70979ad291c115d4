#include "core/base/Threads.h"
#include "core/generate/Extended.h"
#include "core/generate/Shapes.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QCryptographicHash>

#include <set>

namespace tenscope::test {
namespace {

TensorPtr made(const char* name, const Shape& shape, const Settings& settings = {}, std::uint64_t seed = 1)
{
    return generateTensor({name, shape, seed, settings}).tensor;
}

double shareWhere(const SparseTensor& tensor, const std::function<bool(const std::vector<Index>&)>& holds)
{
    const std::vector<Entry> entries = entriesOf(tensor);
    return static_cast<double>(std::ranges::count_if(entries, holds, &Entry::coordinate)) /
           static_cast<double>(entries.size());
}

/// Whether each sixteenth of each mode holds its share of the entries, by chi-square with 15 degrees of freedom.
bool isEven(const SparseTensor& tensor)
{
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        for (const bool byLowBits : {false, true}) {
            std::array<double, 16> counts{};
            for (const std::uint64_t index : tensor.indices(mode)) {
                ++counts[byLowBits ? index % 16 : index * 16 / tensor.shape()[mode]];
            }
            const double expected = static_cast<double>(tensor.nnz()) / 16;
            double chiSquare = 0;
            for (const double count : counts) {
                chiSquare += (count - expected) * (count - expected) / expected;
            }
            if (chiSquare > 48) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

class GeneratorsTest : public QObject {
    Q_OBJECT

private slots:
    /// Users keep seeds in place of tensors, so these digests must never change.
    void outputIsPinnedOnAnyThreads_data()
    {
        QTest::addColumn<QByteArray>("digest");
        QTest::newRow("uniform") << QByteArray("c82e96bd85c83011c7b03c2ea50a8136");
        QTest::newRow("bernoulli") << QByteArray("845adea864aa8123d4a7eca1c8d2d0e0");
        QTest::newRow("banded") << QByteArray("69ea2f6469801295e0f594004101e4e4");
        QTest::newRow("blocks") << QByteArray("e0bfa5ec03072dd4dd97f2c7f49ce973");
        QTest::newRow("n-of-m") << QByteArray("844ee9f49e14e097be3b8478000cd4cf");
        QTest::newRow("power-law") << QByteArray("c64717307947ab6102fe8714d5a34de8");
        QTest::newRow("kronecker") << QByteArray("805d2cdda2d88e04dab47a7cb0b32b11");
        QTest::newRow("permutation") << QByteArray("26b0d18c11bbcfbee409567c73235d2f");
        QTest::newRow("image") << QByteArray("2db1c4669e3ef4c49e3cf4554119ef45");
    }

    void outputIsPinnedOnAnyThreads()
    {
        const std::string name = QTest::currentDataTag();
        for (const int threads : {1, 5}) {
            withThreads(threads, [&] {
                const TensorPtr tensor =
                    made(name.data(), {700, 900}, name == "image" ? Settings() : Settings{{"values", "uniform"}}, 3);
                QTEST(QCryptographicHash::hash(QByteArray::fromStdString(writtenAs("tns", *tensor)),
                                               QCryptographicHash::Md5)
                          .toHex(),
                      "digest");
            });
        }
    }

    void defaultsMeetTheirEstimate()
    {
        for (const Generator& generator : generators()) {
            const GeneratorSource source{std::string(generator.name), {256, 256}};
            const double ratio = static_cast<double>(generateTensor(source).tensor->nnz()) / expectedEntries(source);
            QVERIFY2(ratio > 0.4 && ratio < 1.4, source.name.data());
        }
    }

    void uniformIsExactAndEven()
    {
        QCOMPARE(made("uniform", {7, 9}, {{"density", "1"}})->nnz(), 63U);
        QCOMPARE(made("uniform", {10, 10}, {{"density", "0.25"}})->nnz(), 25U);
        for (const Shape& shape : {Shape{160, 160}, Shape(std::vector<std::uint64_t>(3, kMaxModeSize)),
                                   Shape(std::vector<std::uint64_t>(9, 1'600'000))}) {
            const TensorPtr tensor = made("uniform", shape, {{"nnz", "20000"}});
            QCOMPARE(tensor->nnz(), 20000U);
            QVERIFY(isEven(*tensor));
        }
        VERIFY_CONTAINS(errorOf([] { made("uniform", {3, 3}, {{"nnz", "10"}}); }), "only 9 cells");
    }

    void bernoulliIsBinomial()
    {
        double sum = 0;
        double squares = 0;
        for (int seed = 0; seed < 600; ++seed) {
            const double excess = static_cast<double>(made("bernoulli", {40, 50}, {{"p", "0.3"}}, seed)->nnz()) - 600;
            sum += excess;
            squares += excess * excess;
        }
        QVERIFY(std::abs(sum / 600) < 3.5);
        QVERIFY(std::abs((squares / 600 / 420) - 1) < 0.25);
        const TensorPtr vast = made("bernoulli", Shape(std::vector<std::uint64_t>(5, 1U << 30U)), {{"p", "7e-41"}});
        QVERIFY(std::abs(static_cast<double>(vast->nnz()) - 99907) < 1500);
        QVERIFY(isEven(*vast));
        QCOMPARE(made("bernoulli", {9, 9}, {{"p", "0"}})->nnz(), 0U);
    }

    void bandedAndBlocksAreExact()
    {
        std::vector<Entry> band;
        std::vector<Entry> diagonal;
        for (Index cell = 0; cell < 9 * 7 * 12; ++cell) {
            const std::vector<Index> at{cell / 84, cell / 12 % 7, cell % 12};
            if (std::ranges::all_of(at, [&](Index index) { return index + 2 >= at[0] && index <= at[0] + 1; })) {
                band.push_back({at});
            }
            if (at[0] / 4 == at[1] / 4 && at[0] / 4 == at[2] / 4) {
                diagonal.push_back({at});
            }
        }
        QVERIFY(entriesOf(*made("banded", {9, 7, 12}, {{"lower", "2"}, {"upper", "1"}})) == band);
        QVERIFY(entriesOf(*made("blocks", {9, 7, 12}, {{"size", "4"}, {"layout", "diagonal"}})) == diagonal);
        QCOMPARE(made("banded", {kMaxModeSize, 5}, {{"lower", "0"}, {"upper", "0"}})->nnz(), 5U);
        const TensorPtr blocks = made("blocks", {400, 400}, {{"size", "4"}});
        QCOMPARE(blocks->nnz() % 16, 0U);
        QVERIFY(std::abs(blocks->density() - 0.2) < 0.02);
    }

    void nOfMKeepsNOfEachGroup()
    {
        std::map<std::pair<Index, Index>, unsigned> groups;
        for (const Entry& entry : entriesOf(*made("n-of-m", {600, 41}))) {
            groups[{entry.coordinate[0], entry.coordinate[1] / 4}] |= 1U << (entry.coordinate[1] % 4);
        }
        std::map<unsigned, int> patterns;
        for (const auto& [group, pattern] : groups) {
            QCOMPARE(std::popcount(pattern), group.second == 10 ? 1 : 2);
            ++patterns[pattern];
        }
        QCOMPARE(groups.size(), 6600U);
        for (const unsigned pattern : {3, 5, 6, 9, 10, 12}) {
            QVERIFY(std::abs(patterns[pattern] - 1000) < 130);
        }
    }

    void powerLawAndKroneckerHaveTheirSkew()
    {
        // With the exponent 0.5, the share below x is about the root of x over the length.
        const TensorPtr tail = made("power-law", {1'000'000, 1'000'000}, {{"draws", "40000"}, {"exponent", "0.5"}});
        QVERIFY(std::abs(shareWhere(*tail, [](const auto& at) { return at[1] < 250'000; }) - 0.5) < 0.012);
        const TensorPtr graph =
            made("kronecker", {1U << 30U, 1U << 30U}, {{"draws", "40000"}, {"a", "0.5"}, {"b", "0.3"}, {"c", "0.15"}});
        for (const unsigned bit : {0U, 29U}) {
            for (Index quadrant = 0; const double chance : {0.5, 0.3, 0.15, 0.05}) {
                const auto isIn = [&](const auto& at) {
                    return (2 * ((at[0] >> bit) % 2)) + ((at[1] >> bit) % 2) == quadrant;
                };
                QVERIFY(std::abs(shareWhere(*graph, isIn) - chance) < 0.012);
                ++quadrant;
            }
        }
        QVERIFY(made("kronecker", {5, 1000, 33})->nnz() > 1000);
    }

    void aPermutationUsesNoIndexTwice()
    {
        const TensorPtr tensor = made("permutation", {kMaxModeSize, 1600, 1600});
        for (std::size_t mode = 0; mode < 3; ++mode) {
            QCOMPARE(std::set(tensor->indices(mode).begin(), tensor->indices(mode).end()).size(), 1600U);
        }
        std::map<QString, int> orders;
        for (int seed = 0; seed < 1200; ++seed) {
            ++orders[show(*made("permutation", {3, 3}, {}, seed))];
        }
        QCOMPARE(orders.size(), 6U);
        QVERIFY(std::ranges::all_of(orders, [](const auto& order) { return std::abs(order.second - 200) < 55; }));
    }

    void valuesFollowTheirKind()
    {
        const auto full = [](const Shape& shape, Settings settings) {
            settings["density"] = "1";
            return made("uniform", shape, settings);
        };
        QCOMPARE(show(*full({3}, {{"values", "range"}, {"step", "0.5"}})), "3: (1)=1 (2)=1.5 (3)=2");
        QCOMPARE(full({1, 5}, {{"values", "window"}, {"along", "2"}})->values()[1], std::exp(-0.5));
        const Summary uniform =
            summarize(full({200, 200}, {{"values", "uniform"}, {"low", "2"}, {"high", "4"}})->entries());
        QVERIFY(uniform.min >= 2 && uniform.max < 4 && std::abs((uniform.sum / 40000) - 3) < 0.015);
        const TensorPtr normal = full({200, 200}, {{"values", "normal"}, {"mean", "5"}, {"sigma", "2"}});
        QVERIFY(std::abs(std::ranges::count_if(normal->values(), [](double value) { return std::abs(value - 5) < 2; }) -
                         27308) < 400);
    }

    void randomShapesKeepTheirBounds()
    {
        for (const int slope : {-1, 0, 1}) {
            std::vector<std::uint64_t> largest(3);
            for (int seed = 0; seed < 400; ++seed) {
                const Shape shape = randomShape(3, {.cells = 1000, .slope = slope}, seed);
                std::ranges::transform(largest, shape.sizes(), largest.begin(),
                                       [](auto a, auto b) { return std::max(a, b); });
                QVERIFY(randomShape(1 + (seed % 32), {.cells = 1.0 + seed, .slope = slope}, seed).cells() <=
                        1.0 + seed);
            }
            QCOMPARE(Shape(largest), (Shape{10U - (5 * slope), 10, 10U + (5 * slope)}));
        }
        QCOMPARE(randomShape(2, {{4, 9}, {4, 9}}, 1), (Shape{4, 9}));
        QCOMPARE(ShapePattern("Nx64xN").resolve({{"N", "7"}}, 1), (Shape{7, 64, 7}));
        QCOMPARE(scaledShape({10, 20, 30}, {1}, 0.5), (Shape{5, 20, 15}));
        QCOMPARE(rolledShape({10, 20, 30}, {1}, 4)[1], 20U);
    }

    void extendedNumbersRoundAsLongDoubleDoesOnX86()
    {
        if (std::numeric_limits<long double>::digits != 64) {
            QSKIP("This processor has another long double.");
        }
        for (std::uint64_t trial = 0; trial < 100000; ++trial) {
            const Draw draw = RandomStream(1).at(trial, 0, 0);
            const Wide whole = (((Wide{draw.first} << 64U) | draw.second) >> (30 + (trial % 97))) + 1;
            const double share = static_cast<double>(1 + (draw.second % 1000)) / 1000;
            const long double quotient = static_cast<long double>(whole) / share;
            QVERIFY((Extended(whole) / Extended(share)).toWhole() == static_cast<Wide>(quotient));
            QVERIFY((Extended(whole) / Extended(share) * Extended(share)).toDouble() ==
                    static_cast<double>(quotient * share));
        }
    }
};

TENSCOPE_TEST(GeneratorsTest);

} // namespace tenscope::test

#include "GeneratorsTest.moc"

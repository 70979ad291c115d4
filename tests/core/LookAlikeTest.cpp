#include "core/analysis/Statistics.h"
#include "core/analysis/Tally.h"
#include "core/generate/Generators.h"
#include "core/generate/like/SketchFile.h"
#include "core/io/TensorFile.h"
#include "core/ops/Steps.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <numeric>

namespace tenscope::test {
namespace {

TensorPtr generated(const char* name, const Shape& shape, const Settings& settings,
                    const std::vector<std::string>& steps = {})
{
    TensorPtr tensor = generateTensor({name, shape, 7, settings}).tensor;
    std::ranges::for_each(steps, [&](const std::string& step) { tensor = applyStep(*tensor, step); });
    return tensor;
}

/// The share of the entries that must move to turn one's 8 x 8 grid of two modes into the other's.
double movedOnGrid(const SparseTensor& a, const SparseTensor& b, std::size_t first, std::size_t second)
{
    std::array<double, 64> cells{};
    for (const auto& [tensor, sign] : {std::pair{&a, 1.0}, {&b, -1.0}}) {
        const auto binOf = [tensor](std::size_t mode, std::size_t entry) {
            return tensor->indices(mode)[entry] * std::uint64_t{8} / tensor->shape()[mode];
        };
        for (std::size_t entry = 0; entry < tensor->nnz(); ++entry) {
            cells.at((8 * binOf(first, entry)) + binOf(second, entry)) += sign / static_cast<double>(tensor->nnz());
        }
    }
    return std::transform_reduce(cells.begin(), cells.end(), 0.0, std::plus(),
                                 [](double cell) { return std::abs(cell) / 2; });
}

bool isWithinATenth(double got, double wanted)
{
    return std::abs(got - wanted) <= 0.1 * std::abs(wanted);
}

} // namespace

class LookAlikeTest : public QObject {
    Q_OBJECT

    TensorPtr like(const SparseTensor& original, const Shape& shape, Settings settings = {}, std::uint64_t seed = 1)
    {
        settings["file"] =
            m_scratch.write(QString("%1.sketch").arg(++m_files), sketchToText(sketchOf(original, {})).c_str())
                .toStdString();
        return generateTensor({"like", shape, seed, settings}).tensor;
    }

private slots:
    void itKeepsWhatKernelsAndEyesSee_data()
    {
        QTest::addColumn<TensorPtr>("original");
        QTest::newRow("trees") << generated("minmax", {40, 40, 40}, {{"run_fill", "0.5"}});
        QTest::newRow("graph of order 4")
            << generated("kronecker", {200, 64, 500, 9}, {{"draws", "6000"}, {"values", "normal"}});
        QTest::newRow("mostly full") << generated("power-law", {16, 24, 20},
                                                  {{"draws", "30000"}, {"exponent", "0.7"}, {"values", "uniform"}});
        QTest::newRow("wide") << generated("power-law", {300, kMaxModeSize}, {{"draws", "5000"}, {"exponent", "1.1"}});
        QTest::newRow("square") << generated("kronecker", {1024, 1024}, {{"draws", "8000"}, {"values", "range"}});
    }

    void itKeepsWhatKernelsAndEyesSee()
    {
        QFETCH(const TensorPtr, original);
        const TensorPtr made = like(*original, original->shape());
        QCOMPARE(made->nnz(), original->nnz());
        QCOMPARE(made->info().kind, original->info().kind);
        QVERIFY(isWithinATenth(summarize(made->entries()).max, summarize(original->entries()).max));
        for (unsigned subset = 1; subset < 1U << original->order(); ++subset) {
            std::vector<std::size_t> modes = modesBut(*original);
            std::erase_if(modes, [subset](std::size_t mode) { return ((subset >> mode) & 1U) == 0; });
            QVERIFY(isWithinATenth(static_cast<double>(tallyByIndices(*made, modes).groups()),
                                   static_cast<double>(tallyByIndices(*original, modes).groups())));
            QVERIFY(modes.size() != 2 || movedOnGrid(*made, *original, modes[0], modes[1]) < 0.1);
        }
        const Statistics got = statisticsOf(*made, summarize(made->entries()));
        const Statistics wanted = statisticsOf(*original, summarize(original->entries()));
        for (std::size_t mode = 0; mode < original->order(); ++mode) {
            QVERIFY(isWithinATenth(got.modes[mode].slices.cv, wanted.modes[mode].slices.cv));
        }
        QVERIFY(show(*like(*original, original->shape(), {}, 2)) != show(*made));
    }

    void aMatrixKeepsItsSymmetryDiagonalAndBand()
    {
        const QString other = m_scratch.path("other.tns");
        const TensorPtr half =
            generated("banded", {500, 500}, {{"lower", "0"}, {"upper", "30"}, {"fill", "0.2"}, {"values", "uniform"}});
        writeTensor(*applyStep(*half, "transpose 1 2"), other.toStdString());
        const TensorPtr original = applyStep(*half, "zip " + other.toStdString() + " 'a + b'");
        for (const std::uint64_t side : {500U, 125U, 5000U}) {
            const TensorPtr made = like(*original, {side, side});
            const SquareStatistics square = squareStatisticsOf(*made, 0, 1);
            QCOMPARE(square.valueSymmetry, 1);
            QVERIFY(isWithinATenth(static_cast<double>(square.lowerBandwidth), 0.06 * static_cast<double>(side)));
            QVERIFY(isWithinATenth(square.diagonalFill, squareStatisticsOf(*original, 0, 1).diagonalFill));
            QVERIFY(movedOnGrid(*made, *original, 0, 1) < 0.1);
        }
    }

    void anySizeGetsTheCountThatIsAsked()
    {
        const TensorPtr cube = generated("minmax", {40, 40, 40}, {});
        for (const auto& [shape, count] :
             {std::pair{Shape{400, 400, 400}, 20'000U}, {{10, 10, 10}, 1000U}, {{3, 1, 900}, 7U}, {{40, 40, 40}, 0U}}) {
            QCOMPARE(like(*cube, shape, {{"nnz", std::to_string(count)}})->nnz(), count);
        }
        QVERIFY(movedOnGrid(*like(*cube, {400, 400, 400}), *cube, 0, 2) < 0.1);
        const TensorPtr square = generated("kronecker", {64, 64}, {{"draws", "500"}});
        QCOMPARE(like(*square, {9, 9}, {{"nnz", "81"}})->nnz(), 81U);
        QCOMPARE(like(*square, {30, 200}, {{"nnz", "700"}})->nnz(), 700U);
        VERIFY_CONTAINS(errorOf([&] { like(*cube, {4, 4}); }), "needs 3 modes");
    }

    void aSketchStaysSmall()
    {
        const TensorPtr scattered =
            generated("uniform", Shape(std::vector<std::uint64_t>(9, 1000)), {{"nnz", "30000"}, {"values", "normal"}});
        QVERIFY(sketchToText(sketchOf(*scattered, {})).size() <= kMostSketchBytes);
    }

    void aDamagedSketchIsRefused()
    {
        const std::string text = sketchToText(sketchOf(*generated("kronecker", {32, 32}, {{"draws", "100"}}), {}));
        QCOMPARE(sketchToText(sketchFromText(text)), text);
        for (std::size_t place = 0; place + 32 < text.size(); place += 7) {
            std::string changed = text;
            changed[place] = static_cast<char>(changed[place] ^ 1);
            QVERIFY_THROWS_EXCEPTION(InputError, sketchFromText(text.substr(0, place)));
            // A last digit may be too fine to change a number.
            QVERIFY(!errorOf([&] { sketchFromText(changed); }).isEmpty() ||
                    sketchToText(sketchFromText(changed)) == text);
        }
        VERIFY_CONTAINS(errorOf([] { sketchFromText("{\"tenscope_sketch\": 2}"); }), "version");
    }

    void expectedEntriesAreRight()
    {
        const std::vector<GeneratorSource> sources{{"power-law", {360, 365}, 1, {{"draws", "300000"}}},
                                                   {"power-law", {50, 9, 4000}, 1, {{"exponent", "2"}}},
                                                   {"kronecker", {100, 300}, 1, {{"draws", "50000"}}},
                                                   {"kronecker", {64, 9, 700}},
                                                   {"minmax", {64, 64, 64}},
                                                   {"minmax", {20, 20, 43}, 1, {{"spread", "0"}}},
                                                   {"blocks", {100, 70}, 1, {{"layout", "diagonal"}}}};
        for (GeneratorSource source : sources) {
            const int seeds = source.name == "minmax" ? 60 : 3;
            double mean = 0;
            for (source.seed = 0; source.seed < static_cast<std::uint64_t>(seeds); ++source.seed) {
                mean += static_cast<double>(generateTensor(source).tensor->nnz()) / seeds;
            }
            QVERIFY2(
                std::abs((expectedEntries(source) / mean) - 1) < 0.05,
                qPrintable(QString("%1: %2 for %3").arg(source.name.c_str()).arg(expectedEntries(source)).arg(mean)));
        }
    }

    void samplingAndCoarsening()
    {
        const TensorPtr full = generated("banded", {60, 60}, {{"lower", "60"}, {"upper", "60"}});
        QVERIFY(isWithinATenth(static_cast<double>(applyStep(*full, "sample 0.25")->nnz()), 900));
        QVERIFY(show(*applyStep(*full, "sample 0.25 2")) != show(*applyStep(*full, "sample 0.25")));
        QCOMPARE(show(*applyStep(*applyStep(*full, "coarsen 1 25"), "coarsen 2 60")),
                 "3x1: (1, 1)=1500 (2, 1)=1500 (3, 1)=600");
    }

    void withFewerEntriesTheDiagonalKeepsItsShare()
    {
        const TensorPtr original = generated("banded", {1600, 1600}, {{"lower", "1"}, {"upper", "1"}});
        const auto onDiagonal = [](const SparseTensor& matrix) {
            return std::transform_reduce(matrix.indices(0).begin(), matrix.indices(0).end(), matrix.indices(1).begin(),
                                         0.0, std::plus(), std::equal_to()) /
                   static_cast<double>(matrix.nnz());
        };
        const TensorPtr thin = like(*original, original->shape(), {{"nnz", "1500"}});
        QCOMPARE(thin->nnz(), 1500U);
        QVERIFY(isWithinATenth(onDiagonal(*thin), onDiagonal(*original)));
    }

private:
    Scratch m_scratch;
    int m_files = 0;
};

TENSCOPE_TEST(LookAlikeTest);

} // namespace tenscope::test

#include "LookAlikeTest.moc"

#include "core/base/Threads.h"
#include "core/render/RareMarks.h"
#include "core/render/Readout.h"
#include "core/render/layouts/Pairs.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <opencv2/core.hpp>

#include <set>

namespace tenscope::test {
namespace {

FramePtr frameOf(const LoadedTensor& loaded, PixelSize size, const View& view = {})
{
    const Plane plane = resolvePlane(*loaded.tensor, view);
    return std::make_shared<Frame>(
        renderFrame({loaded.tensor, loaded.summary, plane, plane.visible(view.viewport), view.colors, size}));
}

Color colorAt(const Frame& frame, int x, int y)
{
    return frame.palette[frame.shades.at<std::uint8_t>(y, x)];
}

LoadedTensor fullMatrix(Index rows, Index columns, const std::function<double(Index, Index)>& value)
{
    TensorBuilder builder({});
    builder.begin({.order = 2});
    const EntrySpace space = builder.lend(std::size_t{rows} * columns);
    for (Index i = 0; i < space.size; ++i) {
        space.indices[0][i] = i / columns;
        space.indices[1][i] = i % columns;
        space.values[i] = value(i / columns, i % columns);
    }
    builder.accept(space.size);
    const TensorPtr tensor = builder.finish({.info = {{rows, columns}}}).tensor;
    return {tensor, {}, summarize(tensor->entries())};
}

} // namespace

/// The rules in docs/pictures.md.
class PictureRulesTest : public QObject {
    Q_OBJECT

private slots:
    void oneEntryInAHugeMatrixIsVisible()
    {
        for (const std::uint64_t size : {std::uint64_t{1'000'000'000}, (std::uint64_t{1} << 30U) + 1, kMaxModeSize}) {
            for (const std::uint64_t place : {std::uint64_t{0}, size / 3, size - 1}) {
                const auto index = static_cast<Index>(place);
                QCOMPARE(cv::countNonZero(frameOf(loadedOf({size, size}, {{{index, index}}}), {1024, 768})->shades), 9);
            }
        }
    }

    void aTextureOfLoneBinsDoesNotGrow()
    {
        const LoadedTensor scatter = loadedOf({400, 400}, randomEntries({400, 400}, 4000, 1));
        QCOMPARE(cv::countNonZero(frameOf(scatter, {400, 400})->shades), scatter.tensor->nnz());
    }

    void eachPairHasItsOwnViewport()
    {
        const LoadedTensor loaded = loadedOf({5, 7, 3}, {{{1, 2, 0}}});
        const Plane plane = resolvePlane(*loaded.tensor, {});
        const Pairs pairs({loaded.tensor, loaded.summary, plane, plane.visible({}), {}, {90, 90}}, {}, {});
        QCOMPARE(pairs.panels.front().viewport, Viewport::whole({0, 5}, {0, 7}));
        QCOMPARE(pairs.panels.back().viewport, Viewport::whole({0, 7}, {0, 3}));
    }

    void everyBinHasAPixel()
    {
        std::mt19937_64 random(1);
        for (int round = 0; round < 3000; ++round) {
            const IndexRange bounds{random() % 50, 50 + (random() % 3000)};
            const double begin = static_cast<double>(random() % 30000) / 10;
            const Interval visible =
                Interval{begin, begin + 0.5 + (static_cast<double>(random() % 30000) / 10)}.within(bounds);
            const auto pixels = static_cast<int>(1 + (random() % 400));
            const BinAxis axis(visible, bounds, pixels, 1);
            QVERIFY(axis.covered().contains(static_cast<std::uint64_t>(visible.begin + 0.01)));
            QVERIFY(axis.covered().contains(static_cast<std::uint64_t>(visible.end - 0.01)));
            QCOMPARE(axis.edge(axis.count()), pixels);
            for (std::size_t bin = 0; bin < axis.count(); ++bin) {
                QVERIFY(axis.edge(bin) < axis.edge(bin + 1));
            }
        }
    }

    void binsAreTheSmallestPowerOfTwo()
    {
        const auto shift = [](std::uint64_t size, int binPixels) {
            return BinAxis(Interval::of({0, size}), {0, size}, 1024, binPixels).shift();
        };
        QCOMPARE(shift(1024, 1), 0);
        QCOMPARE(shift(1025, 1), 1);
        QCOMPARE(shift(4096, 1), 2);
        QCOMPARE(shift(1024, 4), 2);
    }

    void everyColorStandsOutFromTheBackground()
    {
        for (const ColorMap& map : colorMaps()) {
            for (const Background background : {Background::Light, Background::Dark}) {
                for (const bool isSigned : {false, true}) {
                    const Palette palette = makePalette(
                        map.name, background, {isSigned ? PaletteUse::Signs::Both : PaletteUse::Signs::Positive});
                    const std::set<Color> negative(&palette[shade::kNegative], &palette[shade::kPositive]);
                    std::set<Color> colors(&palette[shade::kPositive], palette.end());
                    for (const Color color : {palette[shade::kZero], palette[shade::kNonFinite]}) {
                        QVERIFY(colors.insert(color).second);
                    }
                    QVERIFY(!isSigned ||
                            std::ranges::none_of(negative, [&](Color color) { return colors.contains(color); }));
                    colors.insert(negative.begin(), negative.end());
                    QVERIFY2(
                        map.isAlwaysWhole ||
                            std::ranges::all_of(
                                colors, [&](Color color) { return contrast(color, palette[shade::kAbsent]) >= 3; }),
                        std::string(map.name).data());
                }
            }
        }
    }

    void uniformDataIsOneFlatColor()
    {
        const FramePtr frame = frameOf(fullMatrix(1501, 1501, [](Index, Index) { return 2; }), {1024, 1024});
        QCOMPARE(frame->grid.quantity().show, Show::Density);
        QCOMPARE(cv::countNonZero(frame->shades != frame->shades.at<std::uint8_t>(0, 0)), 0);
        QVERIFY(colorAt(*frame, 0, 0) != backgroundColor(Background::Light));
    }

    void evenSumsGetNoBorder()
    {
        const FramePtr frame = frameOf(
            fullMatrix(1001, 1001, [](Index row, Index column) { return row + column == 7 ? 1.001 : 1; }), {512, 512});
        QCOMPARE(frame->grid.quantity().label(), "sum of values");
        QCOMPARE(cv::countNonZero(frame->shades != frame->shades.at<std::uint8_t>(0, 0)), 0);
        VERIFY_CONTAINS(describeBin(*frame, {500, 499}).data(), "sum of values 2");
    }

    void fiveKindsOfCellHaveFiveColors()
    {
        const LoadedTensor loaded =
            loadedOf({1, 6}, {{{0, 1}, 0}, {{0, 2}, -1e-300}, {{0, 3}, 1e-300}, {{0, 4}, NAN}, {{0, 5}, 1e300}});
        for (const Scale scale : {Scale::Auto, Scale::Linear, Scale::Log}) {
            for (const auto range : {std::optional<ValueRange>(), std::optional(ValueRange{1, 2})}) {
                const FramePtr frame =
                    frameOf(loaded, {60, 10}, {.colors = {.show = Show::Value, .scale = scale, .range = range}});
                std::set<Color> colors;
                for (int cell = 0; cell < 6; ++cell) {
                    colors.insert(colorAt(*frame, (10 * cell) + 5, 5));
                }
                QCOMPARE(colors.size(), 6U);
            }
        }
    }

    void hotBinsDoNotWashOutTheRest()
    {
        const auto value = [](Index row, Index column) { return row == 0 && column < 3 ? 1e9 : 1.0 + column; };
        const FramePtr frame = frameOf(fullMatrix(40, 40, value), {400, 400});
        QVERIFY(!frame->scale.logarithmic);
        const ColorScale::Arm arm = frame->scale.positive.value_or(ColorScale::Arm());
        QCOMPARE(std::tuple(arm.low, arm.high, arm.clampedHigh), std::tuple(1.0, 40.0, true));
        QVERIFY(frameOf(fullMatrix(40, 40, [](Index, Index column) { return std::exp2(column); }), {400, 400})
                    ->scale.logarithmic);
    }

    void rowOneIsAtTheTopAndCellsAreSquare()
    {
        const FramePtr frame = frameOf(loadedOf({2, 3}, {{{0, 2}}}), {30, 20});
        QCOMPARE(cv::countNonZero(frame->shades), 100);
        QCOMPARE(cv::countNonZero(frame->shades(cv::Rect(20, 0, 10, 10))), 100);
        QCOMPARE(Viewport::whole({0, 100}, {0, 75}).sizeWithin({800, 600}), (PixelSize{450, 600}));
        QCOMPARE(Viewport::whole({0, 7}, {0, 24}).sizeWithin({800, 600}), (PixelSize{800, 600}));
        QCOMPARE(Viewport::whole({0, 23'000'000}, {0, 166}).sizeWithin({800, 600}), (PixelSize{800, 600}));
    }

    void zoomingReachesSingleCells()
    {
        const LoadedTensor loaded = loadedOf({1'000'000, 1'000'000}, {{{500'000, 7}, 3.5}, {{500'001, 8}, 0}});
        const FramePtr whole = frameOf(loaded, {1000, 1000});
        QCOMPARE(describeBin(*whole, {488, 0}),
                 "(499713:500736, 1:1024) 2 entries in 1,048,576 cells · density 1.91e-6");
        const FramePtr near = frameOf(loaded, {200, 200}, {.viewport = Viewport{{500'000, 500'002}, {7, 9}}});
        QCOMPARE(describeBin(*near, binAtPixel(*near, 50, 50)), "(500001, 8) = 3.5");
        QCOMPARE(describeBin(*near, binAtPixel(*near, 150, 50)), "(500001, 9) absent");
        QCOMPARE(describeBin(*near, binAtPixel(*near, 150, 150)), "(500002, 9) = 0, a stored zero");
        QCOMPARE(binLabel(*near, {0, 0}, 5), "3.5");
        QCOMPARE(binLabel(*near, {0, 0}, 1), "~4");
    }

    void threadsDoNotChangeABit()
    {
        const LoadedTensor loaded =
            fullMatrix(1700, 1300, [](Index row, Index column) { return std::sin((row * 1e3) + column); });
        std::set<std::vector<double>> results;
        for (const int threads : {1, 2, 5}) {
            withThreads(threads, [&] {
                const FramePtr frame = frameOf(loaded, {3, 40}, {.rowMode = 1, .columnMode = 0});
                std::vector<double> sums{summarize(loaded.tensor->entries()).sum};
                for (std::size_t row = 0; row < frame->grid.rows().count(); ++row) {
                    sums.push_back(frame->grid.number(row, 0));
                }
                QCOMPARE(frame->grid.quantity().reduce, Reduce::Sum);
                results.insert(sums);
            });
        }
        QCOMPARE(results.size(), 1U);
    }

    void binsAgreeWithBruteForce()
    {
        const Shape shape{90, 7, 70};
        const LoadedTensor loaded = loadedOf(shape, randomEntries(shape, 9000, 5));
        View view{2, 0, parseChoices("11:85,2:4,:"), Viewport{{3.5, 66}, {20, 70}}};
        for (const auto& [name, reduce] : kReductions) {
            view.colors = {.show = reduce == Reduce::Auto ? Show::Density : Show::Value, .reduce = reduce};
            const FramePtr frame = frameOf(loaded, {9, 20}, view);
            for (std::size_t row = 0; row < frame->grid.rows().count(); ++row) {
                for (std::size_t column = 0; column < frame->grid.columns().count(); ++column) {
                    QCOMPARE(frame->grid.number(row, column),
                             bruteForce(*loaded.tensor, frame->grid.cellsOf(row, column), reduce));
                }
            }
            QCOMPARE(frame->grid.covered(), (Selection{{16, 72}, {1, 4}, {0, 68}}));
        }
    }

    void aNonFiniteEntryMarksItsBin()
    {
        for (const auto& [name, reduce] : kReductions) {
            const FramePtr frame = frameOf(loadedOf({1, 3}, {{{0, 0}, 1}, {{0, 1}, -INFINITY}, {{0, 2}, 2}}), {1, 1},
                                           {.colors = {.show = Show::Value, .reduce = reduce}});
            QCOMPARE(frame->shades.at<std::uint8_t>(0, 0), shade::kNonFinite);
        }
    }

    void defaultsFollowTheData()
    {
        const auto label = [](const LoadedTensor& loaded, const View& view = {}) {
            return frameOf(loaded, {50, 50}, view)->grid.quantity().label();
        };
        const LoadedTensor sparse = loadedOf({9, 9, 9}, randomEntries({9, 9, 9}, 20, 1));
        QCOMPARE(label(sparse), "density");
        QCOMPARE(label(sparse, {.choices = parseChoices(":,:,fullest")}), "value");
        QCOMPARE(label(loadedOf({9, 9, 9}, randomEntries({9, 9, 9}, 500, 1))), "sum of values");
        QCOMPARE(label(loadedOf({51, 9}, {{{0, 0}}})), "density");
    }

    void aFilledPictureUsesTheWholeMapInBothThemes()
    {
        const LoadedTensor loaded =
            fullMatrix(10, 10, [](Index row, Index column) { return 500 + (10 * row) + column; });
        const Plane plane = resolvePlane(*loaded.tensor, {});
        for (const Background background : {Background::Light, Background::Dark}) {
            const Frame frame =
                renderFrame({loaded.tensor, loaded.summary, plane, plane.visible({}), {}, {10, 10}, background});
            QCOMPARE(colorAt(frame, 0, 0), 0xff440154);
            QCOMPARE(colorAt(frame, 9, 9), 0xfffde725);
        }
    }

    void absentCellsAndMarksStayApartFromAWholeMap()
    {
        using enum PaletteUse::Signs;
        for (const ColorMap& map : colorMaps()) {
            for (const Background background : {Background::Light, Background::Dark}) {
                for (const PaletteUse use :
                     {PaletteUse{Positive, true}, {Both, true}, {Both, false}, {Positive, false}}) {
                    const Palette palette = makePalette(map.name, background, use);
                    for (const std::uint8_t mark : {shade::kAbsent, shade::kZero, shade::kNonFinite}) {
                        for (int other = mark + 1; other < 256; ++other) {
                            QVERIFY2(
                                other == shade::kPaper || distanceBetween(palette[mark], palette[other]) >= 30,
                                qPrintable(
                                    QString("%1: %2 and %3").arg(QString::fromUtf8(map.name)).arg(mark).arg(other)));
                        }
                    }
                }
            }
        }
    }

    void signedValuesHaveAPaleMiddleOnlyByName()
    {
        const auto middleOf = [](const char* map) {
            return makePalette(map, Background::Light, {PaletteUse::Signs::Both, true})[shade::kPositive];
        };
        QVERIFY(contrast(middleOf("auto"), 0xffffffff) > 3);
        QVERIFY(contrast(middleOf("rdbu"), 0xffffffff) < 1.2);
    }

    void normalValuesGetALinearScale()
    {
        std::mt19937 random(1);
        std::normal_distribution normal;
        QVERIFY(!frameOf(fullMatrix(200, 200, [&](Index, Index) { return normal(random); }), {200, 200})
                     ->scale.logarithmic);
        QVERIFY(frameOf(fullMatrix(200, 200, [&](Index, Index) { return std::exp(2 * normal(random)); }), {200, 200})
                    ->scale.logarithmic);
    }

    void binsThatChanceLeavesEmptyAreNotCircled()
    {
        // The last bins are narrow, and some of them are empty.
        std::vector<Entry> entries = randomEntries({1609, 1609}, 400000, 3);
        const auto spots = [&] { return rareSpotsOf(*frameOf(loadedOf({1609, 1609}, entries), {210, 210})).size(); };
        QCOMPARE(spots(), 0U);
        entries = randomEntries({1609, 1609}, 1200000, 3);
        std::erase_if(
            entries, [](const Entry& entry) { return entry.coordinate[0] / 16 == 9 && entry.coordinate[1] / 16 == 9; });
        QCOMPARE(spots(), 1U);
    }

    void rareMarksAreFoundAtAnyZoom()
    {
        const LoadedTensor loaded = fullMatrix(600, 600, [](Index row, Index column) {
            return (row == 0 && column == 599) || (row == 300 && column == 2) ? NAN : 1.0 + column;
        });
        const FramePtr whole = frameOf(loaded, {200, 200});
        QCOMPARE(rareSpotsOf(*whole).size(), 2U);
        QCOMPARE(rareSpotsOf(*frameOf(loaded, {200, 200}, {.viewport = Viewport{{298, 303}, {0, 5}}})).at(0).pixels,
                 cv::Rect(80, 80, 40, 40));
        const auto next = [&](const Selection& from, Direction direction) {
            return nextRareMark(*whole, RareKind::NonFinite, from, direction).value_or(Selection());
        };
        const Selection first{{0, 1}, {599, 600}};
        const Selection second{{300, 301}, {2, 3}};
        QCOMPARE(next({}, Direction::Forward), first);
        QCOMPARE(next(first, Direction::Forward), second);
        QCOMPARE(next(second, Direction::Forward), first);
        QCOMPARE(next(first, Direction::Backward), second);
        QVERIFY(!nextRareMark(*whole, RareKind::Absent, {}, Direction::Forward));
        QCOMPARE(nextRareMark(*frameOf(loadedOf({2, 2}, {{{0, 0}}, {{0, 1}}, {{1, 1}}}), {9, 9}), RareKind::Absent, {},
                              Direction::Forward),
                 (Selection{{1, 2}, {0, 1}}));
    }

private:
    /// Auto stands for density.
    static double bruteForce(const SparseTensor& tensor, const Selection& cells, Reduce reduce)
    {
        std::vector<double> values;
        const EntryBatch entries = tensor.candidates(cells);
        for (std::size_t i = 0; i < entries.size; ++i) {
            if (cells[1].contains(entries.indices[1][i]) && cells[2].contains(entries.indices[2][i])) {
                values.push_back(entries.values[i]);
            }
        }
        const double sum = std::accumulate(values.begin(), values.end(), 0.0);
        switch (reduce) {
        case Reduce::Sum: return sum;
        case Reduce::Mean: return sum / static_cast<double>(values.size());
        case Reduce::Min: return std::ranges::min(values);
        case Reduce::Max: return std::ranges::max(values);
        case Reduce::AbsMax: return std::ranges::max(values, {}, [](double value) { return std::abs(value); });
        default:
            return static_cast<double>(values.size()) /
                   static_cast<double>(cells[0].size() * cells[1].size() * cells[2].size());
        }
    }
};

TENSCOPE_TEST(PictureRulesTest);

} // namespace tenscope::test

#include "PictureRulesTest.moc"

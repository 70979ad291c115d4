#include "core/analysis/Compared.h"
#include "core/ops/Steps.h"
#include "core/render/Frame.h"
#include "core/render/RareMarks.h"
#include "tests/support/Properties.h"
#include "tests/support/Reference.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <numbers>

namespace tenscope::test {
namespace {

/// In linear RGB, after Viénot, Brettel and Mollon's projections for a reader who lacks red or green cones.
std::array<double, 3> asSeenBy(std::string_view reader, Color color)
{
    const auto linear = [color](unsigned shift) { return std::pow(((color >> shift) & 255U) / 255.0, 2.2); };
    const double red = linear(16);
    const double green = linear(8);
    if (reader == "normal") {
        return {red, green, linear(0)};
    }
    const double share = reader == "protan" ? 0.1124 : 0.2928;
    const double mixed = std::lerp(green, red, share);
    return {mixed, mixed, linear(0) + ((reader == "protan" ? 0.004 : -0.0223) * (red - green))};
}

double distanceFor(std::string_view reader, Color a, Color b)
{
    const auto gap = [&](std::size_t channel) {
        const auto encoded = [&](Color color) {
            return std::pow(std::max(asSeenBy(reader, color)[channel], 0.0), 1 / 2.2);
        };
        return encoded(a) - encoded(b);
    };
    return 255 * std::hypot(gap(0), gap(1), gap(2));
}

Reference::Value kindOfDifference(Reference::Value a, Reference::Value b)
{
    if (a.value_or(0) == b.value_or(0)) {
        return a || b ? Reference::Value(0) : std::nullopt;
    }
    return a && b ? differs::kChanged : (a ? differs::kOnlyA : differs::kOnlyB);
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void kindsAndErrorsAgreeWithADenseReference()
    {
        QVERIFY(holds([] {
            const TensorPtr a = anyTensor({.oddValues = false});
            std::vector<Entry> entries = randomEntries(a->shape(), pick(0, 20), pick(0, 1000));
            std::ranges::for_each(entries, [](Entry& entry) { entry.value = pick(-1, 3); });
            const TensorPtr b = build(a->shape(), entries).tensor;
            const Reference first = Reference::of(*a);
            const Reference second = Reference::of(*b);

            const auto kindAt = [&](const Reference::Place& cell) {
                return kindOfDifference(first.at(cell), second.at(cell));
            };
            requireSame(Reference::of(*differenceTensor(*a, *b, {})).shown(),
                        Reference::of(first.sizes, 0, kindAt).shown());
            const auto errorAt = [&](const Reference::Place& cell) {
                return kindAt(cell) ? Reference::Value(first.worth(cell) - second.worth(cell)) : std::nullopt;
            };
            requireSame(Reference::of(*differenceTensor(*a, *b, {CompareOptions::Show::Error})).shown(),
                        Reference::of(first.sizes, 0, errorAt).shown());
        }));
    }

    void theWalkThroughDifferencesGoesRound()
    {
        const TensorPtr a = readText("1 1 2\n1 3 4\n2 2 6\n3 1 1\n").tensor;
        const TensorPtr b = readText("1 1 2\n1 3 5\n2 2 6\n3 3 1\n").tensor;
        QCOMPARE(show(*differenceTensor(*a, *b, {CompareOptions::Show::RelativeError})),
                 "3x3: (1, 1)=0 (1, 3)=-0.2 (2, 2)=0 (3, 1)=inf (3, 3)=-1");

        const TensorPtr kinds = differenceTensor(*a, *b, {});
        using Cell = std::vector<Index>;
        const auto nextDifference = [](const TensorPtr& differences, const Cell& from, Direction direction) {
            const Plane plane = resolvePlane(*differences, {});
            const Frame frame = renderFrame({differences, {}, plane, plane.visible({}), {}, {9, 9}});
            const auto cells = nextRareMark(frame, RareKind::Difference, cellsAt(from), direction);
            return cells ? std::optional(cornerOf(*cells)) : std::nullopt;
        };
        QCOMPARE(nextDifference(kinds, {}, Direction::Forward), (Cell{0, 2}));
        QCOMPARE(nextDifference(kinds, Cell{0, 2}, Direction::Forward), (Cell{2, 0}));
        QCOMPARE(nextDifference(kinds, Cell{2, 2}, Direction::Forward), (Cell{0, 2}));
        QCOMPARE(nextDifference(kinds, Cell{0, 2}, Direction::Backward), (Cell{2, 2}));
        QVERIFY(!nextDifference(differenceTensor(*a, *a, {}), {}, Direction::Forward));
    }

    void colorBlindReadersTellTheKindsApart()
    {
        for (const Background background : {Background::Light, Background::Dark}) {
            const Palette palette = kindsPalette(background);
            std::vector colors{palette[shade::kAbsent], palette[shade::kZero]};
            std::copy_n(palette.begin() + shade::kFirstKind, shade::kKindNames.size(), std::back_inserter(colors));
            for (std::size_t k = 2; k < colors.size(); ++k) {
                // The last is for rounding, which is meant to be quiet.
                QVERIFY(contrast(colors[k], colors[0]) >= (k + 1 < colors.size() ? 3 : 2));
                for (const char* reader : {"normal", "protan", "deutan"}) {
                    const auto distanceTo = [&](Color other) { return distanceFor(reader, colors[k], other); };
                    const double least = distanceTo(std::ranges::min(std::span(colors).first(k), {}, distanceTo));
                    QVERIFY2(least > 50, qPrintable(QString("%1, color %2: %3").arg(reader).arg(k).arg(least)));
                }
            }
        }
    }

    void indicesThatOnlyTheLargerTensorHasComeFromNowhere()
    {
        const TensorPtr small = readText("1 1 1\n2 3 2\n3 2 3\n").tensor;
        const TensorPtr large = readText("3 200 1\n").tensor;
        for (const char* step : {"reorder random", "reorder rcm", "reorder components"}) {
            const TensorPtr reordered = applyStep(*small, step);
            const std::vector<ModeInfo> modes = differenceTensor(*reordered, *large, {})->info().modes;
            QVERIFY(modes[0].origins);
            QVERIFY(!modes[1].origins && !modes[1].groups);
            for (Index index = 0; index < 200; ++index) {
                QCOMPARE(reordered->info().modes[1].originOf(index).size(), index < 3 ? 1U : 0U);
            }
        }
        QVERIFY(applyStep(*small, "fibers")->info().modes[0].originOf(3).empty());
    }
};

TENSCOPE_TEST(ComparisonTest);

} // namespace tenscope::test

#include "ComparisonTest.moc"

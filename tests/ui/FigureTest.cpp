#include "core/io/TensorFile.h"
#include "core/render/view/ViewEdits.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "ui/canvas/Navigation.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/parts/DateAxis.h"
#include "ui/figure/parts/Ticks.h"
#include "ui/figure/scenes/SingleScene.h"

#include <QPainter>

namespace tenscope::test {

using ui::FigureLayout;
using ui::Navigation;

class FigureTest : public QObject {
    Q_OBJECT

private slots:
    void ticksAreRoundAsTheUserCounts()
    {
        QCOMPARE(ui::indexTicks({0, 30}, 4), (std::vector<std::uint64_t>{0, 4, 9, 14, 19, 24, 29}));
        QCOMPARE(ui::indexTicks({10.7, 13.2}, 0.3), (std::vector<std::uint64_t>{11, 12}));
        QCOMPARE(ui::indexTicks({0, 1}, 50), (std::vector<std::uint64_t>{0}));
        QCOMPARE(ui::armTicks({.logarithmic = true}, {2, 5e4}, 0.1, false),
                 (std::vector<double>{10, 100, 1000, 10000}));
        QCOMPARE(ui::armTicks({}, {7421, 99420}, 0.1, false), (std::vector<double>{2e4, 4e4, 6e4, 8e4}));
    }

    void aScaleOfDensitiesHasOneUnit()
    {
        const Quantity density;
        QCOMPARE(density.formatOnScale(0.05, 0.001, 3), "5 %");
        QCOMPARE(density.formatOnScale(0.05, 0, 3), "5 %");
        QCOMPARE(density.formatOnScale(0.05, 1e-6, 3), "0.05");
    }

    void zoomingKeepsThePointUnderThePointer()
    {
        const Plane plane = planeOf({5000, 8000});
        FigureLayout layout = layoutOf(plane, {});
        const QPointF anchor = layout.plot.center() + QPointF(90, -40);
        const QPointF point = layout.toPlane(anchor);
        for (int turn = 0; turn < 30; ++turn) {
            layout = layoutOf(plane, Navigation(layout, plane).zoomed(anchor, 2, 2));
            QVERIFY((layout.toSurface(point) - anchor).manhattanLength() < 3);
        }
        QVERIFY(qAbs((layout.plot.width() / layout.viewport.columns.length()) - 120) < 1);
        QVERIFY(qAbs((layout.plot.height() / layout.viewport.rows.length()) - 120) < 1);
        QCOMPARE(Navigation(layout, plane).zoomed(anchor, 1e-6, 1e-6), std::nullopt);
    }

    void panningStopsAtTheEdge()
    {
        const Plane plane = planeOf({5000, 8000});
        const FigureLayout whole = layoutOf(plane, {});
        const FigureLayout near = layoutOf(plane, Navigation(whole, plane).zoomed(whole.plot.center(), 8, 8));
        const Viewport moved = plane.visible(Navigation(near, plane).panned({1e6, -1e6}));
        QCOMPARE(moved.columns.begin, 0.0);
        QCOMPARE(moved.rows.end, 5000.0);
        QVERIFY(qAbs(moved.rows.length() - near.viewport.rows.length()) < 1);
    }

    void oneAxisZoomsAlone()
    {
        const Plane plane = planeOf({23'000'000, 166});
        const FigureLayout whole = layoutOf(plane, {});
        const Viewport zoomed = plane.visible(Navigation(whole, plane).zoomed(whole.plot.center(), 1, 4));
        QCOMPARE(zoomed.columns.length(), 166.0);
        QCOMPARE(zoomed.rows.length(), 23e6 / 4);
    }

    /// Whatever the scale of text and margins, the plot holds exactly the frame's pixels.
    void theFigureLosesNoEntry()
    {
        const LoadedTensor loaded =
            loadedOf({1'000'000, 1'000'000}, {{{0, 0}}, {{999'999, 999'999}}, {{400'000, 999'999}}});
        const Color color = makePalette("auto", Background::Light, {.isUniform = true}).back();
        for (const PixelSize size : {PixelSize{1024, 768}, {333, 251}, {1777, 1301}}) {
            const Recipe recipe{
                {TensorFileSource{"a"}}, {.colors = {.show = Show::Pattern}}, {.title = "", .size = size}};
            const ui::Picture figure = ui::pictureOf(recipe, loaded);
            const QImage picture = figure.image();
            QCOMPARE(picture.size(), QSize(size.width, size.height));
            const double ratio = figure.surface.pixelRatio;
            const FigureLayout& layout = dynamic_cast<const ui::SingleScene&>(*figure.scene).layout();
            const QImage plot =
                picture.copy(QRectF(layout.plot.topLeft() * ratio, layout.plot.size() * ratio).toRect());
            const auto* pixels = reinterpret_cast<const Color*>(plot.constBits());
            QCOMPARE(std::count(pixels, pixels + (plot.sizeInBytes() / 4), color), 27);
        }
    }

    /// The canvas paints over its last picture, with no paper under the plot, at any place in its window.
    void aFigureHidesAllThatWasThere()
    {
        const LoadedTensor loaded = loadedOf({30, 50}, {{{0, 0}}, {{17, 20}}, {{29, 49}}});
        constexpr QRgb kOld = 0xff12ff34;
        for (const qreal ratio : {1.0, 1.25, 1.5, 2.0}) {
            const ui::Surface surface{{800, 600}, ratio};
            const ui::ScenePtr scene = ui::sceneFor({surface, loaded, planeOf({30, 50}), {}}, {});
            for (const int offset : {0, 1, 2}) {
                QImage window((surface.size * ratio).toSize(), QImage::Format_RGB32);
                window.setDevicePixelRatio(ratio);
                window.fill(kOld);
                QPainter painter(&window);
                painter.translate(offset, offset);
                scene->paint(painter, "title");
                painter.end();
                const QImage inner = window.copy(window.rect().adjusted(5, 5, 0, 0));
                const auto* pixels = reinterpret_cast<const QRgb*>(inner.constBits());
                QCOMPARE(std::count(pixels, pixels + (inner.sizeInBytes() / 4), kOld), 0);
            }
        }
    }

    void rolesAreTraded()
    {
        const View sliced = withRole({}, 4, 3, ModeRole::Slice);
        QVERIFY(sliced.choice(3).fullest);
        const View traded = withRole(sliced, 4, 3, ModeRole::Rows);
        QCOMPARE(roleOf(traded, 3), ModeRole::Rows);
        QCOMPARE(roleOf(traded, 0), ModeRole::Slice);
        QCOMPARE(roleOf(withRole(traded, 4, 1, ModeRole::Projected), 0), ModeRole::Columns);
        QCOMPARE(withRole({}, 2, 0, ModeRole::Slice), View());
        QCOMPARE(withRole({}, 2, 0, ModeRole::Columns).rowMode, 1U);
    }

    void datesGetCalendarTicks()
    {
        MemorySource table("who,day\na,2023-11-20\nb,2024-04-10\n");
        const ReadResult days = readTensor(table, {}, {});
        const auto axis = ui::DateAxis::of(days.tensor->info().modes[1], days.tensor->shape()[1]);
        const auto ticks = [&](Interval visible, double spacing) {
            QStringList texts;
            for (const ui::DateTick& tick : axis ? axis->ticks(visible, spacing) : std::vector<ui::DateTick>()) {
                texts << QString("%1=%2").arg(tick.index).arg(tick.text.c_str());
            }
            return texts.join(u'|') + (axis ? " " + axis->context(visible, spacing) : "").c_str();
        };
        QCOMPARE(ticks({0, 143}, 45), "42=Jan 2024|102=Mar 2024 ");
        QCOMPARE(ticks({40, 50}, 5), "42=Jan 1|49=Jan 8 2023 to 2024");
        QVERIFY(!ui::DateAxis::of(days.tensor->info().modes[0], 2));
    }

private:
    static Plane planeOf(const Shape& shape) { return {shape, 0, 1, selectAll(shape)}; }

    static FigureLayout layoutOf(const Plane& plane, const std::optional<Viewport>& viewport)
    {
        return {{{900, 600}, 1.5}, plane, plane.visible(viewport), {.profiles = true}};
    }
};

TENSCOPE_TEST(FigureTest);

} // namespace tenscope::test

#include "FigureTest.moc"

#include "ui/figure/parts/DevicePixels.h"

#include "tests/support/Registry.h"
#include "tests/window/WindowDriver.h"
#include "ui/figure/Surface.h"
#include "ui/figure/parts/Cells.h"

#include <QPainter>
#include <QRandomGenerator>
#include <QWidget>

namespace tenscope::test {
namespace {

using ui::DevicePixels;

/// Paper, and an image of many shades. A clip that cuts nothing leaves all the work to the painter.
class Swatch : public QWidget {
public:
    bool byPainter = false;
    bool wasDirect = false;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        if (byPainter) {
            painter.setClipRect(rect());
        }
        wasDirect = DevicePixels::of(painter).has_value();
        QImage image(90, 70, QImage::Format_Indexed8);
        for (int place = 0; place < image.width() * image.height(); ++place) {
            image.setColor(place % 251, qRgb(place % 251, 40, 200));
            image.setPixel(place % image.width(), place / image.width(), place % 251);
        }
        ui::Surface{size(), 1, Background::Dark}.fill(painter);
        ui::drawPixels(painter, {-8, 11, 90, 70}, image);
    }
};

} // namespace

class DevicePixelsTest : public QObject {
    Q_OBJECT

private slots:
    void aFillIsThatOfAPainter()
    {
        for (const qreal ratio : {1.0, 1.5, 2.0}) {
            QImage direct(120, 90, QImage::Format_RGB32);
            direct.setDevicePixelRatio(ratio);
            direct.fill(Qt::white);
            QImage expected = direct.copy();
            QPainter painter(&expected);
            const QPainter directPainter(&direct);
            const auto device = DevicePixels::of(directPainter);
            if (!device) {
                QFAIL("a plain image has pixels");
            }
            QRandomGenerator random(1);
            for (int round = 0; round < 300; ++round) {
                const QRectF place{random.bounded(140.0) - 20, random.bounded(110.0) - 20, random.bounded(4.0),
                                   random.bounded(40.0)};
                QColor color(random.generate());
                color.setAlphaF(round % 2 == 0 ? 1 : 0.45F);
                painter.fillRect(place, color);
                device->fill(place, color);
            }
            QCOMPARE(direct, expected);
        }
    }

    void aWidgetStaysWithinItsPartOfTheWindow()
    {
        QWidget window;
        window.resize(200, 150);
        Swatch swatch;
        swatch.setParent(&window);
        swatch.setGeometry(30, 20, 60, 50);
        const QImage direct = window.grab().toImage();
        QVERIFY(swatch.wasDirect);
        swatch.byPainter = true;
        QCOMPARE(direct, window.grab().toImage());
        QVERIFY(!swatch.wasDirect);
    }

    /// The cells are large enough to have gaps between them.
    void aPartOfThePlotIsPaintedAsInTheWhole()
    {
        WindowDriver user;
        user.workspace.open(Recipe::of({GeneratorSource{"bernoulli", {20, 20}, 1, {{"p", "0.9"}}}}));
        user.settle();
        auto* canvas = user.find<ui::Canvas>();
        const QRect part(user.positionOf(6, 7), user.positionOf(15, 13));
        QCOMPARE(canvas->grab(part).toImage(), canvas->grab().toImage().copy(part));
    }
};

TENSCOPE_TEST(DevicePixelsTest);

} // namespace tenscope::test

#include "DevicePixelsTest.moc"

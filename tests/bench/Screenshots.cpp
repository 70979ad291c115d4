#include "core/base/Table.h"
#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"
#include "tests/window/Sending.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/BiasView.h"
#include "ui/canvas/Canvas.h"
#include "ui/figure/export/AnimationWriter.h"
#include "ui/shell/Theme.h"

#include <QDialog>
#include <QDirIterator>
#include <QFileInfo>
#include <QMenu>
#include <QPainter>
#include <QSlider>
#include <QToolButton>

#include <Eigen/Core>

namespace tenscope::test {
namespace {

QString imagePath(const QString& name)
{
    return TENSCOPE_SOURCE_DIR "/docs/images/" + name + ".png";
}

} // namespace

/// Makes the manual's pictures. `./dev screenshots` runs it; ctest does not.
class Screenshots : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(
            runScript(m_scratch,
                      examplesOn("docs/tour.md", "sh").first() +
                          "tenscope generate blocks --shape 160x240x6 --set size=8 --set values=uniform --set high=9 "
                          "-o result.tns")
                .status,
            0);
    }

    void init()
    {
        forgetSettings();
        ui::applyTheme(ui::Theme::Light);
    }

    void animation()
    {
        WindowDriver user;
        user.window.resize(960, 540);
        user.settle();
        const auto gif = ui::makeGifWriter(TENSCOPE_SOURCE_DIR "/docs/images/window.gif", 4);
        std::vector<Color> colors{qRgb(230, 85, 13)}; // The orange of the marks.
        for (const char* name : {"viridis", "blues"}) {
            std::ranges::copy(colorsOf(findRow(colorMaps(), name, "color map")), std::back_inserter(colors));
        }
        const auto hold = [&](int frames, const QImage& image = {}) {
            for (int frame = 0; frame < frames; ++frame) {
                gif->add(image.isNull() ? user.window.grab().toImage() : image, colors);
            }
        };
        user.answerDialog(Qt::Key_O, m_scratch.path("trips.tns"));
        hold(4);
        hold(6, withMenuOf(user, "mode 3"));
        foldAndLabel(user);
        hold(8);

        user.trigger("Social graph");
        hold(4);
        for (int turn = 0; turn < 5; ++turn) {
            user.wheel(user.positionOf(0, 0) + QPoint(1, 1), 4);
            hold(1);
        }
        hold(3);
        user.trigger("Game tree");
        for (int spread = 1; spread <= 6; ++spread) {
            user.type("spread", QString::number(spread));
            hold(1);
        }
        showOrderings(user);
        hold(10);
        gif->finish();
    }

    void tour()
    {
        WindowDriver user;
        user.window.resize(1100, 620);
        user.answerDialog(Qt::Key_O, m_scratch.path("trips.tns"));
        QVERIFY(withMenuOf(user, "mode 3").save(imagePath("tour-open")));
        foldAndLabel(user);
        user.press(Qt::Key_C);
        QVERIFY(user.window.grab().save(imagePath("tour-week")));
        user.press(Qt::Key_Escape);

        user.press(Qt::Key_E, Qt::ControlModifier);
        user.choose("preset", "One column");
        user.click("Edit the color bar's text");
        user.type("Text", "trips");
        QVERIFY(user.find<QDialog>()->grab().save(imagePath("tour-export")));
        user.find<QDialog>()->reject();
        user.window.activateWindow();
        user.settle();

        showOrderings(user);
        QVERIFY(user.window.grab().save(imagePath("tour-grid")));
    }

    void cells()
    {
        ui::applyTheme(ui::Theme::Dark);
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.path("result.tns"));
        user.document().setSteps({"narrow 1 25:72", "map rint(v) - 4"});
        user.settle();
        user.answerDialog(Qt::Key_G, "17, 24, 5");
        user.press(Qt::Key_Minus);
        QVERIFY(user.window.grab().save(imagePath("cells")));
    }

    void compare()
    {
        WindowDriver user;
        user.trigger("Faulty kernel");
        user.openTab("Stats");
        QVERIFY(user.window.grab().save(imagePath("compare")));
    }

    void trace()
    {
        WindowDriver user;
        user.trigger("Game tree");
        View view = user.document().view();
        view.overlays = {Overlay::Centers, Overlay::Clipped, Overlay::Overwritten, Overlay::Dropped};
        user.document().setView(view);
        user.settle();
        const EntryBatch slice = user.document().tensor().candidates(user.document().plane()->selection);
        const std::vector<Index> cell = slice.coordinate(slice.size / 2);
        QTest::mouseClick(user.find<ui::Canvas>(), Qt::LeftButton, {}, user.positionOf(cell[1], cell[2]));
        user.settle();
        QVERIFY(user.window.grab().save(imagePath("trace")));
    }

    void bugs()
    {
        WindowDriver user;
        user.window.resize(1100, 560);
        const QString script = m_scratch.write("gen.py", examplesOn("docs/lab.md", "python").first().toUtf8());
        user.workspace.open(
            {{CommandSource{"python3 gen.py {n=100:20:250} {seed}", QFileInfo(script).path().toStdString()}}});
        user.settle();
        user.type("output shape", "n x n");
        user.openTab("Bias");
        auto* bias = user.find<ui::BiasView>();
        QCOMPARE(bias->report().findings.size(), 3U);
        for (std::size_t finding = 0; const char* name : {"bug-modulo", "bug-last", "bug-diagonal"}) {
            QTest::mouseClick(bias, Qt::LeftButton, {}, bias->figure().placeOf(finding++).center().toPoint());
            QVERIFY(user.window.grab().save(imagePath(name)));
        }
    }

    void port()
    {
        WindowDriver user;
        user.workspace.open({{GeneratorSource{"minmax", {40, 40, 40}}}});
        user.settle();
        user.trigger("Mark as Reference");
        const QString script = m_scratch.write("port.py", examplesOn("docs/lab.md", "python").last().toUtf8());
        user.workspace.open({{CommandSource{
            "python3 port.py {shape} {seed}", QFileInfo(script).path().toStdString(), 1, {}, Shape{40, 40, 40}}}});
        user.settle();
        user.openTab("Bias");
        QVERIFY(user.window.grab().save(imagePath("port")));
    }

    void lookAlike()
    {
        qputenv("XDG_DATA_HOME", m_scratch.path("data").toUtf8());
        QCOMPARE(runScript(m_scratch, "tenscope generate kronecker --shape 1024x1024x12 --set draws=60000 -o graph.tns")
                     .status,
                 0);
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.path("graph.tns"));
        user.trigger("Generate Like This");
        QVERIFY(user.window.grab().save(imagePath("like")));
    }

    void sending()
    {
        WindowDriver user;
        user.workspace.receiver().setListening(true);
        // Gaussian elimination on a 9 x 9 grid, sent after each ninth pivot.
        QVERIFY(whileTheWindowRuns([] {
            Eigen::MatrixXd factors = Eigen::MatrixXd::NullaryExpr(81, 81, [](Eigen::Index i, Eigen::Index j) {
                return i == j ? 4.0 : (std::abs((i / 9) - (j / 9)) + std::abs((i % 9) - (j % 9)) == 1 ? -1.0 : 0.0);
            });
            for (int pivot = 0; pivot < 80; ++pivot) {
                const int rest = 80 - pivot;
                factors.bottomRightCorner(rest, rest) -=
                    factors.col(pivot).tail(rest).lazyProduct(factors.row(pivot).tail(rest)) / factors(pivot, pivot);
                if (pivot % 9 == 0 && !send("factors", factors)) {
                    return false;
                }
            }
            return true;
        }));
        QTest::qWait(300);
        user.find<QSlider>("version")->setValue(4);
        user.click("changes");
        QVERIFY(user.window.grab().save(imagePath("sending")));
    }

    void figures()
    {
        const QString script = "tenscope generate minmax --shape 20x20x43x43x43 -o minmax.tns\n"
                               "tenscope render minmax.tns --layout pairs --size 900x680 --no-recipe -o '%1'";
        QCOMPARE(runScript(m_scratch, script.arg(imagePath("pairs"))).status, 0);
    }

    /// These show public data that is not part of the project. TENSCOPE_DATA names a folder that has it somewhere.
    void structure()
    {
        if (qEnvironmentVariableIsEmpty("TENSCOPE_DATA")) {
            QSKIP("TENSCOPE_DATA is not set");
        }
        WindowDriver user;
        user.window.resize(1280, 720);
        const auto open = [&](const QString& name) {
            std::ranges::for_each(user.workspace.documents(), [&](ui::Document* old) { user.workspace.close(old); });
            user.workspace.opener().openFile(
                QDirIterator(qEnvironmentVariable("TENSCOPE_DATA"), {name}, QDir::Files, QDirIterator::Subdirectories)
                    .next());
            user.settle();
        };
        open("bayer10.mtx");
        user.trigger("Orderings");
        QVERIFY(user.window.grab().save(imagePath("orderings")));
        user.openTab("Picture");
        user.document().setSteps({"reorder btf", "cholesky"});
        user.settle();
        QVERIFY(user.window.grab().save(imagePath("factor")));
        open("umls.tns");
        user.click("Cluster");
        QTest::mouseClick(user.find<ui::Canvas>(), Qt::LeftButton, {}, user.positionOf(55, 31));
        user.settle();
        QVERIFY(user.window.grab().save(imagePath("clusters")));
        open("nyc-taxi.tns.gz");
        user.click("Fold");
        QVERIFY(user.window.grab().save(imagePath("week")));
    }

private:
    /// A menu is a window of its own, and so must be drawn in.
    static QImage withMenuOf(WindowDriver& user, const QString& mode)
    {
        auto* button = user.find<QToolButton>("Menu of " + mode);
        QMenu* menu = button->menu();
        QImage image = user.window.grab().toImage();
        menu->popup({});
        QPainter(&image).drawPixmap(button->mapTo(&user.window, QPoint(0, -menu->height())), menu->grab());
        menu->close();
        return image;
    }

    static void foldAndLabel(WindowDriver& user)
    {
        user.pickForMode("mode 3", "Hours into Weeks, Weekdays and Hours");
        user.pickForMode("mode 4", "Weekdays, Mon to Sun");
        user.pickForMode("mode 5", "Numbers from 0 to 23");
    }

    void showOrderings(WindowDriver& user) const
    {
        for (ui::Document* document : user.workspace.documents()) {
            user.workspace.close(document);
        }
        user.workspace.opener().openFile(m_scratch.path("mesh.mtx"));
        user.settle();
        for (const char* step : {"reorder rcm", "reorder amd", "reorder degree"}) {
            user.trigger("Duplicate");
            user.document().setSteps({step});
            user.settle();
        }
        user.trigger("Side by Side");
    }

    Scratch m_scratch;
};

TENSCOPE_TEST(Screenshots);

} // namespace tenscope::test

#include "Screenshots.moc"

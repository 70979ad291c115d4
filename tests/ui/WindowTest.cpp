#include "core/io/TensorFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/panels/analysis/SummaryPanel.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSlider>
#include <QTabBar>

#include <sys/stat.h>

namespace tenscope::test {

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        forgetSettings();
        m_cube = m_scratch.write("cube.tns",
                                 "1 1 1 1\n1200 400 3 3.5\n1200 401 3 0\n1200 400 7 2\n1200 400 7 4\n2000 2000 9 1\n");
    }

    void openZoomSliceRegenerateExport()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_cube);
        QCOMPARE(user.document().tensor().shape(), (Shape{2000, 2000, 9}));
        VERIFY_CONTAINS(user.message(), "1 duplicate summed (line 5)");
        VERIFY_CONTAINS(user.readoutAt(user.positionOf(1199, 399)), " in 576 cells");

        for (int turn = 0; turn < 8; ++turn) {
            user.wheel(user.positionOf(1199, 399), 2);
        }
        VERIFY_CONTAINS(user.readoutAt(user.positionOf(1199, 399)), "(1200, 400, 1:9) 2 entries in 9 cells");

        user.pickForMode("mode 3", "One Slice");
        QCOMPARE(user.readoutAt(user.positionOf(1199, 399) + QPoint(1, 0)), "(1200, 400, 3) = 3.5");
        QCOMPARE(user.readoutAt(user.positionOf(1199, 400)), "(1200, 401, 3) = 0, a stored zero");
        user.press(Qt::Key_Right);
        QCOMPARE(user.readoutAt(user.positionOf(1199, 399)), "(1200, 400, 4) absent");
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user.readout(), "(1200, 400, 7) = 6");

        user.window.findChild<QAction*>("New minmax")->trigger();
        user.settle();
        user.type("spread", "5");
        user.click("Next");
        const TensorPtr expected = generateTensor({"minmax", {64, 64, 64}, 2, {{"spread", "5"}}}).tensor;
        user.answerDialog(Qt::Key_S, m_scratch.path("saved"));
        QVERIFY(show(*readTensor(m_scratch.path("saved.tns").toStdString()).tensor) == show(*expected));

        user.press(Qt::Key_E, Qt::ControlModifier);
        user.click("Save As…");
        user.answerDialog(m_scratch.path("picture.png"));
        const QImage exported(m_scratch.path("picture.png"));
        const QRect plot = user.layout().plot.toRect();
        QCOMPARE(exported.size(), user.find<ui::Canvas>()->size());
        user.readoutAt({1, 1});
        QCOMPARE(exported.copy(plot), user.find<ui::Canvas>()->grab(plot).toImage().convertToFormat(exported.format()));
        user.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->image(), exported);

        user.press(Qt::Key_1);
        QCOMPARE(user.readoutAt(user.positionOf(1199, 399)), "(1200, 400, 7) = 6");
    }

    void aDragRedrawsAndIsOneUndo()
    {
        WindowDriver user;
        user.click("Generate");
        const QString before = show(user.document().tensor());
        auto* slider = user.find<QSlider>("spread");
        QTest::mousePress(slider, Qt::LeftButton, {}, slider->rect().center());
        for (const int x : {20, 40}) {
            const TensorPtr shown = user.document().frame()->tensor;
            QTest::mouseMove(slider, slider->rect().center() + QPoint(x, 0));
            user.settle();
            QVERIFY(show(*user.document().frame()->tensor) != show(*shown));
        }
        QTest::mouseRelease(slider, Qt::LeftButton);
        QVERIFY(user.find<QLineEdit>("spread")->text().toDouble() > 10);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(show(user.document().tensor()) == before);
        QVERIFY(!user.document().history().canUndo());
        QCOMPARE(user.find<QLineEdit>("spread")->text(), "2");
    }

    void minmaxFollowsTheFullestSliceUntilOneIsPicked()
    {
        WindowDriver user;
        user.click("Game tree");
        for (int seed = 1; seed <= 3; ++seed) {
            const SparseTensor& tensor = user.document().tensor();
            QCOMPARE(
                user.document().frame()->grid.covered(),
                (Selection{IndexRange::only(fullestSlice(tensor, 0, selectAll(tensor.shape()))), {0, 64}, {0, 64}}));
            user.press(Qt::Key_N);
        }
        user.type("Indices of mode 1", "60");
        user.press(Qt::Key_N);
        QCOMPARE(user.find<QLineEdit>("Indices of mode 1")->text(), "60");
        user.type("shape", "30x30x30");
        QCOMPARE(user.find<QLineEdit>("Indices of mode 1")->text(), "30");
        user.type("shape", "50x70");
        QCOMPARE(user.document().frame()->grid.covered(), (Selection{{0, 50}, {0, 70}}));
    }

    void stepsCountWhileTheFullestSliceIsBeingFound()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("steps.tns", "1 1 3 1\n2 2 3 1\n9 9 9 1\n"));
        user.pickForMode("mode 3", "Projected");
        ui::SliceStepper stepper(user.workspace);
        for (int press = 0; press < 4; ++press) {
            stepper.step(Direction::Forward);
        }
        user.settle();
        QCOMPARE(user.find<QLineEdit>("Indices of mode 3")->text(), "6");
    }

    void troubleLeavesWhatWasOpen()
    {
        WindowDriver user;
        user.click("Generate");
        const TensorPtr tensor = user.document().loaded().tensor;
        user.answerDialog(Qt::Key_O, m_scratch.write("<b>bad.tns", "1 1 1\n2 x 1\n"));
        VERIFY_CONTAINS(user.message(), "<b>bad.tns: line 2: 'x' is no index");
        user.type("low", "100");
        VERIFY_CONTAINS(user.message(), "above high");
        user.pickForMode("mode 2", "Pick Indices…");
        user.type("Indices of mode 2", "10:99");
        VERIFY_CONTAINS(user.message(), "10:99 lies outside mode 2");
        QCOMPARE(user.workspace.documents().size(), 1U);
        QCOMPARE(user.document().frame()->tensor, tensor);
        user.type("low", "1");
        QCOMPARE(user.message(), "");

        const Selection shown = user.document().frame()->grid.covered();
        user.type("shape", "9000x9000x9000x9000");
        VERIFY_CONTAINS(user.message(), "memory budget");
        user.press(Qt::Key_F);
        QCOMPARE(user.document().plane()->selection, shown);
        QCOMPARE(user.document().loadedInput().source.tuning().shape, (Shape{64, 64, 64}));
    }

    void reloadKeepsTheViewOrTheOldTensor()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_cube);
        user.press(Qt::Key_T);
        m_scratch.write("cube.tns", "1 1 1 oops\n");
        user.press(Qt::Key_F5);
        VERIFY_CONTAINS(user.message(), "line 1");
        QCOMPARE(user.document().tensor().nnz(), 5U);
        m_scratch.write("cube.tns", "1 2 3 4\n");
        user.press(Qt::Key_F5);
        QCOMPARE(user.document().frame()->grid.rows().count(), 2U);
        QCOMPARE(user.message(), "");
    }

    void draggingPansAndBoxes()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_cube);
        auto* canvas = user.find<ui::Canvas>();

        user.dragOn(canvas, user.positionOf(1000, 1000), user.positionOf(1200, 1200), Qt::ShiftModifier);
        QVERIFY(qAbs(user.document().frame()->viewport.rows.begin - 1000) < 6);
        user.dragOn(canvas, user.positionOf(1150, 1100), user.positionOf(1050, 1100), {});
        QVERIFY(qAbs(user.document().frame()->viewport.rows.begin - 1100) < 6);
        user.press(Qt::Key_F);
        QCOMPARE(user.document().frame()->viewport.rows, (Interval{0, 2000}));
        user.answerDialog(Qt::Key_G, "(1200, 400, 3)");
        QCOMPARE(user.readout(), "(1200, 400, 3) = 3.5");
    }

    void colorsAndSummary()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_cube);
        user.press(Qt::Key_C);
        user.choose("color by", "value");
        user.choose("combine", "max");
        user.type("range", "0:4");
        QCOMPARE(user.document().frame()->grid.quantity().label(), "greatest value");
        QVERIFY(user.document().frame()->scale.positive.value_or(ColorScale::Arm()).clampedHigh);
        QStringList summary;
        for (const QLabel* label : user.find<ui::SummaryPanel>()->findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
            summary.append(label->text());
        }
        VERIFY_CONTAINS(summary.join(u'|'), "stored zeros|1 (line 3)|note|1 duplicate summed (line 5)");
    }

    void playingWrapsAround()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_cube);
        user.type("Indices of mode 3", "8");
        QTest::keyClick(user.window.windowHandle(), Qt::Key_Space);
        QTRY_VERIFY(user.document().view().choice(2).range.begin < 7);
        user.press(Qt::Key_Space);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document().view().choice(2).range, IndexRange::only(7));
    }

    void droppedFilesOpenAndBecomeRecent()
    {
        WindowDriver user;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(m_cube), QUrl::fromLocalFile(m_scratch.write("vector.tns", "3 1.5\n"))});
        using Point = std::conditional_t < QT_VERSION<QT_VERSION_CHECK(6, 12, 0), QPoint, QPointF>;
        QDragEnterEvent enter(Point(9, 9), Qt::CopyAction, &files, {}, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &files, {}, {});
        QCoreApplication::sendEvent(user.window.windowHandle(), &enter);
        QCoreApplication::sendEvent(user.window.windowHandle(), &drop);
        user.settle();
        QCOMPARE(user.find<QTabBar>("tensors")->count(), 2);
        QCOMPARE(user.readoutAt(user.positionOf(0, 2)), "(3) = 1.5");
        user.press(Qt::Key_W, Qt::ControlModifier);
        user.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(user.workspace.current() == nullptr);
        user.click("cube.tns");
        QCOMPARE(user.document().tensor().nnz(), 5U);
    }

    void aSilentPipeCanBeCancelled()
    {
        WindowDriver user;
        QCOMPARE(mkfifo(qPrintable(m_scratch.path("pipe")), 0600), 0);
        user.workspace.opener().openFile(m_scratch.path("pipe"));
        QTRY_VERIFY(user.window.findChild<QAbstractButton*>("Cancel")->isVisible());
        user.click("Cancel");
        QVERIFY(user.workspace.documents().empty());
        QCOMPARE(user.message(), "");
    }

private:
    Scratch m_scratch;
    QString m_cube;
};

TENSCOPE_TEST(WindowTest);

} // namespace tenscope::test

#include "WindowTest.moc"

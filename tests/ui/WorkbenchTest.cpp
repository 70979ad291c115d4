#include "core/render/view/ViewEdits.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/Canvas.h"
#include "ui/canvas/GridCanvas.h"
#include "ui/panels/steps/StepEditor.h"
#include "ui/shell/Samples.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QToolButton>

namespace tenscope::test {

/// The window's room for the picture, and the controls that sit on the things that they change.
class WorkbenchTest : public QObject {
    Q_OBJECT

    static void clickTab(WindowDriver& user, int tab, Qt::KeyboardModifiers modifiers)
    {
        auto* tabs = user.find<QTabBar>("tensors");
        QTest::mouseClick(tabs, Qt::LeftButton, modifiers, tabs->tabRect(tab).topLeft() + QPoint(12, 12));
        user.settle();
    }

    static void editText(WindowDriver& user, const QString& button, const QString& text)
    {
        user.click(button);
        user.type("Text", text);
    }

private slots:
    void init()
    {
        forgetSettings();
        QByteArray lines;
        for (int hour = 1; hour <= 400; ++hour) {
            lines += QString("1 1 %1 %2\n2 2 %1 1\n1 2 %1 2\n").arg(hour).arg((hour - 1) % 24).toUtf8();
        }
        m_hours = m_scratch.write("hours.tns", lines);
    }

    void thePictureGetsTheRoom()
    {
        WindowDriver user;
        user.click("Game tree");
        QVERIFY(user.layout().plot.height() >= 0.7 * 720);
        user.answerDialog(Qt::Key_O, m_hours);
        QVERIFY(user.layout().plot.height() >= 0.7 * 720);
    }

    void everySampleOpensAndFitsASmallWindow()
    {
        WindowDriver user;
        user.window.resize(960, 540);
        for (const ui::Sample& sample : ui::samples()) {
            user.trigger(sample.title);
            QCOMPARE(user.message(), "");
            QVERIFY(user.document().frame() && !user.document().frame()->isEmpty());
            QCOMPARE(user.window.size(), QSize(960, 540));
            for (const QScrollArea* area : user.window.findChildren<QScrollArea*>()) {
                QVERIFY2(!area->isVisible() || area->widget()->width() <= area->viewport()->width(),
                         qPrintable(sample.title));
            }
        }
    }

    void theWeekTakesAFewClicks()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        user.pickForMode("mode 3", "Hours into Weeks, Weekdays and Hours");
        user.pickForMode("mode 4", "Weekdays, Tue to Mon");
        user.pickForMode("mode 5", "Numbers from 0 to 23");
        user.pickForMode("mode 3", "Sum Over This Mode");
        user.pickForMode("mode 1", "Rename…");
        user.type("text", "from");
        QCOMPARE(
            user.document().loadedInput().steps,
            (std::vector<std::string>{"fold 3 -1x7x24 week,weekday,hour", "label weekday Tue,Wed,Thu,Fri,Sat,Sun,Mon",
                                      "label hour 0..23", "reduce sum week", "name 1 from"}));
        VERIFY_CONTAINS(user.readoutAt(user.positionOf(1, 5)),
                        "(1:2, 1:2, 2 Wed, 6 \"5\") 3 entries in 4 cells · sum of values 24");
        // The rounding is only a quiet mark.
        QCOMPARE(user.message(), "");
        VERIFY_CONTAINS(user.find<QPushButton>("Notes")->toolTip(), "from 400 to 504");
    }

    void theSelectedRangeCanBeSummed()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        user.pickForMode("mode 3", "Hours into Weeks, Weekdays and Hours");
        user.document().setView(withChoice(user.document().view(), 5, 4, {{2, 9}}));
        user.settle();
        user.pickForMode("mode 5", "Sum Over This Range");
        QCOMPARE(user.document().loadedInput().steps.at(1), "narrow hour 3:9");
        QCOMPARE(user.document().tensor().order(), 4U);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document().loadedInput().steps.size(), 1U);
        QCOMPARE(user.document().view().choices.at(4).range.size(), 7U);
    }

    void aStepIsPickedAndFilledIn()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        user.click("Add a step");
        user.click("Keep a range");
        user.choose("mode", "mode 3");
        user.type("range", "25:48");
        QCOMPARE(user.document().tensor().shape(), (Shape{2, 2, 24}));
        QCOMPARE(user.find<QTabBar>("tensors")->tabText(0), "hours.tns › narrow 3 25:48");
    }

    void aLabelIsPickedFromAList()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("r.tns", "1 1 1 1\n1 1 2 1\n1 1 3 1\n"));
        user.addStep("label 3 causes,treats,caused by");
        user.pickForMode("mode 3", "Pick a Label…");
        user.type("Indices of mode 3", "caus", false);
        auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QCOMPARE(list->model()->rowCount(), 2);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(1, 0)).center());
        user.settle();
        QCOMPARE(user.document().view().choice(2).range, IndexRange::only(2));
        QCOMPARE(user.find<QLineEdit>("Indices of mode 3")->text(), "caused by");
    }

    void aDragOfTheBarEndsEvenIfItsReleaseIsLost()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("m.tns", "1 1 2\n2 2 10\n3 3 4\n"));
        auto* canvas = user.find<ui::Canvas>();
        const QPoint top = user.document().scene()->colorBars().at(0).place().toRect().topLeft() + QPoint(10, 2);
        QTest::mousePress(canvas, Qt::LeftButton, {}, top);
        QTest::mouseMove(canvas, top + QPoint(0, 40));
        QVERIFY(user.document().history().inGesture());

        // With a single number, the bar has a swatch and no ends.
        user.document().setView({});
        user.addStep("map 7");
        const QPoint swatch = user.document().scene()->colorBars().at(0).place().center().toPoint();
        user.dragOn(canvas, swatch, swatch + QPoint(0, 40));
        QVERIFY(!user.document().history().inGesture());
        QVERIFY(!user.document().view().colors.range);
    }

    void colorsAreSetOnTheBar()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("m.tns", "1 1 2\n2 2 10\n3 3 4\n"));
        auto* canvas = user.find<ui::Canvas>();
        const QRect bar = user.document().scene()->colorBars().at(0).place().toRect();
        const QPoint top = bar.topLeft() + QPoint(10, 2);
        user.dragOn(canvas, top, top + QPoint(0, bar.height() / 2));
        QVERIFY(std::abs(user.document().view().colors.range.value_or(ValueRange()).high - 5) < 0.05);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!user.document().view().colors.range);

        user.dragOn(canvas, bar.center(), bar.center());
        QVERIFY(!user.window.findChild<QComboBox*>("combine")->isVisible());
        user.choose("color map", "cividis");
        QCOMPARE(user.document().view().colors.colorMap, "cividis");
    }

    void aKeyOrTheLegendGoesToTheNextMark()
    {
        WindowDriver user;
        user.click("Pruned layer");
        user.press(Qt::Key_M);
        QCOMPARE(user.find<ui::Canvas>()->litCells(), (Selection{{30, 31}, {44, 48}}));
        const QPoint legend(qRound(user.layout().plot.center().x()), qRound(user.layout().legendRow(0)));
        user.dragOn(user.find<ui::Canvas>(), legend, legend);
        QCOMPARE(user.find<ui::Canvas>()->litCells(), (Selection{{95, 96}, {124, 128}}));
    }

    void shortcutsWorkFromAField()
    {
        WindowDriver user;
        user.click("Game tree");
        auto* spread = user.find<QLineEdit>("spread");
        spread->setFocus(Qt::MouseFocusReason);
        VERIFY_CONTAINS(user.find<QLabel>("explanation")->text(), "0 puts them all on it");
        user.type("spread", "5");
        user.press(Qt::Key_N);
        QCOMPARE(user.document().loadedInput().source.describeTuning(), "seed 2, spread 5");
        spread->setFocus(Qt::MouseFocusReason);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        user.type("spread", "7", false);
        user.press(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(user.document().loadedInput().source.describeTuning(), "seed 1, spread 7");
        QVERIFY(QApplication::activeModalWidget() != nullptr);
    }

    void tabsGoSideBySideAndTheFigureOpensAgain()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("m.tns", "1 1 2\n90 2 10\n3 90 4\n"));
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.addStep("reorder degree");
        user.answerDialog(Qt::Key_O, m_hours);
        clickTab(user, 0, Qt::ControlModifier);
        clickTab(user, 1, Qt::ControlModifier);
        const ui::TensorGrid& grid = user.workspace.grid();
        QCOMPARE(grid.scene()->size(), 3U);

        auto* canvas = user.find<ui::GridCanvas>();
        const QPoint first = grid.scene()->placeOf(0).center().toPoint();
        user.dragOn(canvas, first, first + QPoint(40, 40), Qt::ShiftModifier);
        const std::vector<ui::Document*> members = grid.members();
        QCOMPARE(&user.document(), members[0]);
        QVERIFY(members[0]->view().viewport && members[1]->view().viewport == members[0]->view().viewport &&
                !members[2]->view().viewport);

        user.press(Qt::Key_E, Qt::ControlModifier);
        editText(user, "Edit caption 2", "by degree, {nnz}");
        user.click("Save As…");
        user.answerDialog(m_scratch.path("grid.png"));
        const QImage shown = user.workspace.picture();
        QCOMPARE(QImage(m_scratch.path("grid.png")), shown);

        WindowDriver other;
        other.answerDialog(Qt::Key_O, m_scratch.path("grid.png"));
        QCOMPARE(other.workspace.shownRecipe().figure.captions.at(1), "by degree, {nnz}");
        QCOMPARE(other.workspace.picture(), shown);
        other.press(Qt::Key_G);
        QVERIFY(other.find<ui::Canvas>()->figureLayout());
    }

    void theExportDialogKeepsItsSettingsAndOutlivesAnError()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.choose("preset", "One column");
        editText(user, "Edit the color bar's text", "trips");
        editText(user, "Edit the name of mode 2", "to");
        user.click("Copy as Command");
        QCOMPARE(QApplication::clipboard()->text(),
                 "tenscope render " + m_hours + " --preset column --legend trips --mode-names ', to' -o figure.pdf");
        user.click("Save As…");
        auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>();
        name->setText(m_scratch.path("figure.doc"));
        QTest::keyClick(name, Qt::Key_Return);
        user.settle();
        VERIFY_CONTAINS(user.find<QLabel>("Status")->text(), "end it in .png, .pdf, .svg");
        user.find<QDialog>()->reject();
        user.trigger("Export Picture…");
        QCOMPARE(user.find<QLineEdit>("size")->text(), "3.3x2.5in");
        QCOMPARE(user.document().recipe().figure.legend, "trips");
    }

    void aDuplicateFollowsItsFile()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("live.tns", "1 1 2\n2 2 3\n"));
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.addStep("map 2 * v");
        m_scratch.write("live.tns", "1 1 2\n2 2 3\n3 3 5\n");
        QTRY_COMPARE(user.document().loaded().summary.sum, 20);
    }

    void aTextOfTheFigureOutlivesUndoAndLeavesThePageToTheScreen()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        user.addStep("map 2 * v");
        user.press(Qt::Key_E, Qt::ControlModifier);
        editText(user, "Edit the color bar's text", "trips");
        user.find<QDialog>()->reject();
        user.document().undo();
        QVERIFY(user.document().recipe().input.steps.empty());
        QVERIFY(user.document().recipe().figure == FigureOptions{.legend = "trips"});
    }

    void aStepIsMovedInItsEditor()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_hours);
        for (const char* step : {"map 2 * v", "map v + 1", "drop-zeros"}) {
            user.addStep(step);
        }
        const auto* editor = ui::StepEditor::openAbove(&user.window, user.workspace, 1);
        user.settle();
        QRegion taken;
        for (const QToolButton* button : editor->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
            QVERIFY2(!taken.intersects(button->geometry()), qPrintable(button->text()));
            taken += button->geometry();
        }
        user.click("Earlier");
        QCOMPARE(user.document().recipe().input.steps.front(), "map v + 1");
    }

    void anAnimationPlaysTheModeThatIsSliced()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("four.tns", "1 1 1 1 1\n2 2 3 5 2\n"));
        user.pickForMode("mode 4", "One Slice");
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.choose("export", "An animation");
        QCOMPARE(user.find<QComboBox>("along")->currentText(), "mode 4");
        user.type("slices", "2:5", false);
        user.click("Save As…");
        user.answerDialog(m_scratch.path("four"));
        QCOMPARE(QImageReader(m_scratch.path("four.gif")).imageCount(), 4);
    }

private:
    Scratch m_scratch;
    QString m_hours;
};

TENSCOPE_TEST(WorkbenchTest);

} // namespace tenscope::test

#include "WorkbenchTest.moc"

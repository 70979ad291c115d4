#include "core/recipe/RecipeFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/Canvas.h"
#include "ui/shell/Inspector.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollBar>
#include <QSplitter>
#include <QTextBrowser>
#include <QTreeWidget>

namespace tenscope::test {
namespace {

bool isControl(const QWidget* widget)
{
    const bool isPart = widget->objectName().startsWith("qt_") || widget->inherits("QScrollBar") ||
                        widget->inherits("QHeaderView") || widget->inherits("QTableCornerButton");
    return !isPart && std::ranges::any_of(std::array{"QAbstractButton", "QAbstractSlider", "QAbstractItemView",
                                                     "QComboBox", "QLineEdit", "QTabBar"},
                                          [&](const char* type) { return widget->inherits(type); });
}

/// The visible controls that have no name for a screen reader, or that the Tab key passes over.
QStringList unfitControlsIn(const QWidget& window)
{
    QStringList unfit;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const QString name =
            isControl(widget) ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name) : "";
        if (widget->isVisible() && isControl(widget) &&
            (name.isEmpty() || (widget->focusPolicy() & Qt::TabFocus) == 0)) {
            unfit.append(
                QString("%1 '%2' in %3")
                    .arg(widget->metaObject()->className(), name, widget->parent()->metaObject()->className()));
        }
    }
    return unfit;
}

} // namespace

/// What surrounds the picture: menus, dialogs, settings and help.
class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetSettings(); }

    void everyActionHasATooltipAndIsListed()
    {
        WindowDriver user;
        user.press(Qt::Key_Question);
        const auto* list = user.find<QTreeWidget>();
        QSet<QKeySequence> keys;
        const QList<QAction*> actions = user.window.menuBar()->findChildren<QAction*>(QRegularExpression("^[A-Z]"));
        QVERIFY(actions.size() > 60);
        for (const QAction* action : actions) {
            QVERIFY2(action->toolTip() != action->iconText(), qPrintable(action->text()));
            QVERIFY2(!list->findItems(action->iconText(), Qt::MatchEndsWith).isEmpty(), qPrintable(action->text()));
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                keys.insert(key);
            }
        }
    }

    void everyControlHasANameAndTakesTheKeyboard()
    {
        WindowDriver user;
        QStringList unfit = unfitControlsIn(user.window);
        user.click("Game tree");
        user.press(Qt::Key_R);
        user.press(Qt::Key_P);
        user.press(Qt::Key_2);
        for (int place = 0; place < 8; ++place) {
            user.press(static_cast<Qt::Key>(Qt::Key_1 + place), Qt::ControlModifier);
            user.press(static_cast<Qt::Key>(Qt::Key_1 + place), Qt::AltModifier);
            unfit += unfitControlsIn(user.window);
        }
        user.answerDialog(Qt::Key_O, m_scratch.write("a.tns", "0 0 1\n"));
        for (const char* action : {"Colors and Overlays…", "Add a Step…", "Export Picture…", "Read As…",
                                   "Your Own Command…", "Go to Cell…", "Manual", "Find a Command…"}) {
            user.trigger(action);
            unfit += unfitControlsIn(user.window);
        }
        unfit.removeDuplicates();
        QVERIFY2(unfit.isEmpty(), qPrintable(unfit.join(u'\n')));
    }

    void aCommandIsFoundByItsLetters()
    {
        WindowDriver user;

        user.press(Qt::Key_K, Qt::ControlModifier);
        user.answerDialog("new band");
        QCOMPARE(user.document().loadedInput().name(), "banded");
    }

    void theManualOpensInTheProgram()
    {
        WindowDriver user;
        user.press(Qt::Key_F1);
        auto* page = user.find<QTextBrowser>();
        VERIFY_CONTAINS(page->toPlainText(), "A ten-minute tour");
        emit page->anchorClicked(QUrl("pictures.md#layouts"));
        VERIFY_CONTAINS(page->toPlainText(), "Uniform data looks uniform");
    }

    void closingAsksAboutWhatIsUnsaved()
    {
        WindowDriver user;
        user.click("Generate");
        user.type("spread", "5");
        QVERIFY(!user.window.close());
        user.click("Save Recipe…");
        user.answerDialog(m_scratch.path("tuned"));
        QCOMPARE(loadRecipe(m_scratch.path("tuned.tenscope").toStdString()).input.source.tuning().settings.at("spread"),
                 "5");
        QVERIFY(!user.window.isVisible());

        WindowDriver other;
        other.answerDialog(Qt::Key_O, m_scratch.write("a.tns", "1 1 1\n"));
        other.document().addStep("map 2*v");
        other.settle();
        other.press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(other.workspace.documents().size(), 1U);
        other.click("Discard");
        QVERIFY(other.workspace.documents().empty());
    }

    void theLayoutPersists()
    {
        WindowDriver user;
        user.click("Game tree");
        user.window.resize(790, 560);
        user.find<QSplitter>()->setSizes({400, 389});
        user.settle();
        const int width = user.find<ui::Inspector>()->width();
        QVERIFY(user.window.close());

        WindowDriver again;
        again.click("Game tree");
        QCOMPARE(again.find<ui::Inspector>()->width(), width);
        again.press(Qt::Key_F9);
        QCOMPARE(again.find<ui::Canvas>()->width(), again.window.width());
        again.window.resize(790, 560);
        QVERIFY(again.window.close());

        ui::Workspace workspace;
        const ui::MainWindow window(workspace);
        QCOMPARE(window.height(), 560);
        QVERIFY(window.findChild<ui::Inspector*>()->isHidden());
    }

    void anExportedFigureIsPreviewedAndOpensAgain()
    {
        WindowDriver user;
        user.click("Pruned layer");
        user.press(Qt::Key_Plus);
        const View shown = user.document().view();
        user.press(Qt::Key_E, Qt::ControlModifier);
        const QImage before = user.find<QLabel>("Preview")->pixmap().toImage();
        user.choose("background", "dark");
        QVERIFY(!before.isNull() && user.find<QLabel>("Preview")->pixmap().toImage() != before);
        user.type("size", "wide", false);
        VERIFY_CONTAINS(user.find<QLabel>("Status")->text(), "'wide'");
        user.type("size", "3x2in", false);
        user.click("Save As…");
        user.answerDialog(m_scratch.path("figure.png"));
        QCOMPARE(QImage(m_scratch.path("figure.png")).size(), QSize(900, 600));

        user.answerDialog(Qt::Key_O, m_scratch.path("figure.png"));
        QCOMPARE(user.workspace.documents().size(), 2U);
        QVERIFY(user.document().view() == shown);
        QVERIFY(user.document().tensor() == user.workspace.documents().front()->tensor());
    }

    void anExportedMontageHasTheSlicesOnScreen()
    {
        WindowDriver user;
        user.click("Game tree");
        user.openTab("Montage");
        const Selection first = user.document().frame()->grid.plane().selection;
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.choose("preset", "One column");
        user.click("Save As…");
        user.answerDialog(m_scratch.path("montage.png"));
        user.window.resize(1600, 1000);
        user.answerDialog(Qt::Key_O, m_scratch.path("montage.png"));
        QCOMPARE(user.workspace.documents().size(), 2U);
        QCOMPARE(user.document().frame()->grid.plane().selection, first);
    }

    void savingOverTheSourceAppliesTheStepsOnce()
    {
        WindowDriver user;
        const QString path = m_scratch.write("own.tns", "0 0 3\n");
        user.answerDialog(Qt::Key_O, path);
        user.document().addStep("map v*2");
        user.settle();
        for (int save = 0; save < 2; ++save) {
            user.workspace.saver().saveTensor(path);
            user.settle();
            user.press(Qt::Key_Z, Qt::ControlModifier);
            user.press(Qt::Key_F5);
            QCOMPARE(m_scratch.read("own.tns"), "1 1 6\n");
            QCOMPARE(show(user.document().tensor()), "1x1: (1, 1)=6");
            QVERIFY(!user.document().isUnsaved());
        }
    }

    void savingOverTheSourceTellsItsLossesAndShowsNoWrongLabels()
    {
        const Scratch scratch;
        scratch.write("mode-1-city.map", "Oslo\nRome\n");
        const QString path = scratch.write("own.tns", "1 1 3\n2 2 4\n1 2 5\n");
        WindowDriver user;
        user.answerDialog(Qt::Key_O, path);
        const auto saveWith = [&](const char* step) {
            user.document().addStep(step);
            user.settle();
            user.workspace.saver().saveTensor(path);
            user.settle();
            return user.document().tensor().info().modes[0].labelOf(0);
        };
        QCOMPARE(saveWith("fill 7"), "Oslo");
        VERIFY_CONTAINS(user.message(), "no place for the fill value 7");
        const auto before = scratch.read("own.tns");
        QCOMPARE(saveWith("sort 1 sum"), "Oslo");
        QCOMPARE(saveWith("transpose 1 2"), "");
        VERIFY_CONTAINS(user.message(), "would open with wrong labels");
        QCOMPARE(scratch.read("own.tns"), before);
    }

    void aTableNeverReplacesItsSource()
    {
        WindowDriver user;
        const QString path = m_scratch.write("own.csv", "1,1,3\n");
        user.answerDialog(Qt::Key_O, path);
        user.workspace.saver().save(path, [&](const Context&) { m_scratch.write("own.csv", "3\n"); });
        user.settle();
        VERIFY_CONTAINS(user.message(), "would replace its own source");
        QCOMPARE(m_scratch.read("own.csv"), "1,1,3\n");
    }

    void theSaveDialogOffersTacosForm()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("vector.tns", "2 3\n"));
        user.press(Qt::Key_S, Qt::ControlModifier);
        auto* dialog = user.find<QFileDialog>();
        dialog->selectNameFilter(dialog->nameFilters().filter("TACO").first());
        user.answerDialog(m_scratch.path("vector.mtx"));
        QCOMPARE(m_scratch.read("vector.mtx"), "%%MatrixMarket matrix coordinate real general\n2 1 1\n2 1 3\n");
    }

    void quittingNamesEveryUnsavedStep()
    {
        WindowDriver user;
        // The first step is one from the command line, and the second has not been applied yet.
        user.workspace.opener().openAsking(
            {{TensorFileSource{m_scratch.write("a.tns", "1 1 1\n").toStdString()}, {"map 2*v"}}}, false);
        user.settle();
        user.answerDialog(Qt::Key_O, m_scratch.write("b.tns", "1 1 1\n"));
        user.document().addStep("map 3*v");
        QVERIFY(!user.window.close());
        VERIFY_CONTAINS(user.find<QMessageBox>()->text(), "2 tensors have unsaved changes:\na.tns › map 2*v\nb.tns\n");
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(ShellTest);

} // namespace tenscope::test

#include "ShellTest.moc"

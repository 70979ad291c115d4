#include "tests/window/WindowDriver.h"

#include "ui/shell/MessageBar.h"
#include "ui/workspace/settings/Settings.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QTabBar>
#include <QToolButton>

namespace tenscope::test {

void forgetSettings()
{
    ui::waitForSettings();
    QSettings().clear();
}

WindowDriver::WindowDriver(std::optional<MemoryBudget> budget) : workspace(budget)
{
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 720);
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    settle();
}

ui::FigureLayout WindowDriver::layout() const
{
    const auto shown = find<ui::Canvas>()->figureLayout();
    if (!shown) {
        qFatal("the canvas shows nothing");
    }
    return *shown;
}

QString WindowDriver::message() const
{
    const auto* bar = window.findChild<ui::MessageBar*>();
    return bar->isVisible() ? bar->text() : QString();
}

void WindowDriver::settle()
{
    // A result may change the layout, and that asks for another frame.
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::processEvents();
        const bool isIdle = QTest::qWaitFor([this] { return workspace.jobs().isIdle(); }, 60000);
        const auto activity = workspace.jobs().activity();
        QVERIFY2(isIdle, activity ? qPrintable(activity->label) : "a stopped job goes on, or new ones keep coming");
    }
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

void WindowDriver::click(const QString& button)
{
    // Near the left, since a check box ends where its text does.
    auto* widget = find<QAbstractButton>(button);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    settle();
}

void WindowDriver::trigger(const QString& action)
{
    window.findChild<QAction*>(action)->trigger();
    settle();
}

void WindowDriver::type(const QString& field, const QString& text, bool pressReturn)
{
    auto* edit = find<QLineEdit>(field);
    edit->selectAll();
    QTest::keyClicks(edit, text);
    if (pressReturn) {
        QTest::keyClick(edit, Qt::Key_Return);
    }
    settle();
}

void WindowDriver::openTab(const QString& text)
{
    for (auto* bar : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->isVisible() && bar->tabText(tab) == text) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            }
        }
    }
    settle();
}

void WindowDriver::drag(const QString& slider, int pixels)
{
    auto* widget = find<QSlider>(slider);
    const QPoint middle = widget->rect().center();
    QTest::mousePress(widget, Qt::LeftButton, {}, middle);
    QTest::mouseMove(widget, middle + QPoint(pixels, 0));
    QTest::mouseRelease(widget, Qt::LeftButton, {}, middle + QPoint(pixels, 0));
    settle();
}

void WindowDriver::choose(const QString& box, const QString& item)
{
    auto* combo = find<QComboBox>(box);
    combo->showPopup();
    combo->view()->setCurrentIndex(combo->model()->index(combo->findText(item, Qt::MatchStartsWith), 0));
    QTest::keyClick(combo->view(), Qt::Key_Return);
    window.activateWindow();
    settle();
}

void WindowDriver::pickForMode(const QString& mode, const QString& item)
{
    // A click on the button would wait for the menu to close.
    QMenu* menu = find<QToolButton>("Menu of " + mode)->menu();
    menu->popup({});
    const QList<QAction*> actions = menu->findChildren<QAction*>();
    const auto action = std::ranges::find(actions, item, &QAction::text);
    QVERIFY2(action != actions.end(), qPrintable(item));
    auto* owner = qobject_cast<QMenu*>((*action)->parent());
    if (owner != menu) {
        owner->popup({});
    }
    QTest::mouseClick(owner, Qt::LeftButton, {}, owner->actionGeometry(*action).center());
    menu->close();
    window.activateWindow();
    settle();
}

void WindowDriver::addStep(const QString& step)
{
    press(Qt::Key_3, Qt::AltModifier);
    type("Step", step);
}

void WindowDriver::dragOn(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(widget, Qt::LeftButton, modifiers, from);
    QTest::mouseMove(widget, to);
    QTest::mouseRelease(widget, Qt::LeftButton, modifiers, to);
    settle();
}

void WindowDriver::answerDialog(Qt::Key key, const QString& text)
{
    press(key, Qt::ControlModifier);
    answerDialog(text);
}

void WindowDriver::answerDialog(const QString& text)
{
    const QWidget* topmost = QApplication::activeModalWidget();
    QVERIFY(topmost != nullptr);
    auto* edit = topmost->findChild<QLineEdit*>();
    edit->setText(text);
    QTest::keyClick(edit, Qt::Key_Return);
    window.activateWindow();
    QVERIFY(QTest::qWaitFor([this] { return window.isActiveWindow() || !window.isVisible(); }));
    settle();
}

QPoint WindowDriver::positionOf(double row, double column) const
{
    return layout().toSurface(QPointF(column + 0.5, row + 0.5)).toPoint();
}

void WindowDriver::wheel(QPoint position, int notches)
{
    auto* canvas = find<ui::Canvas>();
    QWheelEvent event(position, canvas->mapToGlobal(position), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QCoreApplication::sendEvent(canvas, &event);
    settle();
}

QString WindowDriver::readoutAt(QPoint position)
{
    QTest::mouseMove(window.windowHandle(), find<ui::Canvas>()->mapTo(&window, position));
    return readout();
}

QString WindowDriver::readout() const
{
    return window.findChild<QLabel*>(QStringLiteral("readout"))->text();
}

} // namespace tenscope::test

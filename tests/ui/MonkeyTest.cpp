#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/Canvas.h"
#include "ui/panels/modes/ModeRow.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QTabBar>
#include <QTimer>
#include <QWheelEvent>

namespace tenscope::test {
namespace {

/// Uses the window at random, and seldom waits for its jobs. It never answers a dialog, and so writes no file and runs
/// no command.
class Monkey {
public:
    Monkey(WindowDriver& user, unsigned seed) : m_user(user), m_random(seed)
    {
        // A button with a menu waits for the menu to close.
        QObject::connect(&m_patience, &QTimer::timeout, &closePopups);
        m_patience.start(50);
    }

    void act()
    {
        switch (below(10)) {
        case 0:
        case 1:
        case 2: triggerAnAction(); break;
        case 3: chooseAnItem(); break;
        case 4: typeIntoAField(); break;
        case 5: turnTheWheel(); break;
        case 6: below(2) == 0 ? addAStep() : useAModesMenu(); break;
        default: clickOrDrag();
        }
        QCoreApplication::processEvents();
        if (below(25) == 0) {
            QTest::qWait(20);
        }
        closePopups();
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (auto* dialog = qobject_cast<QDialog*>(window); dialog != nullptr && dialog->isVisible()) {
                dialog->reject();
            }
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (const auto documents = m_user.workspace.documents(); documents.size() > 5) {
            m_user.workspace.close(anyOf(documents));
        }
    }

private:
    static void closePopups()
    {
        while (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
    }

    int below(qsizetype count) { return static_cast<int>(m_random() % count); }

    template <class Items>
    Items::value_type anyOf(const Items& items)
    {
        return items[below(std::ssize(items))];
    }

    template <class Widget>
    Widget* anyUsable()
    {
        QList<Widget*> widgets = m_user.window.findChildren<Widget*>();
        widgets.removeIf([](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->rect().isEmpty();
        });
        return widgets.isEmpty() ? nullptr : anyOf(widgets);
    }

    QPoint anyPoint() { return {below(m_user.window.width()), 40 + below(m_user.window.height() - 40)}; }

    void triggerAnAction()
    {
        QAction* action = anyOf(m_user.window.menuBar()->findChildren<QAction*>(
            QRegularExpression("^(?!Quit|Open|Save|Manual|New image)[A-Z3]")));
        action->trigger();
    }

    void chooseAnItem()
    {
        if (auto* box = anyUsable<QComboBox>(); box != nullptr && box->count() > 0) {
            QTest::keyClick(box, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        }
    }

    void typeIntoAField()
    {
        const QStringList texts{"",     "0",   "1", "3",   "0.5",     "-1", "2:9",
                                "1e-3", "nan", "x", "4x4", "9x7x5x3", "30", "2:4"};
        if (auto* field = anyUsable<QLineEdit>()) {
            field->setText(anyOf(texts));
            field->setModified(true);
            QTest::keyClick(field, Qt::Key_Return);
        }
    }

    void addAStep()
    {
        const std::vector<std::string> steps{
            "transpose 1 2",     "select 1 1",   "reduce max 2",   "unsqueeze 1",  "compact",
            "narrow 1 1:3",      "map -v",       "filter v > 1e9", "matricize 1",  "reorder rcm",
            "reorder cluster 2", "reorder btf",  "reorder nd",     "reorder lexi", "reorder components",
            "cholesky",          "cast complex", "fill 2",         "fold 1 -1x3",  "sort 2 sum",
            "name 1 a"};
        if (ui::Document* document = m_user.workspace.current(); document != nullptr && below(3) == 0) {
            document->addStep(anyOf(steps));
        }
    }

    void useAModesMenu()
    {
        if (const auto* row = anyUsable<ui::ModeRow>()) {
            auto* menu = row->findChild<QMenu*>();
            menu->popup({});
            anyOf(menu->findChildren<QAction*>())->trigger();
        }
    }

    void turnTheWheel()
    {
        QWidget* target = m_user.window.childAt(anyPoint());
        if (target != nullptr) {
            const QPoint place = target->rect().center();
            QWheelEvent event(place, target->mapToGlobal(place), {}, {0, 120 * (below(9) - 3)}, {}, {},
                              Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(target, &event);
        }
    }

    void clickOrDrag()
    {
        const QWidget* button = below(2) == 0 ? anyUsable<QAbstractButton>() : nullptr;
        const QPoint from = button != nullptr ? button->mapTo(&m_user.window, QPoint(8, 8)) : anyPoint();
        if (!m_user.window.rect().contains(from)) {
            return;
        }
        const QPoint to = button != nullptr || below(2) == 0 ? from : anyPoint();
        const Qt::KeyboardModifiers held = below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier;
        QWindow* window = m_user.window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, held, from);
        QTest::mouseMove(window, to);
        if (button == nullptr && below(3) == 0) {
            // Shortcuts and jobs do not wait for a drag to end.
            below(3) == 0 ? addAStep() : triggerAnAction();
            QTest::qWait(below(4) * below(4));
            QTest::mouseMove(window, anyPoint());
        }
        QTest::mouseRelease(window, Qt::LeftButton, held, to);
        if (below(8) == 0 && to == from) {
            QTest::mouseDClick(window, Qt::LeftButton, {}, to);
        }
    }

    WindowDriver& m_user;
    std::mt19937 m_random;
    QTimer m_patience;
};

/// The offscreen platform warns of each dialog and menu, and hundreds of those lines would bury the cause of a failure.
void hidePlatformWarnings()
{
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith(u"This plugin does not support")) {
                usual(type, context, text);
            }
        });
}

} // namespace

/// TENSCOPE_MONKEY_SEED picks other actions.
class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowOutlivesRandomActions()
    {
        hidePlatformWarnings();
        const Scratch scratch;
        const QString file = scratch.write(
            "a.tns",
            writtenAs("tns", *build({300, 200, 9, 4}, randomEntries({300, 200, 9, 4}, 50000, 1)).tensor).c_str());
        WindowDriver user(MemoryBudget::parse("128M"));
        Monkey monkey(user, qEnvironmentVariableIntValue("TENSCOPE_MONKEY_SEED"));
        for (int action = 0; action < 2000; ++action) {
            if (action % 100 == 0) {
                user.workspace.opener().openFile(file);
            }
            monkey.act();
        }

        for (ui::Document* document : user.workspace.documents()) {
            user.workspace.close(document);
        }
        user.settle();
        user.workspace.opener().openFile(scratch.write("b.tns", "1 1 1\n2 3 7\n"));
        user.settle();
        user.workspace.setCurrent(user.workspace.documents().back());
        user.workspace.setNumbering(Numbering::FromOne);
        user.workspace.comparer().end();
        user.workspace.grid().end();
        user.window.findChild<QAction*>("Picture")->trigger();

        user.workspace.cursor().goTo({1, 2});
        user.settle();
        VERIFY_CONTAINS(user.readout(), "(2, 3)");
    }
};

TENSCOPE_TEST(MonkeyTest);

} // namespace tenscope::test

#include "MonkeyTest.moc"

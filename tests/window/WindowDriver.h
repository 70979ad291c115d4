#pragma once

#include "ui/canvas/Canvas.h"
#include "ui/shell/MainWindow.h"

#include <QTest>

namespace tenscope::test {

void forgetSettings();

/// A real window, and a user's hands. Each action waits until the jobs that it started are done.
class WindowDriver {
public:
    explicit WindowDriver(std::optional<MemoryBudget> budget = {});

    template <class Widget>
    Widget* find(const QString& name = {}) const
    {
        for (auto* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        qFatal("no visible %s named '%s'", Widget::staticMetaObject.className(), qPrintable(name));
    }

    ui::Document& document() const { return *workspace.current(); }
    ui::FigureLayout layout() const;
    QString message() const;

    void settle();
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& button);
    void trigger(const QString& action);
    void type(const QString& field, const QString& text, bool pressReturn = true);

    void openTab(const QString& text);

    /// Takes a slider by its middle, and moves it by so many pixels.
    void drag(const QString& slider, int pixels);

    /// Opens the list of a combo box, and picks the item that starts with the text.
    void choose(const QString& box, const QString& item);

    /// Opens the menu of a mode, given as "mode 3", and clicks the item of that name, which may be in a submenu.
    void pickForMode(const QString& mode, const QString& item);

    /// Types a step into the editor that Alt+3 opens.
    void addStep(const QString& step);

    /// Presses the mouse on a widget, moves it and lets go.
    void dragOn(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});

    /// Presses Ctrl and the key, and gives the dialog that opens this text.
    void answerDialog(Qt::Key key, const QString& text);
    void answerDialog(const QString& text);

    /// The middle of a cell, counted from 0.
    QPoint positionOf(double row, double column) const;
    void wheel(QPoint position, int notches);

    /// What the status bar says with the pointer there.
    QString readoutAt(QPoint position);
    QString readout() const;

    ui::Workspace workspace;
    ui::MainWindow window{workspace};
};

} // namespace tenscope::test

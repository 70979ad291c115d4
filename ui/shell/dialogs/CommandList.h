#pragma once

#include <QDialog>

class QLineEdit;
class QMainWindow;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace tenscope::ui {

/// All the actions in a window's menus, with their keys and their help. Typing narrows them down, and Return runs one.
class CommandList : public QDialog {
    Q_OBJECT

public:
    /// The list of keys has the mouse gestures too, and goes by menus.
    enum class Use : std::uint8_t { Keys, Search };

    CommandList(QMainWindow& window, Use use);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addHeading(const QString& text);
    void addActionsOf(const QMenu& menu, const QString& prefix);
    void addGestures();
    void narrow(const QString& typed);
    void run(const QTreeWidgetItem* item);

    QLineEdit* m_search;
    QTreeWidget* m_list;
};

} // namespace tenscope::ui

#include "ui/shell/dialogs/CommandList.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace tenscope::ui {
namespace {

QAction* actionOf(const QTreeWidgetItem* item)
{
    return item != nullptr ? item->data(0, Qt::UserRole).value<QAction*>() : nullptr;
}

} // namespace

CommandList::CommandList(QMainWindow& window, Use use)
    : QDialog(&window), m_search(new QLineEdit), m_list(new QTreeWidget)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(use == Use::Keys ? tr("Keys and Mouse") : tr("Find a Command"));
    resize(780, use == Use::Keys ? 600 : 380);
    m_search->setObjectName(tr("Search"));
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Type to search, and press Return to run"));
    m_list->setAccessibleName(tr("Commands"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusProxy(m_search);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_search);
    column->addWidget(m_list);

    if (use == Use::Keys) {
        addGestures();
    }
    for (const QAction* title : window.menuBar()->actions()) {
        if (use == Use::Keys) {
            addHeading(title->iconText());
        }
        addActionsOf(*title->menu(), {});
    }
    for (const int section : {0, 1}) {
        m_list->resizeColumnToContents(section);
        m_list->setColumnWidth(section, m_list->columnWidth(section) + 12);
    }
    if (use == Use::Search) {
        narrow({});
    }
    connect(m_search, &QLineEdit::textChanged, this, &CommandList::narrow);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &CommandList::run);
}

void CommandList::addHeading(const QString& text)
{
    auto* item = new QTreeWidgetItem(m_list, {text});
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    item->setFont(0, bold);
    item->setBackground(0, palette().alternateBase());
    item->setFirstColumnSpanned(true);
}

void CommandList::addActionsOf(const QMenu& menu, const QString& prefix)
{
    for (QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            addActionsOf(*action->menu(), action->iconText() + QStringLiteral(": "));
        } else if (!action->objectName().isEmpty()) {
            auto* item =
                new QTreeWidgetItem(m_list, {prefix + action->iconText(),
                                             action->shortcut().toString(QKeySequence::NativeText), action->toolTip()});
            item->setData(0, Qt::UserRole, QVariant::fromValue(action));
            item->setForeground(0, action->isEnabled() ? palette().text() : palette().placeholderText());
            item->setForeground(2, palette().placeholderText());
        }
    }
}

void CommandList::addGestures()
{
    addHeading(tr("Mouse"));
    for (const QStringList& gesture :
         {QStringList{tr("Zoom"), tr("Wheel"), tr("At the pointer; a double click zooms in too")},
          {tr("Zoom the Rows"), tr("Alt+wheel"), tr("The columns stay as they are")},
          {tr("Zoom the Columns"), tr("Shift+wheel"), tr("The rows stay as they are")},
          {tr("Pan"), tr("Drag"), tr("In 3D it turns, and in Pairs it filters")},
          {tr("Zoom to a Box"), tr("Shift+drag"), tr("In the single picture")},
          {tr("Set the Color Range"), tr("Drag"),
           tr("On an end of the color bar; a click on it opens the other options")},
          {tr("Go to the Next Mark"), tr("Click"), tr("On its swatch in the legend")},
          {tr("Show Tensors Side by Side"), tr("Ctrl+click"), tr("On their tabs; Shift+click takes a run of them")}}) {
        (new QTreeWidgetItem(m_list, gesture))->setForeground(2, palette().placeholderText());
    }
}

void CommandList::narrow(const QString& typed)
{
    const QStringList words = typed.split(u' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    QTreeWidgetItem* best = nullptr;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        item->setHidden(!hasAll(item->isFirstColumnSpanned()
                                    ? QString()
                                    : QStringList{item->text(0), item->text(1), item->text(2)}.join(u' ')));
        const bool runs = !item->isHidden() && actionOf(item) != nullptr && actionOf(item)->isEnabled();
        // A match in the name comes before one in the help.
        if (runs && (best == nullptr || (hasAll(item->text(0)) && !hasAll(best->text(0))))) {
            best = item;
        }
    }
    m_list->setCurrentItem(best);
}

void CommandList::run(const QTreeWidgetItem* item)
{
    if (QAction* action = actionOf(item); action != nullptr && action->isEnabled()) {
        accept();
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }
}

void CommandList::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: run(m_list->currentItem()); break;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        // Not through sendEvent(), which would hand a key that the list has no use for back to this dialog.
        static_cast<QObject*>(m_list)->event(event);
        event->accept();
        break;
    default: QDialog::keyPressEvent(event);
    }
}

} // namespace tenscope::ui

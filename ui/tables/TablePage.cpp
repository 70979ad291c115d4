#include "ui/tables/TablePage.h"

#include "ui/widgets/Widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QTableView>
#include <QVBoxLayout>

namespace tenscope::ui {

TablePage::TablePage(Workspace& workspace, const QString& name)
    : m_workspace(workspace), m_caption(plainLabel({}, "faint")), m_controls(new QHBoxLayout), m_table(new QTableView)
{
    m_caption->setObjectName(tr("Caption"));
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_caption->setMinimumHeight(24);
    m_caption->setWordWrap(true);
    m_controls->setContentsMargins(12, 6, 10, 6);
    m_controls->setSpacing(8);
    m_controls->addWidget(m_caption, 1);
    m_table->setObjectName(name);
    m_table->setAccessibleName(name);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionMode(QAbstractItemView::ContiguousSelection);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);

    for (QHeaderView* header : {m_table->horizontalHeader(), m_table->verticalHeader()}) {
        header->setHighlightSections(false);
    }
    m_table->installEventFilter(this);
    setFocusProxy(m_table);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(m_controls);
    column->addWidget(m_table);

    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &TablePage::requestIfVisible);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        clear();
    });
}

void TablePage::submit(std::function<void(const JobContext&)> work)
{
    m_workspace.jobs().submit({this, Lane::Purpose::Panel}, {tr("Filling the table"), Job::Earlier::Finish,
                                                             std::move(work), m_workspace.messages().reporter()});
}

void TablePage::setCaption(const QString& text)
{
    m_caption->setText(text);
}

void TablePage::addControl(QWidget* control)
{
    m_controls->addWidget(control);
}

void TablePage::requestIfVisible()
{
    if (isVisible() && m_workspace.current() != nullptr) {
        request(*m_workspace.current());
    }
}

void TablePage::showEvent(QShowEvent* /*event*/)
{
    requestIfVisible();
}

bool TablePage::eventFilter(QObject* watched, QEvent* event)
{
    // The window has shortcuts for keys that mean something else in a table.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    const auto* key = isKey ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && key->matches(QKeySequence::Copy)) {
        event->accept();
        if (event->type() == QEvent::KeyPress && m_table->selectionModel()->hasSelection()) {
            copy();
        }
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride && key != nullptr &&
        (key->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0 &&
        ((!key->text().isEmpty() && key->key() != Qt::Key_Delete) || key->key() == Qt::Key_Left ||
         key->key() == Qt::Key_Right)) {
        event->accept();
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace tenscope::ui

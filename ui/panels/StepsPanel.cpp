#include "ui/panels/StepsPanel.h"

#include "core/ops/StepText.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QVBoxLayout>

namespace tenscope::ui {
namespace {

/// Beside its text, an item keeps the step as it is stored, which an untouched item gives back unchanged.
constexpr int kStoredStepRole = Qt::UserRole;

} // namespace

StepsPanel::StepsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_list(new QListWidget), m_new(new QLineEdit),
      m_help(plainLabel({}, "faint")), m_buttons(new QWidget)
{
    m_list->setObjectName(tr("Steps"));
    m_list->setAccessibleName(tr("Steps"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_new->setObjectName(tr("New step"));
    m_new->setAccessibleName(tr("New step"));
    m_new->setPlaceholderText(tr("Type a step, such as reduce sum 1"));
    m_help->setWordWrap(true);
    m_help->setAlignment(Qt::AlignTop);
    m_help->setFixedHeight(4 * fontMetrics().lineSpacing());
    m_help->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_buttons->setLayout(makeButtons());

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 12, 12, 8);
    column->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_new, makeCatalog(), m_help, m_list, m_buttons}) {
        column->addWidget(widget, widget == m_list ? 1 : 0);
    }

    connect(m_new, &QLineEdit::returnPressed, this, &StepsPanel::add);
    connect(m_new, &QLineEdit::textChanged, this, &StepsPanel::explain);
    connect(m_list, &QListWidget::currentTextChanged, this, &StepsPanel::explain);
    connect(m_list, &QListWidget::itemChanged, this, &StepsPanel::applyList);
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &StepsPanel::applyList);
    m_new->installEventFilter(this);
    new QShortcut(QKeySequence::Delete, m_list, this, &StepsPanel::remove, Qt::WidgetShortcut);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &StepsPanel::refresh);
    explain({});
}

QLayout* StepsPanel::makeButtons()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 0, 0);
    const auto addButton = [&](const QString& text, const QString& help, const std::function<void()>& run) {
        QToolButton* button = textButton(text, help);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, run);
    };
    addButton(tr("Edit"), tr("Or double-click the step"), [this] { m_list->editItem(m_list->currentItem()); });
    addButton(tr("Up"), tr("Apply it earlier; or drag it"), [this] { move(-1); });
    addButton(tr("Down"), tr("Apply it later; or drag it"), [this] { move(1); });
    addButton(tr("Remove"), tr("Or press Delete"), [this] { remove(); });
    row->addStretch();
    return row;
}

QWidget* StepsPanel::makeCatalog()
{
    QComboBox* catalog = choiceBox(tr("All steps"), tr("Start a step from the list of all"), {});
    for (const Step& step : steps()) {
        catalog->addItem(toQt(step.usage()));
        catalog->setItemData(catalog->count() - 1, plainToolTip(toQt(step.help)), Qt::ToolTipRole);
    }
    catalog->setPlaceholderText(tr("or pick one…"));
    catalog->setCurrentIndex(-1);
    catalog->setMaxVisibleItems(catalog->count());
    catalog->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(catalog, &QComboBox::activated, this, [this, catalog](int row) {
        catalog->setCurrentIndex(-1);
        m_new->setText(toQt(steps()[row].name) + u' ');
        m_new->setFocus();
    });
    return catalog;
}

bool StepsPanel::eventFilter(QObject* watched, QEvent* event)
{
    // An empty field has nothing to undo, and leaves those keys to the window.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    return (key != nullptr && m_new->text().isEmpty() &&
            (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) ||
           QWidget::eventFilter(watched, event);
}

void StepsPanel::add()
{
    if (m_workspace.current() == nullptr || m_new->text().trimmed().isEmpty()) {
        return;
    }
    if (m_workspace.messages().attempt(
            [&] { m_workspace.current()->addStep(storedStep(m_new->text().toStdString())); })) {
        m_new->setText({});
    }
}

void StepsPanel::move(int rows)
{
    const int from = m_list->currentRow();
    if (from >= 0 && from + rows >= 0 && from + rows < m_list->count()) {
        m_list->insertItem(from + rows, m_list->takeItem(from));
        m_list->setCurrentRow(from + rows);
        applyList();
    }
}

void StepsPanel::remove()
{
    delete m_list->currentItem();
    applyList();
}

void StepsPanel::applyList()
{
    if (m_workspace.current() == nullptr) {
        return;
    }
    m_workspace.messages().attempt([&] {
        std::vector<std::string> edited;
        for (int row = 0; row < m_list->count(); ++row) {
            const std::string text = m_list->item(row)->text().trimmed().toStdString();
            const std::string before = m_list->item(row)->data(kStoredStepRole).toByteArray().toStdString();
            if (!text.empty()) {
                edited.push_back(text == shownStep(before) ? before : storedStep(text));
            }
        }
        // The list must not be filled anew while it is still busy with its own change.
        const QScopedValueRollback busy(m_applying, true);
        m_workspace.current()->setSteps(edited);
        QMetaObject::invokeMethod(this, &StepsPanel::refresh, Qt::QueuedConnection);
    });
}

void StepsPanel::refresh()
{
    const Document* document = m_workspace.current();
    if (document == nullptr || m_applying) {
        return;
    }
    const std::vector<std::string>& wanted = document->recipe().input.steps;
    const auto applied = std::ranges::mismatch(wanted, document->loadedInput().steps).in1 - wanted.begin();
    const int countBefore = m_list->count();
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > std::ssize(wanted)) {
        delete m_list->item(m_list->count() - 1);
    }
    for (int row = 0; row < std::ssize(wanted); ++row) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(toQt(shownStep(wanted[row])));
        item->setData(kStoredStepRole, QByteArray::fromStdString(wanted[row]));
        QFont font = m_list->font();
        font.setItalic(row >= applied);
        item->setFont(font);
        item->setToolTip(plainToolTip(row < applied ? item->text() : tr("%1\nNot applied yet").arg(item->text())));
    }
    if (m_list->count() > countBefore || m_list->currentRow() < 0) {
        m_list->setCurrentRow(m_list->count() - 1);
    }
    m_buttons->setEnabled(m_list->count() > 0);
    explain(m_new->text().isEmpty() && m_list->currentItem() != nullptr ? m_list->currentItem()->text()
                                                                        : m_new->text());
}

void StepsPanel::explain(const QString& typed)
{
    const std::string name = typed.trimmed().section(u' ', 0, 0).toLower().toStdString();
    const auto step = std::ranges::find_if(steps(), [&](const Step& known) { return known.name.starts_with(name); });
    m_help->setText(name.empty() || step == steps().end()
                        ? tr("Steps change the tensor, in order. The file stays as it is.")
                        : toQt(step->usage()) + u'\n' + toQt(step->help));
}

} // namespace tenscope::ui

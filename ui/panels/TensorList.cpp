#include "ui/panels/TensorList.h"

#include "core/recipe/Recipe.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace tenscope::ui {
namespace {

constexpr int kShapeRole = Qt::UserRole;

QRect crossIn(const QRect& item)
{
    return {item.right() - 24, item.top() + 7, 16, 16};
}

/// The name, and the shape or the tuning in a fainter line below it.
class TensorDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, (2 * option.fontMetrics.height()) + 16};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selected || hovered) {
            QColor tint = option.palette.color(selected ? QPalette::Highlight : QPalette::Text);
            tint.setAlpha(selected ? 44 : 14);
            painter->setPen(Qt::NoPen);
            painter->setBrush(tint);
            painter->drawRoundedRect(option.rect.adjusted(4, 1, -4, -1), 5, 5);
        }
        const auto line = [&](int role, QPalette::ColorRole color, Qt::Alignment side, int spared) {
            const QRect area = option.rect.adjusted(12, 7, -10 - spared, -7);
            painter->setPen(option.palette.color(color));
            painter->drawText(
                area, static_cast<int>(side) | Qt::TextSingleLine,
                option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideMiddle, area.width()));
        };
        line(Qt::DisplayRole, QPalette::Text, Qt::AlignTop, hovered ? 16 : 0);
        line(kShapeRole, QPalette::PlaceholderText, Qt::AlignBottom, 0);
        if (hovered) {
            glyphIcon(Glyph::Close).paint(painter, crossIn(option.rect));
        }
        painter->restore();
    }
};

} // namespace

TensorList::TensorList(Workspace& workspace, QWidget* parent) : QListWidget(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Open tensors"));
    setFocusPolicy(Qt::TabFocus);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new TensorDelegate(this));
    viewport()->setAttribute(Qt::WA_Hover);
    connect(&workspace, &Workspace::documentsChanged, this, &TensorList::refresh);
    connect(&workspace, &Workspace::currentChanged, this, &TensorList::refresh);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            m_workspace.setCurrent(m_workspace.documents().at(row));
        }
    });
}

void TensorList::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && (event->button() == Qt::MiddleButton || crossIn(visualRect(index)).contains(event->pos()))) {
        m_workspace.requestClose(m_workspace.documents().at(index.row()));
    } else {
        QListWidget::mousePressEvent(event);
    }
}

void TensorList::refresh()
{
    const QSignalBlocker quiet(this);
    const std::vector<Document*> documents = m_workspace.documents();
    while (count() > std::ssize(documents)) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < std::ssize(documents); ++row) {
        const Input& input = documents[row]->loadedInput();
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        const QString name = documents[row]->isPinned() ? tr("%1, pinned").arg(toQt(input.name())) : toQt(input.name());
        entry->setText(documents[row] == m_workspace.comparer().reference() ? tr("B: %1").arg(name) : name);
        const QString detail =
            toQt(input.source.isTunable() ? input.source.describeTuning()
                                          : documents[row]->loaded().own().tensor->shape().toString(" × "));
        entry->setData(kShapeRole, detail);
        entry->setToolTip(
            plainToolTip(input.source->file() != nullptr ? fromPath(input.source->file()->path) : detail));
        if (documents[row] == m_workspace.current()) {
            setCurrentRow(row);
        }
    }
}

} // namespace tenscope::ui

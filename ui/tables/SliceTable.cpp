#include "ui/tables/SliceTable.h"

#include "core/analysis/Ranking.h"
#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/tables/NumberDelegate.h"
#include "ui/widgets/Widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QShortcut>
#include <QTableView>

namespace tenscope::ui {
namespace {

/// Qt fills an open editor again whenever the model changes, in the middle of what is being typed.
class FillOnceDelegate final : public NumberDelegate {
public:
    using NumberDelegate::NumberDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        if (!editor->property("filled").toBool()) {
            editor->setProperty("filled", true);
            NumberDelegate::setEditorData(editor, index);
        }
    }
};

QString captionOf(const SliceModel& model, const View& view)
{
    const Plane& plane = model.plane();
    QStringList parts;
    for (std::size_t mode = 0; mode < plane.shape.order(); ++mode) {
        if (!view.isAxis(mode)) {
            const QString slice = toQt(isolated(model.tensor()->modeName(mode)) + " = " +
                                       nameOfIndex(plane.modes[mode], plane.selection[mode].begin));
            parts.append(view.choice(mode).isSlice() ? slice : QObject::tr("%1 (most entries)").arg(slice));
        }
    }
    if (model.leavesCellsOut()) {
        parts.append(QObject::tr("only the cells within A's shape; Entries lists all"));
    }
    if (model.isCut()) {
        parts.append(QObject::tr("up to %1 rows and columns; go to a cell for others")
                         .arg(toQt(formatCount(SliceModel::kMostSections))));
    }
    return parts.isEmpty() ? QObject::tr("Type into a cell to set it") : parts.join(QStringLiteral("  ·  "));
}

} // namespace

SliceTable::SliceTable(Workspace& workspace) : TablePage(workspace, tr("Cells")), m_absent(new QLineEdit)
{
    table().setModel(&m_model);
    table().setItemDelegate(new FillOnceDelegate(this));
    table().setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                            QAbstractItemView::AnyKeyPressed);
    table().verticalHeader()->setMaximumWidth(SliceModel::kWidestRowHeader);
    m_absent->setObjectName(tr("absent"));
    m_absent->setAccessibleName(tr("Text in absent cells"));
    m_absent->setPlaceholderText(tr("fill value"));
    m_absent->setToolTip(tr("What stands in absent cells, also in a copy. A space leaves them blank."));
    m_absent->setFixedWidth(80);
    QToolButton* save = textButton(tr("Export CSV…"), tr("Save the whole slice"));
    for (QWidget* control : std::initializer_list<QWidget*>{plainLabel(tr("absent")), m_absent, save}) {
        addControl(control);
    }
    connect(m_absent, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_model.setAbsentText(text.isEmpty() ? std::nullopt : std::optional(text.trimmed()));
    });
    connect(save, &QToolButton::clicked, this, [this] {
        if (m_model.tensor()) {
            emit exportRequested(textOf(m_model.plane().selection, ','));
        }
    });
    connect(&m_model, &SliceModel::edited, this, &SliceTable::assign);
    new QShortcut(
        QKeySequence::Delete, &table(), this,
        [this] {
            if (table().selectionModel()->hasSelection()) {
                assign(selectedCells(), {});
            }
        },
        Qt::WidgetShortcut);
}

Selection SliceTable::selectedCells() const
{
    const QItemSelectionRange range = table().selectionModel()->selection().first();
    return m_model.cellsBetween(range.topLeft(), range.bottomRight());
}

void SliceTable::assign(const Selection& cells, const QString& text)
{
    Document& document = *workspace().current();
    workspace().messages().attempt([&] {
        const std::string step = stepToAssign(cells, text.toStdString());
        // After the edit, another slice may be the fullest.
        View view = document.view();
        for (std::size_t mode = 0; mode < std::min(cells.size(), document.tensor().order()); ++mode) {
            view = view.isAxis(mode) ? view : withChoice(view, document.tensor().order(), mode, {cells[mode]});
        }
        document.beginGesture();
        document.setView(view);
        document.addStep(step);
        document.endGesture();
    });
}

void SliceTable::request(const Document& document)
{
    // A vector reads best as a column.
    const View view =
        document.loaded().own().tensor->order() == 1 ? transposed(document.ownView()) : document.ownView();
    submit([this, view, compared = document.loaded().compared,
            tensor = document.loaded().own().tensor](const JobContext& context) {
        const Plane plane = resolvePlane(*tensor, sliced(asSinglePicture(view), tensor->order()), context);
        const auto first = view.viewport ? std::nullopt : firstSelected(*tensor, plane.selection, context);
        std::vector<Index> start = first ? tensor->entries().coordinate(*first) : cornerOf(plane.selection);
        start.resize(std::max<std::size_t>(start.size(), 2));
        context.deliver([this, view, compared, tensor, plane, start] {
            m_model.setCompared(compared);
            take(tensor, plane, view, start[plane.rowMode], start[plane.columnMode]);
        });
    });
}

void SliceTable::take(const TensorPtr& tensor, const Plane& plane, const View& view, Index firstRow, Index firstColumn)
{
    // A large slice is mostly empty, and opens at its first entry.
    constexpr std::uint64_t kLarge = 1000;
    const bool seeksEntry = !view.viewport && (!m_model.tensor() || m_model.plane() != plane) &&
                            std::max(plane.rows().size(), plane.columns().size()) > kLarge;
    Viewport viewport = plane.visible(view.viewport);
    const auto reach = [](Interval& visible, double index) {
        visible.begin = index < visible.begin + SliceModel::kMostSections ? visible.begin : index;
    };
    if (!view.viewport) {
        reach(viewport.rows, firstRow);
        reach(viewport.columns, firstColumn);
    }
    const bool wide = plane.labelsOf(plane.columnMode) || tensor->info().kind == ValueKind::Complex;
    table().horizontalHeader()->setDefaultSectionSize(m_model.isCompared() ? 200
                                                                           : (wide ? SliceModel::kWideColumn : 76));
    m_model.show(tensor, plane, viewport);
    setCaption(captionOf(m_model, view));
    if (std::exchange(m_followed, view.viewport) != view.viewport && view.viewport) {
        const QModelIndex middle = m_model.indexOf(static_cast<std::uint64_t>(view.viewport->rows.at(0.5)),
                                                   static_cast<std::uint64_t>(view.viewport->columns.at(0.5)));
        table().setCurrentIndex(middle);
        table().scrollTo(middle, QAbstractItemView::PositionAtCenter);
    } else if (seeksEntry) {
        table().scrollTo(m_model.indexOf(firstRow, firstColumn), QAbstractItemView::PositionAtCenter);
    }
}

void SliceTable::clear()
{
    m_model.clear();
    m_followed.reset();
}

SliceTable::Text SliceTable::textOf(const Selection& cells, char separator) const
{
    const SliceTextOptions options{m_absent->text().isEmpty() ? std::nullopt
                                                              : std::optional(m_absent->text().trimmed().toStdString()),
                                   separator, separator == ','};
    return [cells, options, tensor = m_model.tensor(), plane = m_model.plane()](const Context& context) {
        return sliceAsText(*tensor, plane.rowMode, plane.columnMode, cells, options, context);
    };
}

void SliceTable::copy()
{
    const auto work = [this, text = textOf(selectedCells(), '\t')](const JobContext& context) {
        context.deliver([this, copied = toQt(text(context))] {
            QGuiApplication::clipboard()->setText(copied);
            emit workspace().messages().mentioned(tr("Copied the cells"));
        });
    };
    workspace().jobs().submit({this, Lane::Purpose::Search},
                              {tr("Copying"), Job::Earlier::Stop, work,
                               [this](const QString& message) { emit workspace().messages().failed(message); }});
}

} // namespace tenscope::ui

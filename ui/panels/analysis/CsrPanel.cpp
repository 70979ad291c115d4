#include "ui/panels/analysis/CsrPanel.h"

#include "core/analysis/Excerpt.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/ArrayView.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QLabel>

namespace tenscope::ui {

CsrPanel::CsrPanel(Workspace& workspace)
    : LazyPanel(workspace, tr("Compressing the slice"), Follows::Selection), m_caption(wrappedLabel({}, "faint")),
      m_pointers(new ArrayView({QStringLiteral("pos")})),
      m_entries(new ArrayView({QStringLiteral("crd"), QStringLiteral("vals")}))
{
    m_caption->setContentsMargins(12, 8, 12, 8);
    for (ArrayView* view : {m_pointers, m_entries}) {
        view->setFont(Surface().font(11));
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(1);
    grid->addWidget(m_caption, 0, 0, 1, 2);
    grid->addWidget(m_pointers, 1, 0);
    grid->addWidget(m_entries, 1, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    grid->setRowStretch(1, 1);

    const auto link = [&](ArrayView* view, Selection (CsrPanel::*cellsOf)(std::uint64_t) const) {
        connect(view, &ArrayView::pointedAt, this, [this, cellsOf, &workspace](std::uint64_t place) {
            lightElements((this->*cellsOf)(place));
            emit workspace.cursor().lit((this->*cellsOf)(place));
        });
        connect(view, &ArrayView::activated, this,
                [this, cellsOf, &workspace](std::uint64_t place) { workspace.cursor().show((this->*cellsOf)(place)); });
        connect(view, &ArrayView::left, this, [&workspace] { emit workspace.cursor().lit({}); });
    };
    link(m_pointers, &CsrPanel::cellsOfRow);
    link(m_entries, &CsrPanel::cellOfEntry);
    connect(&workspace.cursor(), &CellCursor::hovered, this, &CsrPanel::lightElements);
}

LazyPanel::Answering CsrPanel::prepare(const Question& question)
{
    return [this, question](const Context& context) -> Showing {
        const TensorPtr& tensor = question.loaded.tensor;
        const Plane plane = resolvePlane(*tensor, sliced(asSinglePicture(question.view), tensor->order()), context);
        return [this, plane, matrix = matrixOf(tensor, plane.selection, plane.rowMode, plane.columnMode, context)] {
            showMatrix(matrix, plane);
        };
    };
}

void CsrPanel::showMessage(const QString& text)
{
    m_matrix.reset();
    m_pointers->setArrays(0, {});
    m_entries->setArrays(0, {});
    m_caption->setText(text);
}

void CsrPanel::showMatrix(TensorPtr matrix, const Plane& plane)
{
    m_matrix = std::move(matrix);
    m_plane = plane;
    const bool isMended =
        workspace().current() != nullptr && !workspace().current()->loaded().report.arrayFaults.empty();
    QStringList parts;
    for (std::size_t mode = 0; mode < plane.shape.order(); ++mode) {
        if (mode != plane.rowMode && mode != plane.columnMode) {
            parts.append(toQt(isolated(TensorInfo{.shape = {}, .modes = plane.modes}.modeName(mode)) + " = " +
                              formatRange(plane.selection[mode])));
        }
    }
    m_caption->setText(
        (parts.isEmpty() ? tr("The matrix") : tr("The slice at %1").arg(parts.join(QStringLiteral(", ")))) +
        tr(". The arrays count from 0.") +
        (isMended ? tr(" They are made anew from the entries, and so lack the faults of the source's arrays.")
                  : QString()));
    m_pointers->setArrays(m_matrix->shape()[0] + 1, [this](std::uint64_t row) {
        return QStringList{QString::number(rowPointer(*m_matrix, row))};
    });
    m_entries->setArrays(m_matrix->nnz(), [this](std::uint64_t entry) {
        const EntryBatch& entries = m_matrix->entries();
        return QStringList{
            QString::number(entries.indices[1][entry]),
            toQt(entries.imaginary != nullptr ? formatValue(entries, entry) : formatRounded(entries.values[entry], 4))};
    });
}

Selection CsrPanel::cellsOfRow(std::uint64_t row) const
{
    return m_plane.narrowed(IndexRange::only(std::min(m_plane.rows().begin + row, m_plane.rows().end - 1)),
                            m_plane.columns());
}

Selection CsrPanel::cellOfEntry(std::uint64_t entry) const
{
    return m_plane.narrowed(IndexRange::only(m_plane.rows().begin + m_matrix->indices(0)[entry]),
                            IndexRange::only(m_plane.columns().begin + m_matrix->indices(1)[entry]));
}

void CsrPanel::lightElements(const Selection& cells)
{
    if (!m_matrix || !isVisible() || cells.size() != m_plane.shape.order()) {
        return;
    }
    const auto offsetsIn = [&](std::size_t mode) {
        const IndexRange all = m_plane.rangeOf(mode);
        const IndexRange range = mode < cells.size() ? cells[mode] : all;
        return IndexRange{std::clamp(range.begin, all.begin, all.end - 1) - all.begin,
                          std::clamp(range.end, all.begin + 1, all.end) - all.begin};
    };
    // A bin may span several rows, of which the first with an entry in it is the one meant.
    const IndexRange rows = offsetsIn(m_plane.rowMode);
    const EntryBatch run = m_matrix->candidates(std::array{rows, offsetsIn(m_plane.columnMode)});
    const std::span columns(run.indices[1], std::min<std::size_t>(run.size, 1U << 20U));
    const auto found = std::ranges::find_if(
        columns, [range = offsetsIn(m_plane.columnMode)](Index column) { return range.contains(column); });
    const std::uint64_t row = found != columns.end() ? run.indices[0][found - columns.begin()] : rows.begin;
    const EntryBatch lit = m_matrix->candidates(std::array{IndexRange::only(row), offsetsIn(m_plane.columnMode)});
    const auto first = static_cast<std::uint64_t>(lit.values - m_matrix->entries().values);
    m_pointers->light(row, row + 1);
    m_entries->light(first, first + lit.size);
}

} // namespace tenscope::ui

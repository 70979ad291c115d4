#include "ui/tables/EntryTable.h"

#include "core/render/view/Plane.h"
#include "ui/figure/QtText.h"
#include "ui/tables/NumberDelegate.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTableView>

namespace tenscope::ui {

EntryTable::EntryTable(Workspace& workspace) : TablePage(workspace, tr("Entries"))
{
    table().setModel(&m_model);
    table().setItemDelegate(new NumberDelegate(this));
    table().setSelectionBehavior(QAbstractItemView::SelectRows);
    table().verticalHeader()->hide();
    QHeaderView* header = table().horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Stretch);

    header->setSortIndicatorShown(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this, &workspace](int column, Qt::SortOrder order) {
        m_order = {static_cast<std::size_t>(std::max(column, 0)), order == Qt::DescendingOrder};
        if (workspace.current() != nullptr) {
            request(*workspace.current());
        }
    });
    connect(&table(), &QTableView::activated, this, [this, &workspace](const QModelIndex& index) {
        const LoadedTensor& loaded = workspace.current()->loaded();
        if (loaded.compared ? m_model.compared() == loaded.compared : m_model.tensor() == loaded.tensor) {
            workspace.cursor().show(cellsAt(m_model.cellAt(index.row())));
        }
    });
}

void EntryTable::request(const Document& document)
{
    submit([this, asked = m_order, view = document.view(), loaded = document.loaded()](const JobContext& context) {
        // In a comparison, the entries are ranked by a tensor that holds the column to sort by.
        const EntryOrder order{std::min(asked.column, loaded.tensor->order()), asked.descending};
        const TensorPtr tensor =
            loaded.compared && order.column == loaded.tensor->order()
                ? comparedColumn(*loaded.compared,
                                 static_cast<ComparedColumn>(std::min<std::size_t>(asked.column - order.column, 2)),
                                 context)
                : loaded.tensor;
        const Plane plane = resolvePlane(*loaded.tensor, view, context);
        context.deliver([this, tensor, compared = loaded.compared,
                         ranking = rankEntries(*tensor, plane.cellsIn(plane.visible(view.viewport)), order, kMostRows,
                                               context)] {
            m_model.show(tensor, ranking.places, compared);
            const QString count =
                toQt(counted(ranking.total, "entry", "entries")) + (compared ? tr(" of A or B") : QString());
            setCaption(
                ranking.total > kMostRows
                    ? tr("The first %1 of %2 in view; sort or zoom for others").arg(toQt(formatCount(kMostRows)), count)
                    : tr("%1 in view; double-click one to see it").arg(count));
        });
    });
}

void EntryTable::clear()
{
    m_model.show(nullptr, {});
}

void EntryTable::copy()
{
    const QItemSelectionRange range = table().selectionModel()->selection().first();
    QGuiApplication::clipboard()->setText(m_model.textOfRows(range.top(), range.bottom()));
    emit workspace().messages().mentioned(tr("Copied the entries"));
}

} // namespace tenscope::ui

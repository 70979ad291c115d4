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
        if (m_model.tensor() == workspace.current()->loaded().own().tensor) {
            workspace.cursor().show(cellsAt(m_model.cellAt(index.row())));
        }
    });
}

void EntryTable::request(const Document& document)
{
    submit([this, order = m_order, view = document.ownView(), compared = document.loaded().compared != nullptr,
            tensor = document.loaded().own().tensor](const JobContext& context) {
        const Plane plane = resolvePlane(*tensor, view, context);
        context.deliver([this, tensor, compared,
                         ranking = rankEntries(*tensor, plane.cellsIn(plane.visible(view.viewport)), order, kMostRows,
                                               context)] {
            m_model.show(tensor, ranking.places);
            const QString count =
                toQt(counted(ranking.total, "entry", "entries")) + (compared ? tr(" of A") : QString());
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

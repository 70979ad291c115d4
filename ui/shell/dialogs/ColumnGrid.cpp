#include "ui/shell/dialogs/ColumnGrid.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QHeaderView>

namespace tenscope::ui {

ColumnGrid::ColumnGrid()
{
    setAccessibleName(tr("The table's first rows"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
}

void ColumnGrid::showColumns(const ColumnChoices& columns)
{
    m_columns = columns;
    setRowCount(1);
    setRowCount(static_cast<int>(columns.rows.size()) + 1);
    setColumnCount(static_cast<int>(columns.uses.size()));
    for (int column = 0; column < columnCount(); ++column) {
        if (cellWidget(0, column) == nullptr) {
            QComboBox* box = choiceBox(tr("Role of column %1").arg(column + 1), tr("What this column is taken for"),
                                       namesOf(kColumnUses));
            connect(box, &QComboBox::activated, this,
                    [this, column](int place) { emit chosen(column, kColumnUses.at(place).value); });
            setCellWidget(0, column, box);
            setRowHeight(0, box->sizeHint().height() + 2);
            setColumnWidth(column, 128);
        }
        static_cast<QComboBox*>(cellWidget(0, column))->setCurrentIndex(static_cast<int>(columns.uses[column]));
        for (int row = 1; const std::vector<std::string>& fields : columns.rows) {
            auto* item = new QTableWidgetItem(column < std::ssize(fields) ? toQt(fields[column]) : QString());
            item->setFlags(columns.uses[column] == ColumnUse::LeftOut ? Qt::NoItemFlags : Qt::ItemIsEnabled);
            setItem(row++, column, item);
        }
    }
}

} // namespace tenscope::ui

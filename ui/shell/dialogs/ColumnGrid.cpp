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
            box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 12);
            setCellWidget(0, column, box);
            setRowHeight(0, box->sizeHint().height() + 2);
        }
        static_cast<QComboBox*>(cellWidget(0, column))->setCurrentIndex(static_cast<int>(columns.uses[column]));
        for (int row = 1; const std::vector<std::string>& fields : columns.rows) {
            auto* item = new QTableWidgetItem(column < std::ssize(fields) ? toQt(fields[column]) : QString());
            item->setFlags(columns.uses[column] == ColumnUse::LeftOut ? Qt::NoItemFlags : Qt::ItemIsEnabled);
            setItem(row++, column, item);
        }
        const int ofRole = fontMetrics().horizontalAdvance(toQt(nameOf(kColumnUses, columns.uses[column]))) + 40;
        int widest = 0;
        for (int row = 1; row < rowCount(); ++row) {
            widest = std::max(widest, fontMetrics().horizontalAdvance(item(row, column)->text()) + 12);
        }
        setColumnWidth(column, std::max(ofRole, std::min(widest, 148)));
    }
}

} // namespace tenscope::ui

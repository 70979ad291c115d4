#pragma once

#include "core/io/tables/ColumnChoices.h"

#include <QTableWidget>

namespace tenscope::ui {

/// A table's first rows, with a choice above each column of what it is taken for.
class ColumnGrid : public QTableWidget {
    Q_OBJECT

public:
    ColumnGrid();

    void showColumns(const ColumnChoices& columns);
    const ColumnChoices& columns() const { return m_columns; }

signals:
    void chosen(std::size_t column, ColumnUse use);

private:
    ColumnChoices m_columns;
};

} // namespace tenscope::ui

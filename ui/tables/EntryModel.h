#pragma once

#include "core/tensor/SparseTensor.h"

#include <QAbstractTableModel>

namespace tenscope::ui {

/// Some of a tensor's entries, one to a row: its indices, then its value.
class EntryModel : public QAbstractTableModel {
    Q_OBJECT

public:
    void show(TensorPtr tensor, std::vector<std::size_t> places);

    const TensorPtr& tensor() const { return m_tensor; }
    std::vector<Index> cellAt(int row) const { return m_tensor->entries().coordinate(m_places[row]); }

    /// Those rows as lines of coordinate text, with tabs.
    QString textOfRows(int first, int last) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TensorPtr m_tensor;
    std::vector<std::size_t> m_places;
};

} // namespace tenscope::ui

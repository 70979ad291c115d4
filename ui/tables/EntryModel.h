#pragma once

#include "core/analysis/Compared.h"

#include <QAbstractTableModel>

namespace tenscope::ui {

/// Some of a tensor's entries, one to a row: its indices, then its value.
class EntryModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// In a comparison, the tensor has the cells of both, and a row ends in a, b and the error.
    void show(TensorPtr tensor, std::vector<std::size_t> places, ComparedPtr compared = {});

    const TensorPtr& tensor() const { return m_tensor; }
    const ComparedPtr& compared() const { return m_compared; }
    std::vector<Index> cellAt(int row) const { return m_tensor->entries().coordinate(m_places[row]); }

    /// Those rows as lines of coordinate text, with tabs.
    QString textOfRows(int first, int last) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::optional<std::complex<double>> comparedAt(int row, int column) const;

    TensorPtr m_tensor;
    ComparedPtr m_compared;
    std::vector<std::size_t> m_places;
};

} // namespace tenscope::ui

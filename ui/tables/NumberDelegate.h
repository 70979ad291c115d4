#pragma once

#include "core/tensor/Entries.h"

#include <QStyledItemDelegate>

namespace tenscope::ui {

/// Shows numbers with as many digits as their column has room for. Cutting the text instead would lose the exponent.
class NumberDelegate : public QStyledItemDelegate {
public:
    /// A model gives its numbers in this role, as a list of the real part and perhaps the imaginary one.
    static constexpr int kNumberRole = Qt::UserRole;

    using QStyledItemDelegate::QStyledItemDelegate;

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

/// An entry's value for that role.
QVariantList partsOf(const EntryBatch& entries, std::size_t entry);

} // namespace tenscope::ui

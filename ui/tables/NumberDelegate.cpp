#include "ui/tables/NumberDelegate.h"

#include "core/base/Text.h"
#include "ui/figure/QtText.h"

namespace tenscope::ui {

void NumberDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    const QVariantList parts = index.data(kNumberRole).toList();
    if (parts.isEmpty() || option->rect.isEmpty()) {
        return;
    }
    constexpr int kMargins = 9;
    for (int digits = 15;
         digits > 0 && option->fontMetrics.horizontalAdvance(option->text) > option->rect.width() - kMargins;
         --digits) {
        option->text = toQt(formatRounded(parts[0].toDouble(), digits));
        if (parts.size() > 1) {
            const QString imaginary = toQt(formatRounded(parts[1].toDouble(), digits));
            option->text += (imaginary.startsWith(u'-') ? imaginary : u'+' + imaginary) + u'i';
        }
    }
}

QVariantList partsOf(const EntryBatch& entries, std::size_t entry)
{
    return entries.imaginary != nullptr ? QVariantList{entries.values[entry], entries.imaginary[entry]}
                                        : QVariantList{entries.values[entry]};
}

} // namespace tenscope::ui

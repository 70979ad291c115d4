#include "ui/widgets/FlowLayout.h"

#include <QWidget>

namespace tenscope::ui {

void FlowLayout::putFirst(const std::vector<QWidget*>& widgets)
{
    const auto placeOf = [&](const QLayoutItem* item) {
        return std::ranges::find(widgets, item->widget()) - widgets.begin();
    };
    if (!std::ranges::is_sorted(m_items, {}, placeOf)) {
        std::ranges::stable_sort(m_items, {}, placeOf);
        invalidate();
    }
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    arrange(area, true);
}

QSize FlowLayout::arrange(const QRect& area, bool moves) const
{
    const QRect inner = area.marginsRemoved(contentsMargins());
    const auto widthOf = [&](const QLayoutItem* item) { return std::min(item->sizeHint().width(), inner.width()); };
    const auto expands = [](const QLayoutItem* item) { return item->expandingDirections().testFlag(Qt::Horizontal); };
    QList<QLayoutItem*> rest = m_items;
    rest.removeIf([](const QLayoutItem* item) { return item->isEmpty(); });
    QSize taken(0, -m_gaps.height());
    while (!rest.isEmpty()) {
        QList<QLayoutItem*> line;
        QSize size(-m_gaps.width(), 0);
        do {
            const QLayoutItem* item = line.emplace_back(rest.takeFirst());
            size = {size.width() + m_gaps.width() + widthOf(item),
                    std::max(size.height(), item->hasHeightForWidth() ? item->heightForWidth(widthOf(item))
                                                                      : item->sizeHint().height())};
        } while (!rest.isEmpty() && size.width() + m_gaps.width() + widthOf(rest.first()) <= inner.width());
        const int share =
            (inner.width() - size.width()) / std::max(static_cast<int>(std::ranges::count_if(line, expands)), 1);
        for (int x = inner.left(); QLayoutItem * item : moves ? line : QList<QLayoutItem*>()) {
            const int width = widthOf(item) + (expands(item) ? share : 0);
            item->setGeometry({x, inner.top() + taken.height() + m_gaps.height(), width, size.height()});
            x += width + m_gaps.width();
        }
        taken = {std::max(taken.width(), size.width()), taken.height() + m_gaps.height() + size.height()};
    }
    return taken.expandedTo({0, 0}).grownBy(contentsMargins());
}

} // namespace tenscope::ui

#pragma once

#include <QLayout>
#include <QWidget>

namespace tenscope::ui {

/// Widgets from left to right, in as many lines as they need. Those that expand share what is left of their line.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent, QSize gaps) : QLayout(parent), m_gaps(gaps) { setContentsMargins(0, 0, 0, 0); }
    FlowLayout(const FlowLayout&) = delete;
    FlowLayout& operator=(const FlowLayout&) = delete;
    ~FlowLayout() override { qDeleteAll(m_items); }

    /// Puts these widgets first, in this order.
    void putFirst(const std::vector<QWidget*>& widgets);

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int place) const override { return m_items.value(place); }
    QLayoutItem* takeAt(int place) override { return place < count() ? m_items.takeAt(place) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false).height(); }

    /// All in one line.
    QSize sizeHint() const override { return arrange({0, 0, QWIDGETSIZE_MAX, 0}, false); }
    QSize minimumSize() const override { return {0, 0}; }
    void setGeometry(const QRect& area) override;

private:
    /// Returns the size that the items take before any expands.
    QSize arrange(const QRect& area, bool moves) const;

    QList<QLayoutItem*> m_items;
    QSize m_gaps;
};

} // namespace tenscope::ui

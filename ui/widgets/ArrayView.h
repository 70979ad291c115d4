#pragma once

#include <QAbstractScrollArea>

#include <functional>
#include <optional>

namespace tenscope::ui {

/// Arrays of one length, as columns beside their places. It keeps nothing for each element, so there may be billions.
class ArrayView : public QAbstractScrollArea {
    Q_OBJECT

public:
    using TextAt = std::function<QStringList(std::uint64_t)>;

    explicit ArrayView(QStringList names);

    void setArrays(std::uint64_t length, TextAt textAt);
    /// Tints the places from `begin` up to `end`, and scrolls to them.
    void light(std::uint64_t begin, std::uint64_t end);
    std::pair<std::uint64_t, std::uint64_t> lit() const { return m_lit; }
    QRect rectOf(std::uint64_t place) const;

signals:
    /// By the mouse, or by the arrow keys.
    void pointedAt(std::uint64_t place);
    void activated(std::uint64_t place);
    void left();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 3; }
    std::uint64_t lines() const { return std::max((viewport()->height() / lineHeight()) - 1, 1); }
    std::optional<std::uint64_t> placeAt(QPoint position) const;
    void fitScrollBar();

    QStringList m_names;
    std::uint64_t m_length = 0;
    TextAt m_textAt;
    /// The first place in view. The scroll bar has too few positions to hold it.
    std::uint64_t m_top = 0;
    std::uint64_t m_stride = 1;
    std::pair<std::uint64_t, std::uint64_t> m_lit;
};

} // namespace tenscope::ui

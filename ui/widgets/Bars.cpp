#include "ui/widgets/Bars.h"

#include "ui/figure/QtText.h"
#include "ui/figure/parts/Labels.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace tenscope::ui {

Bars::Bars(const QString& name, std::vector<Bar> bars, QString first, QString last)
    : m_bars(std::move(bars)), m_first(std::move(first)), m_last(std::move(last))
{
    setAccessibleName(name);
    setFixedHeight(46);
}

bool Bars::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_bars.empty()) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::size_t bar = std::min<std::size_t>(std::max(help->x(), 0) * m_bars.size() / width(), m_bars.size() - 1);
    QToolTip::showText(help->globalPos(), plainToolTip(m_bars[bar].meaning), this);
    return true;
}

void Bars::paintEvent(QPaintEvent* /*event*/)
{
    if (m_bars.empty()) {
        return;
    }
    QPainter painter(this);
    const Surface colors{.background = backgroundOf(palette())};
    const qreal base = height() - 14;
    const qreal pitch = width() / static_cast<qreal>(m_bars.size());
    const auto most = static_cast<qreal>(std::ranges::max(m_bars, {}, &Bar::count).count);
    for (qreal x = 0; const Bar& bar : m_bars) {
        const qreal tall = bar.count == 0 ? 0 : std::max(static_cast<qreal>(bar.count) / most * (base - 2), 1.0);
        painter.fillRect(QRectF(x, base - tall, pitch - 1, tall), colors.accent());
        x += pitch;
    }
    painter.fillRect(QRectF(0, base, width(), 1), colors.rule());
    painter.setFont(colors.font(10));
    painter.setPen(colors.faintInk());
    drawLabel(painter, {0, base + 1}, Qt::AlignLeft | Qt::AlignTop, m_first);
    drawLabel(painter, {width() - 1.0, base + 1}, Qt::AlignRight | Qt::AlignTop,
              m_last == m_first ? QString() : m_last);
}

} // namespace tenscope::ui

#include "ui/widgets/ArrayView.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace tenscope::ui {

ArrayView::ArrayView(QStringList names) : m_names(std::move(names))
{
    setObjectName(m_names.first());
    setAccessibleName(m_names.join(tr(" and ")));
    setFrameShape(QFrame::NoFrame);
    setMouseTracking(true);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        m_top = value * m_stride;
        viewport()->update();
    });
}

void ArrayView::setArrays(std::uint64_t length, TextAt textAt)
{
    m_length = length;
    m_textAt = std::move(textAt);
    m_lit = {};
    fitScrollBar();
}

void ArrayView::fitScrollBar()
{
    const std::uint64_t last = m_length - std::min(m_length, lines());
    m_top = std::min(m_top, last);
    m_stride = (last >> 30U) + 1;
    const QSignalBlocker quiet(verticalScrollBar());
    verticalScrollBar()->setRange(0, static_cast<int>((last + m_stride - 1) / m_stride));
    verticalScrollBar()->setPageStep(static_cast<int>(lines()));
    verticalScrollBar()->setValue(static_cast<int>(m_top / m_stride));
    setVerticalScrollBarPolicy(last > 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    viewport()->update();
}

void ArrayView::light(std::uint64_t begin, std::uint64_t end)
{
    m_lit = {begin, end};
    if (begin < end && (begin < m_top || begin >= m_top + lines())) {
        m_top = begin - std::min(begin, lines() / 3);
    }
    fitScrollBar();
}

QRect ArrayView::rectOf(std::uint64_t place) const
{
    return {0, static_cast<int>(place - m_top + 1) * lineHeight(), viewport()->width(), lineHeight()};
}

std::optional<std::uint64_t> ArrayView::placeAt(QPoint position) const
{
    const std::uint64_t place = m_top + (position.y() / lineHeight()) - 1;
    return position.y() >= lineHeight() && place < m_length ? std::optional(place) : std::nullopt;
}

bool ArrayView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
        if (const auto place = placeAt(static_cast<QMouseEvent*>(event)->pos())) {
            event->type() == QEvent::MouseMove ? emit pointedAt(*place) : emit activated(*place);
        }
    } else if (event->type() == QEvent::Leave) {
        emit left();
    } else if (event->type() == QEvent::Resize) {
        fitScrollBar();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void ArrayView::keyPressEvent(QKeyEvent* event)
{
    const std::uint64_t next = m_lit.first + (event->key() == Qt::Key_Down ? int{m_lit.first < m_lit.second} : -1);
    if ((event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) && next < m_length) {
        emit pointedAt(next);
    } else if (event->key() == Qt::Key_Return && m_lit.first < m_lit.second) {
        emit activated(m_lit.first);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ArrayView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    QColor tint = palette().color(QPalette::Highlight);
    tint.setAlpha(60);
    const auto paintLine = [&](const QRect& line, const QStringList& texts, bool isHeading) {
        const int width = (line.width() - 4) / static_cast<int>(texts.size());
        for (int column = 0; column < texts.size(); ++column) {
            painter.setPen(palette().color(column == 0 || isHeading ? QPalette::PlaceholderText : QPalette::Text));
            painter.drawText(QRect(column * width, line.top(), width, line.height()), Qt::AlignRight | Qt::AlignVCenter,
                             fontMetrics().elidedText(texts[column], Qt::ElideMiddle, width - 3));
        }
    };
    const QRect heading(0, 0, viewport()->width(), lineHeight());
    painter.fillRect(heading, palette().window());
    paintLine(heading, QStringList{QString()} + m_names, true);
    for (std::uint64_t place = m_top; place < std::min(m_top + lines() + 1, m_length); ++place) {
        if (place >= m_lit.first && place < m_lit.second) {
            painter.fillRect(rectOf(place), tint);
        }
        paintLine(rectOf(place), QStringList{QString::number(place)} + m_textAt(place), false);
    }
}

} // namespace tenscope::ui

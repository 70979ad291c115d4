#include "ui/panels/modes/ModeSlider.h"

#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kClickReach = 2;

/// A slider counts in int, and a mode can be longer; then one step of the keys is several indices.
std::uint64_t lastSliderStep(std::uint64_t size)
{
    return std::min<std::uint64_t>(size - 1, 1U << 30U);
}

} // namespace

ModeSlider::ModeSlider(Workspace& workspace, std::size_t mode, const std::function<void(IndexRange)>& choose)
    : GestureSlider(workspace, tr("Slice of %1").arg(toQt(modeLabel(mode))),
                    [this, choose](std::uint64_t step) {
                        choose(
                            IndexRange::only(step * (m_size - 1) / std::max<std::uint64_t>(lastSliderStep(m_size), 1)));
                    }),
      m_workspace(workspace), m_mode(mode), m_choose([this, choose](IndexRange range) {
          if (mayApply()) {
              choose(range);
          }
      })
{
    setMouseTracking(true);
    setToolTip(tr("The mode's histogram. An orange mark stands for indices that have no entries.\n"
                  "Click for one index, drag for a range, and double-click for all.\n"
                  "On a slice, drag to move it, and Shift+drag for a range."));
}

void ModeSlider::showRange(IndexRange range, bool isAxis, std::shared_ptr<const Profile> profile)
{
    const std::uint64_t size = m_workspace.current()->tensor().shape()[m_mode];
    if (size != m_size || profile != m_profile) {
        m_drawing.reset();
    }
    if (size != m_size || profile != m_profile || range != m_range) {
        update();
    }
    m_size = size;
    m_range = range;
    m_isAxis = isAxis;
    m_profile = std::move(profile);
    const std::uint64_t last = lastSliderStep(m_size);
    showPosition(static_cast<int>(range.begin * last / std::max<std::uint64_t>(m_size - 1, 1)), static_cast<int>(last));
}

QRectF ModeSlider::track() const
{
    return QRectF(rect()).adjusted(4, 10, -4, -1);
}

const ModeSlider::Drawing& ModeSlider::drawing() const
{
    const Surface surface = surfaceOf(*this);
    if (m_drawing && m_drawing->surface == surface) {
        return *m_drawing;
    }
    return m_drawing.emplace(
        Drawing{surface, {surface, track(), Qt::Horizontal, *m_profile, Interval::of({0, m_size})}, m_profile->peak()});
}

qreal ModeSlider::positionOf(std::uint64_t index) const
{
    return track().left() + ((static_cast<qreal>(index) + 0.5) / static_cast<qreal>(m_size) * track().width());
}

double ModeSlider::shareAt(qreal position) const
{
    return (position - track().left()) / track().width();
}

IndexRange ModeSlider::indexAt(qreal position, qreal reach) const
{
    const bool crowded = m_profile && static_cast<qreal>(m_size) > track().width();
    const auto bin = crowded ? drawing().figure.binNear(position, reach) : std::nullopt;
    return bin ? IndexRange::only(m_profile->axis.indicesOf(*bin).begin)
               : rangeBetween(shareAt(position), shareAt(position), m_size);
}

void ModeSlider::paintPeak(QPainter& painter, const Surface& surface)
{
    const auto peak = drawing().peak;
    if (!peak || m_workspace.current() == nullptr || m_mode >= m_workspace.current()->tensor().order()) {
        return;
    }
    const IndexRange indices = m_profile->axis.indicesOf(*peak);
    const std::string name = indices.size() == 1
                                 ? labelOrIndex(m_workspace.current()->tensor().info().modes[m_mode], indices.begin)
                                 : "the bin " + formatRange(indices);
    painter.setFont(surface.font(10));
    const QFontMetricsF metrics(painter.font());
    const qreal x = positionOf(indices.begin + (indices.size() / 2));
    const bool toLeft = x > width() / 2.0;
    const qreal room = (toLeft ? x : width() - x) - 8;
    const QString amount = m_profile->sums.empty()
                               ? tr("most entries")
                               : (m_profile->ofDifferences ? tr("most differences") : tr("largest sum"));
    const QString full = tr("%1 at %2").arg(amount, toQt(name));
    const QString text = metrics.horizontalAdvance(full) <= room
                             ? full
                             : metrics.elidedText(tr("peak: %1").arg(toQt(name)), Qt::ElideRight, room);
    painter.setPen(Qt::NoPen);
    painter.setBrush(surface.faintInk());
    painter.drawPolygon(QPolygonF({{x - 3, 3}, {x + 3, 3}, {x, 8}}));
    painter.setPen(surface.faintInk());
    const qreal length = metrics.horizontalAdvance(text);
    painter.drawText(QPointF(toLeft ? x - 6 - length : x + 6, 8), text);
    m_peakLabel = {toLeft ? x - 6 - length : x - 4, 0, length + 10, track().top()};
}

void ModeSlider::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Surface surface = surfaceOf(*this);
    painter.fillRect(track(), surface.paper());
    m_peakLabel = {};
    if (m_profile) {
        // Beside a slice, the other bars are what there is to choose from, and keep their color.
        drawing().figure.paint(painter, m_range.size() > 1 ? std::optional(m_range) : std::nullopt);
        painter.setRenderHint(QPainter::Antialiasing);
        paintPeak(painter, surface);
    } else if (m_workspace.current() != nullptr && m_workspace.current()->loaded().stream) {
        painter.setFont(surface.font(10));
        painter.setPen(surface.faintInk());
        painter.drawText(track(), Qt::AlignCenter, tr("streamed: no histogram"));
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    const qreal half = track().width() / static_cast<qreal>(m_size) / 2;
    const QRectF chosen(QPointF(positionOf(m_range.begin) - half, track().top() - 1),
                        QPointF(positionOf(m_range.end - 1) + half, track().bottom()));
    if (m_range.size() < m_size || hasFocus()) {
        painter.setPen(hasFocus() ? palette().color(QPalette::Highlight) : surface.ink());
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(chosen.toRect().adjusted(-2, 0, 1, 0));
    }
}

void ModeSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto peak = m_profile ? drawing().peak : std::nullopt;
        peak && !m_isAxis && m_peakLabel.contains(event->position())) {
        m_choose(m_profile->axis.indicesOf(*peak));
        return;
    }
    hold();
    m_pressedAt = event->position().x();
    m_moved = false;
    m_movesSlice = !m_isAxis && m_range.size() == 1 && !event->modifiers().testFlag(Qt::ShiftModifier);
    if (m_movesSlice) {
        m_choose(indexAt(m_pressedAt, kClickReach));
    }
}

void ModeSlider::mouseMoveEvent(QMouseEvent* event)
{
    const qreal x = event->position().x();
    m_moved = isHeld() && (m_moved || std::abs(x - m_pressedAt) > kClickReach);
    if (m_moved) {
        m_choose(m_movesSlice ? indexAt(x, 0) : rangeBetween(shareAt(m_pressedAt), shareAt(x), m_size));
    }
    if (m_profile && mayApply() && m_mode < m_workspace.current()->tensor().order()) {
        const std::size_t bin = m_profile->axis.binOf(indexAt(x, m_moved ? 0 : kClickReach).begin);
        emit m_workspace.cursor().pointedAt(
            toQt(m_profile->describe(bin, m_workspace.current()->tensor().info(), m_mode)));
    }
}

void ModeSlider::mouseReleaseEvent(QMouseEvent* event)
{
    if (isHeld() && event->button() == Qt::LeftButton) {
        if (!m_moved && !m_movesSlice && !m_isAxis) {
            m_choose(indexAt(m_pressedAt, kClickReach));
        }
        release();
    }
}

void ModeSlider::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    m_choose({0, kOpenEnd});
}

void ModeSlider::leaveEvent(QEvent* /*event*/)
{
    emit m_workspace.cursor().pointedAt({});
}

} // namespace tenscope::ui

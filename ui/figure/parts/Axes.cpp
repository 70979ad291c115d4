#include "ui/figure/parts/Axes.h"

#include "core/base/Text.h"
#include "core/tensor/Numbering.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/DateAxis.h"
#include "ui/figure/parts/Labels.h"
#include "ui/figure/parts/Ticks.h"

#include <QHash>
#include <QPainter>

namespace tenscope::ui {
namespace {

constexpr qreal kTickLength = 3;

/// One axis of a plot, with its ticks worked out.
class Axis {
public:
    Axis(const FigureLayout& layout, const Frame& frame, bool ofRows)
        : m_layout(layout), m_ofRows(ofRows), m_style(ofRows ? layout.trim.rows : layout.trim.columns),
          m_bins(ofRows ? frame.grid.rows() : frame.grid.columns()), m_metrics(layout.surface.font(m_style.fontSize))
    {
        const Plane& plane = frame.grid.plane();
        const std::size_t mode = ofRows ? plane.rowMode : plane.columnMode;
        if (mode < plane.shape.order()) {
            m_name = toQt(frame.tensor->modeName(mode));
            m_mode = mode < plane.modes.size() ? plane.modes[mode] : ModeInfo();
            // Where indices share a pixel, only their position can be read off.
            m_showsOriginals = !m_mode.labels && m_mode.origins && m_bins.shift() == 0 && originalIndex(m_mode, 0);
            m_ticks = m_style.hasTicks ? findTicks(plane.shape[mode]) : m_ticks;
        }
    }

    void paint(QPainter& painter, bool namesBins) const
    {
        painter.setFont(m_layout.surface.font(m_style.fontSize));
        painter.setPen(m_layout.surface.ink());
        for (const std::uint64_t index : m_ticks) {
            const QString text =
                isCut(index) ? m_metrics.elidedText(textOf(index), Qt::ElideMiddle, m_style.textWidth) : textOf(index);
            const QPointF place = m_layout.toSurface(QPointF(1, 1) * (static_cast<double>(index) + 0.5));
            m_ofRows ? paintRowTick(painter, place.y(), text) : paintColumnTick(painter, place.x(), text);
        }
        if (m_style.hasName && !m_name.isEmpty()) {
            paintName(painter, namesBins);
        }
    }

    std::optional<Note> note() const
    {
        const bool isThinned = m_mode.labels && m_step > std::max<std::uint64_t>(givenStep(), 1);
        const auto cut = std::ranges::count_if(m_ticks, [this](std::uint64_t index) { return isCut(index); });
        if (!isThinned && cut == 0) {
            return std::nullopt;
        }
        const std::string thinned = isThinned ? "shows only 1 label in " + formatCount(m_step) : "";
        const std::string shortened = cut > 0 ? "has " + counted(cut, "label", "labels") + " cut short" : "";
        return Note{Note::Topic::Labels,
                    "for lack of room, the axis " + inQuotes(m_name.toStdString()) + " " + thinned +
                        (isThinned && cut > 0 ? ", and " : "") + shortened +
                        "; a larger figure, a smaller font or fewer indices would help",
                    !m_style.hasWords};
    }

private:
    std::uint64_t givenStep() const { return m_ofRows ? m_layout.surface.ticks.rows : m_layout.surface.ticks.columns; }

    /// For labels that are numbers: a step that divides the mode, as 6 does 24 hours, or else a round one.
    static std::uint64_t evenStep(double least, std::uint64_t size)
    {
        const auto round = static_cast<std::uint64_t>(roundStep(std::max(least, 1.0)));
        for (auto step = static_cast<std::uint64_t>(std::ceil(std::max(least, 1.0))); size <= 60 && step <= round;
             ++step) {
            if (size % step == 0) {
                return step;
            }
        }
        return round;
    }

    std::vector<std::uint64_t> findTicks(std::uint64_t size)
    {
        const Interval visible = m_ofRows ? m_layout.viewport.rows : m_layout.viewport.columns;
        const double perUnit = visible.length() / (m_ofRows ? m_layout.plot.height() : m_layout.plot.width());
        const double least = (m_style.leastPitch(m_ofRows) * perUnit) - 0.01;
        const std::uint64_t given = givenStep();
        if (const auto dates = DateAxis::of(m_mode, size); dates && given == TickStep::kAuto) {
            const double spacing = m_ofRows ? 2 * least : least;
            m_dateContext = toQt(dates->context(visible, spacing));
            std::vector<std::uint64_t> ticks;
            for (const DateTick& tick : dates->ticks(visible, spacing)) {
                ticks.push_back(tick.index);
                m_dateTexts[tick.index] = toQt(tick.text);
            }
            return ticks;
        }
        if (!m_mode.labels && given == TickStep::kAuto) {
            const bool namesEach = m_showsOriginals && least <= 1;
            const qreal pitch =
                m_ofRows ? 2.8 * m_style.fontSize : (m_style.textWidth * 1.15) + (0.9 * m_style.fontSize);
            return indexTicks(visible, namesEach ? 1 : pitch * perUnit);
        }
        if (given != TickStep::kAuto || m_style.hasWords) {
            const std::uint64_t unit = std::max<std::uint64_t>(given, 1);
            m_step = unit * static_cast<std::uint64_t>(std::max(std::ceil(least / static_cast<double>(unit)), 1.0));
        } else {
            m_step = evenStep(least, size);
        }
        const std::uint64_t firstNumber = m_mode.labels ? parseWhole(m_mode.labelOf(0)).value_or(0) : toUser(0);
        return steppedTicks(visible, m_step, (m_step - (firstNumber % m_step)) % m_step);
    }

    QString textOf(std::uint64_t index) const
    {
        if (m_dateTexts.contains(index)) {
            return m_dateTexts[index];
        }
        if (const std::string_view label = m_mode.labelOf(index); !label.empty()) {
            return toQt(label);
        }
        const std::uint64_t number = toUser(m_showsOriginals ? originalIndex(m_mode, index).value_or(0) : index);
        return toQt(m_style.isCompact ? formatCompact(static_cast<double>(number), 10) : formatCount(number));
    }

    /// A number is never cut. One that is wider than was measured takes the gap beside it.
    bool isCut(std::uint64_t index) const
    {
        return m_style.hasWords && m_metrics.horizontalAdvance(textOf(index)) > m_style.textWidth + 3;
    }

    void paintRowTick(QPainter& painter, qreal y, const QString& text) const
    {
        const qreal left = m_layout.plot.left() - 1 - kTickLength;
        painter.fillRect(QRectF(left, std::floor(y), kTickLength, 1), m_layout.surface.rule());
        drawLabel(painter, {left - 3, y}, Qt::AlignRight | Qt::AlignVCenter, text);
    }

    void paintColumnTick(QPainter& painter, qreal x, const QString& text) const
    {
        const qreal top = m_layout.plot.bottom() + 1;
        painter.fillRect(QRectF(std::floor(x), top, 1, kTickLength), m_layout.surface.rule());
        if (m_style.angle == AxisStyle::Angle::Level) {
            const qreal half = (m_metrics.horizontalAdvance(text) / 2) + 1;
            drawLabel(painter,
                      {std::max(std::min(x, m_layout.surface.size.width() - half), half), top + kTickLength + 1},
                      Qt::AlignHCenter | Qt::AlignTop, text);
            return;
        }
        painter.save();
        painter.translate(x, top + kTickLength + 4);
        painter.rotate(m_style.angle == AxisStyle::Angle::Slanted ? -45 : -90);
        drawLabel(painter, {}, Qt::AlignRight | Qt::AlignVCenter, text);
        painter.restore();
    }

    void paintName(QPainter& painter, bool namesBins) const
    {
        QStringList remarks(m_dateContext.isEmpty() ? 0 : 1, m_dateContext);
        if (m_showsOriginals && !m_ticks.empty()) {
            remarks << QObject::tr("original index");
        }
        if (m_style.hasWords && m_step > 1) {
            remarks << QObject::tr("1 label in %1").arg(toQt(formatCount(m_step)));
        }
        if (namesBins && m_bins.shift() > 0) {
            remarks << QObject::tr("bins of %1").arg(toQt(formatCount(std::uint64_t{1} << m_bins.shift())));
        }
        const QString text =
            remarks.isEmpty() ? m_name : QStringLiteral("%1 (%2)").arg(m_name, remarks.join(QStringLiteral(", ")));
        const QPointF center = placeOfAxisName(m_layout, m_ofRows).center();
        const QSizeF size = m_layout.surface.size;
        const qreal room = 2 * (m_ofRows ? std::min(center.y(), size.height() - center.y())
                                         : std::min(center.x(), size.width() - center.x()));
        painter.setFont(m_layout.surface.font(m_layout.surface.widthOf(text) > room ? 10 : 12));
        if (m_ofRows) {
            drawUpright(painter, center, room, text);
        } else {
            drawLabel(painter, center, Qt::AlignCenter,
                      QFontMetricsF(painter.font()).elidedText(text, Qt::ElideMiddle, room));
        }
    }

    const FigureLayout& m_layout;
    bool m_ofRows;
    const AxisStyle& m_style;
    const BinAxis& m_bins;
    QFontMetricsF m_metrics;
    QString m_name;
    ModeInfo m_mode;
    bool m_showsOriginals = false;
    std::uint64_t m_step = 1;
    std::vector<std::uint64_t> m_ticks;
    QHash<std::uint64_t, QString> m_dateTexts;
    QString m_dateContext;
};

} // namespace

void paintAxes(QPainter& painter, const FigureLayout& layout, const Frame& frame, bool namesBins)
{
    for (const bool ofRows : {true, false}) {
        Axis(layout, frame, ofRows).paint(painter, namesBins);
    }
    drawBorder(painter, layout.plot, layout.surface.rule());
}

QRectF placeOfAxisName(const FigureLayout& layout, bool ofRows)
{
    const QRectF& plot = layout.plot;
    return ofRows ? QRectF(plot.left() - layout.trim.rows.depth(true) + 1, plot.top(), 16, plot.height())
                  : QRectF(plot.left(), plot.bottom() + layout.trim.columns.textDepth(false), plot.width(), 16);
}

std::vector<Note> notesOnAxes(const FigureLayout& layout, const Frame& frame)
{
    std::vector<Note> notes;
    for (const bool ofRows : {true, false}) {
        if (const auto note = Axis(layout, frame, ofRows).note()) {
            notes.push_back(*note);
        }
    }
    return notes;
}

} // namespace tenscope::ui

#include "ui/figure/parts/PlotTrim.h"

#include "core/base/Text.h"
#include "core/tensor/Numbering.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/DateAxis.h"

#include <algorithm>

namespace tenscope::ui {
namespace {

using Angle = AxisStyle::Angle;

constexpr qreal kTickRoom = 8;
constexpr qreal kNameRoom = 17;
constexpr qreal kSlant = 0.71;

/// What an axis has to write.
struct AxisText {
    /// The width of the widest text at each size of font.
    std::array<qreal, 13> widths{};
    bool hasWords = false;
    bool isCompact = false;
    double count = 1;
};

/// Measuring every label would take longer than the picture, so only those with the most letters are.
AxisText measureAxis(const Surface& surface, const Plane& plane, std::size_t mode, IndexRange range, int fontSize)
{
    constexpr std::uint64_t kMostScanned = 4096;
    constexpr std::size_t kMeasured = 6;
    AxisText axis{.count = static_cast<double>(range.size())};
    const ModeInfo info = mode < plane.modes.size() ? plane.modes[mode] : ModeInfo();
    std::uint64_t greatest = range.end - 1;
    for (std::uint64_t step = 0; info.origins && step < 16; ++step) {
        greatest = std::max<std::uint64_t>(greatest,
                                           originalIndex(info, range.end - 1 - (step * range.size() / 16)).value_or(0));
    }
    std::string number = mode == plane.shape.order() ? "-0.00e-00" : formatCount(toUser(greatest));
    axis.isCompact = fontSize < 12 && surface.isPrint && range.begin == 0 && range.size() >= 10'000 && !info.labels;
    number = axis.isCompact ? formatCompact(static_cast<double>(greatest), 2) : number;
    std::ranges::replace_if(number, [](char letter) { return letter >= '1' && letter <= '9'; }, '0');

    const bool hasOwnTicks = (mode == plane.rowMode ? surface.ticks.rows : surface.ticks.columns) == TickStep::kAuto;
    if (info.labels && hasOwnTicks && DateAxis::of(info, plane.shape[mode])) {
        axis.widths[fontSize] = surface.widthOf(toQt(DateAxis::kWidestText), fontSize);
        return axis;
    }
    std::vector<std::string_view> texts;
    for (std::uint64_t index = range.begin; info.labels && index < std::min(range.end, range.begin + kMostScanned);
         ++index) {
        const std::string_view label = info.labelOf(index);
        axis.hasWords = axis.hasWords || (!label.empty() && (label.size() > 6 || !parseReal(label)));
        texts.push_back(label.empty() ? number : label);
    }
    if (!info.labels || range.size() > kMostScanned) {
        texts.push_back(info.labels ? info.labels->longest() : number);
    }
    std::ranges::sort(texts, std::greater(), &std::string_view::size);
    texts.resize(std::min(texts.size(), texts.front().size() <= 4 ? 4 * kMeasured : kMeasured));
    const auto widest = std::ranges::max(texts, {}, [&](std::string_view text) { return surface.widthOf(toQt(text)); });
    for (int size = axis.hasWords ? 8 : fontSize; size <= fontSize; ++size) {
        axis.widths[size] = surface.widthOf(toQt(widest), size) + (axis.hasWords ? 3 : 0);
    }
    return axis;
}

/// Tries the styles from the most pleasant on, and keeps the first that loses the least.
class AxisFitter {
public:
    AxisFitter(const Surface& surface, const Viewport& viewport, AxisText rows, AxisText columns, int fontSize)
        : m_surface(surface), m_viewport(viewport), m_rows(rows), m_columns(columns), m_fontSize(fontSize)
    {
    }

    PlotTrim styled(PlotTrim trim, int size, Angle angle, qreal share) const
    {
        const auto style = [&](AxisStyle& axis, const AxisText& text, qreal most) {
            axis.hasWords = text.hasWords;
            axis.isCompact = text.isCompact;
            axis.fontSize = text.hasWords ? size : m_fontSize;
            axis.fullWidth = text.widths[axis.fontSize];
            axis.textWidth = std::min(axis.fullWidth, text.hasWords ? std::floor(most) : 1e9);
        };
        trim.columns.angle = angle;
        style(trim.rows, m_rows, share * m_surface.size.width());
        style(trim.columns, m_columns, share * m_surface.size.height() / (angle == Angle::Slanted ? kSlant : 1));
        return trim;
    }

    PlotTrim best(const PlotTrim& start, bool mayStretch) const
    {
        const Angle turned = start.inGrid ? Angle::Upright : Angle::Slanted;
        PlotTrim chosen = styled(start, std::min(m_fontSize, 11), m_columns.hasWords ? turned : Angle::Level, 0.2);
        chosen.isStretched = mayStretch && wouldGainByStretching(chosen);
        int least = lossOf(chosen) > 0 ? lossOf(chosen) : 1;
        for (PlotTrim candidate : candidates(start)) {
            for (const bool stretched : {false, true}) {
                candidate.isStretched = stretched;
                if (const int loss = lossOf(candidate); loss < least && (mayStretch || !stretched)) {
                    std::tie(chosen, least) = std::tie(candidate, loss);
                }
            }
        }
        return widened(chosen);
    }

private:
    std::vector<PlotTrim> candidates(const PlotTrim& start) const
    {
        std::vector<PlotTrim> all;
        const int smallest = m_surface.pixelRatio >= 2 ? 8 : 9;
        for (const auto& [share, most, least] : {std::tuple{0.3, m_fontSize, 10}, {0.45, 10, smallest}}) {
            for (int size = most; size >= least; --size) {
                for (const Angle angle : {Angle::Level, Angle::Slanted, Angle::Upright}) {
                    if (angle == Angle::Level || (m_columns.hasWords && (angle == Angle::Upright || !start.inGrid))) {
                        all.push_back(styled(start, size, angle, share));
                    }
                }
            }
        }
        return all;
    }

    QSizeF roomOf(const PlotTrim& trim) const
    {
        const QSizeF room = m_surface.size.shrunkBy(trim.margins()).expandedTo({1, 1});
        return {room.width() / (trim.twin ? 2.1 : 1), room.height()};
    }

    QSizeF plotOf(const PlotTrim& trim) const
    {
        const QSizeF whole(m_viewport.columns.length(), m_viewport.rows.length());
        return m_viewport.squareCells && !trim.isStretched ? whole.scaled(roomOf(trim), Qt::KeepAspectRatio)
                                                           : roomOf(trim);
    }

    /// How many times as many labels there are as fit along a length.
    double crowding(const PlotTrim& trim, bool ofRows, QSizeF plot) const
    {
        const AxisText& text = ofRows ? m_rows : m_columns;
        const std::uint64_t step = ofRows ? m_surface.ticks.rows : m_surface.ticks.columns;
        return text.hasWords ? text.count / static_cast<double>(std::max<std::uint64_t>(step, 1)) *
                                   (ofRows ? trim.rows : trim.columns).leastPitch(ofRows) /
                                   (ofRows ? plot.height() : plot.width())
                             : 0;
    }

    /// Dropping labels counts more than cutting them, and level labels that do not fit count most.
    int lossOf(const PlotTrim& trim) const
    {
        int loss = 0;
        for (const bool ofRows : {true, false}) {
            const AxisStyle& axis = ofRows ? trim.rows : trim.columns;

            const bool isLevel = !ofRows && axis.angle == Angle::Level;
            loss += crowding(trim, ofRows, plotOf(trim)) > 1 ? (isLevel ? 9 : 3) : int{axis.isCut()};
        }
        return loss;
    }

    /// Of thousands of labels, a few more are not worth the square cells.
    bool wouldGainByStretching(const PlotTrim& trim) const
    {
        return std::ranges::any_of(std::array{true, false}, [&](bool ofRows) {
            const double now = crowding(trim, ofRows, plotOf(trim));
            const double then = crowding(trim, ofRows, roomOf(trim));
            return now > 1 && then < now / 1.1 && then < 4;
        });
    }

    /// Labels that are cut get the room that square cells leave blank.
    PlotTrim widened(PlotTrim trim) const
    {
        const QSizeF blank = roomOf(trim) - plotOf(trim);
        trim.rows.widen(blank.width());
        if (!trim.inGrid || m_surface.isPrint) {
            trim.columns.widen(blank.height() / (trim.columns.angle == Angle::Slanted ? kSlant : 1));
        }
        return trim;
    }

    const Surface& m_surface;
    Viewport m_viewport;
    AxisText m_rows;
    AxisText m_columns;
    int m_fontSize;
};

} // namespace

void AxisStyle::widen(qreal by)
{
    textWidth = std::min(fullWidth, textWidth + std::floor(by));
}

qreal AxisStyle::leastPitch(bool ofRows) const
{
    if (ofRows || angle == Angle::Upright) {
        return fontSize * 1.1;
    }
    return angle == Angle::Slanted ? fontSize * 1.5 : textWidth + (hasWords ? 3 : 9);
}

qreal AxisStyle::textDepth(bool ofRows) const
{
    if (!hasTicks) {
        return 2;
    }
    if (ofRows || angle == Angle::Upright) {
        return kTickRoom + textWidth;
    }
    return std::ceil(kTickRoom + (angle == Angle::Slanted ? kSlant * (textWidth + (fontSize / 2.0)) : fontSize));
}

qreal AxisStyle::depth(bool ofRows) const
{
    return textDepth(ofRows) + (hasName ? kNameRoom + (ofRows ? 3 : 0) : 2);
}

QMarginsF PlotTrim::margins() const
{
    const qreal overhang = columns.hasTicks && columns.angle == Angle::Slanted ? columns.textDepth(false) - 8 : 0;
    return {std::max(rows.depth(true), overhang) + padding, std::max(std::max(headingHeight, 2.0) + topDepth(), 7.0),
            std::max(colorBarWidth, 7.0) + profileDepth() + padding,
            std::max(columns.depth(false), 7.0) + (legendRows * kLineHeight)};
}

void PlotTrim::fitAxes(const Surface& surface, const Plane& plane, const Viewport& viewport, int fontSize)
{
    const Viewport fitted = surface.isPrint ? viewport : plane.visible({});
    const auto measure = [&](std::size_t mode, Interval visible) {
        return measureAxis(
            surface, plane, mode,
            {static_cast<std::uint64_t>(visible.begin), static_cast<std::uint64_t>(std::ceil(visible.end))}, fontSize);
    };
    const AxisText rowText = measure(plane.rowMode, fitted.rows);
    const AxisText columnText = measure(plane.columnMode, fitted.columns);
    rows.hasTicks = surface.ticks.rows != TickStep::kNone || plane.isVectorAcross();
    columns.hasTicks = surface.ticks.columns != TickStep::kNone;
    const AxisFitter fitter(surface, fitted, rowText, columnText, fontSize);
    *this = rowText.hasWords || columnText.hasWords
                ? fitter.best(*this, plane.aspect == Aspect::Auto && fitted == plane.visible({}))
                : fitter.styled(*this, fontSize, Angle::Level, 1);
}

std::optional<Index> originalIndex(const ModeInfo& mode, std::uint64_t index)
{
    const std::vector<Index> origin = mode.originOf(static_cast<Index>(index));
    return origin.size() == 1 ? std::optional(origin.front()) : std::nullopt;
}

} // namespace tenscope::ui

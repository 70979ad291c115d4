#include "core/render/color/KernelMarks.h"

#include "core/analysis/SelectedEntries.h"
#include "core/base/Text.h"

#include <fmt/format.h>

namespace tenscope {

cv::Mat markKernelOverlay(const KernelSurvey& survey, const BinGrid& grid, const Context& context)
{
    if (!survey.marked) {
        return {};
    }
    const BinAxis& rows = grid.rows();
    const BinAxis& columns = grid.columns();
    cv::Mat marks(rows.edge(rows.count()), columns.edge(columns.count()), CV_8U, cv::Scalar());
    const bool groups = survey.kernelOverlay.kind == KernelOverlay::Kind::Groups;
    const auto unitsIn = [](const BinAxis& axis, std::uint64_t side) {
        return IndexRange{axis.covered().begin / side, ((axis.covered().end - 1) / side) + 1};
    };
    const auto pixelsOf = [&](const BinAxis& axis, std::uint64_t unit, std::uint64_t side) {
        const int begin = axis.edge(axis.binOf(std::max(unit * side, axis.covered().begin)));
        const int end = axis.edge(axis.binOf(std::min((unit + 1) * side, axis.covered().end) - 1) + 1);
        const int growth = groups && end - begin < 3 ? 1 : 0;
        return cv::Range(std::max(begin - growth, 0), std::min(end + growth, axis.edge(axis.count())));
    };
    const Selection inView{unitsIn(rows, survey.height), unitsIn(columns, survey.width)};
    const EntryBatch units = survey.marked->candidates(inView);
    forEachSelected(units, SelectionFilter(inView, survey.marked->shape()), context, [&](std::size_t i) {
        const auto mark = static_cast<std::uint8_t>(
            groups ? KernelMark::Broken : (units.values[i] != 0 ? KernelMark::Full : KernelMark::Partial));
        const cv::Range ys = pixelsOf(rows, units.indices[0][i], survey.height);
        const cv::Range xs = pixelsOf(columns, units.indices[1][i], survey.width);
        for (int y = ys.start; y < ys.end; ++y) {
            std::for_each(marks.ptr(y) + xs.start, marks.ptr(y) + xs.end,
                          [mark](std::uint8_t& pixel) { pixel = std::max(pixel, mark); });
        }
    });
    return marks;
}

std::vector<std::pair<KernelMark, std::string>> kernelLegend(const KernelSurvey& survey)
{
    const KernelOverlay& kernelOverlay = survey.kernelOverlay;
    if (kernelOverlay.kind == KernelOverlay::Kind::Blocks) {
        const auto empty = static_cast<double>(survey.empty);
        return {{KernelMark::Full, fmt::format("{} full", formatCount(survey.full))},
                {KernelMark::Partial, fmt::format("{} partial", formatCount(survey.partial))},
                {KernelMark::None,
                 fmt::format("{} empty blocks of {} × {}",
                             empty < 1e12 ? formatCount(static_cast<std::uint64_t>(empty)) : formatRounded(empty, 3),
                             kernelOverlay.first, kernelOverlay.second)}};
    }
    if (kernelOverlay.kind == KernelOverlay::Kind::Groups) {
        return {{KernelMark::Broken, fmt::format("{} {}", counted(survey.broken, "group breaks", "groups break"),
                                                 kernelOverlay.argument())}};
    }
    const auto [least, most] = std::ranges::minmax(survey.parts, {}, &KernelSurvey::Part::entries);
    return {
        {KernelMark::None,
         fmt::format("{} of equal {}: {} to {} entries, imbalance {}", counted(survey.parts.size(), "part", "parts"),
                     kernelOverlay.kind == KernelOverlay::Kind::Ranges ? "length" : "load", formatCount(least.entries),
                     formatCount(most.entries), formatRounded(survey.imbalance, 3))}};
}

} // namespace tenscope

#include "core/render/color/CommonScale.h"

#include <algorithm>

namespace tenscope {

void CommonScale::include(const BinGrid& grid)
{
    ColorOptions logarithmic = m_options;
    logarithmic.scale = Scale::Log;
    m_scales.emplace_back(chooseScale({&grid, 1}, m_options), chooseScale({&grid, 1}, logarithmic));
}

ColorScale CommonScale::scale() const
{
    std::vector<double> highs;
    std::size_t wantLog = 0;
    ColorScale all;
    for (const auto& [own, unused] : m_scales) {
        wantLog += own.logarithmic ? 1 : 0;
        if (const auto arm = own.positive ? own.positive : own.negative) {
            all.onlyNumber = highs.empty() || all.onlyNumber == own.onlyNumber ? own.onlyNumber : std::nullopt;
            highs.push_back(arm->high);
        }
    }
    std::ranges::sort(highs);
    all.logarithmic = (wantLog > 0 && 2 * wantLog >= highs.size()) || m_options.scale == Scale::Log ||
                      (m_options.scale == Scale::Auto && !m_options.range && !highs.empty() &&
                       highs.back() > kSpreadForLog * highs[highs.size() / 2]);
    const auto widen = [](std::optional<ColorScale::Arm>& arm, const std::optional<ColorScale::Arm>& by) {
        if (by) {
            const ColorScale::Arm was = arm.value_or(*by);
            arm = {std::min(was.low, by->low), std::max(was.high, by->high), was.clampedLow || by->clampedLow,
                   was.clampedHigh || by->clampedHigh};
        }
    };
    for (const auto& [own, logarithmic] : m_scales) {
        const ColorScale& part = all.logarithmic ? logarithmic : own;
        widen(all.positive, part.positive);
        widen(all.negative, part.negative);
        all.hasZero = all.hasZero || part.hasZero;
        all.hasNonFinite = all.hasNonFinite || part.hasNonFinite;
        all.showsKinds = part.showsKinds;
        all.hasAbsent = all.hasAbsent || part.hasAbsent;
        all.nonzeroBins += part.nonzeroBins;
        all.allBins += part.allBins;
    }
    // A picture that is logarithmic on its own does not start at 0.
    for (auto* arm : {&all.positive, &all.negative}) {
        if (*arm && !all.logarithmic && !all.isFilled() && !m_options.range) {
            (*arm)->low = 0;
        }
    }
    return all;
}

} // namespace tenscope

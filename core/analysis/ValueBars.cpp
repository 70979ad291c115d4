#include "core/analysis/ValueBars.h"

#include "core/base/Text.h"

#include <algorithm>
#include <cmath>

namespace tenscope {

ValueBars::ValueBars(std::span<const double> values)
{
    constexpr double kMostBars = 48;
    double low = INFINITY;
    double high = -low;

    for (const double value : values) {
        if (std::abs(value) < 1e300) {
            low = std::min(low, value);
            high = std::max(high, value);
            m_areWhole = m_areWhole && std::trunc(value) == value;
        }
    }
    if (low <= high) {
        m_first = low;
        m_width = m_areWhole || low == high ? std::ceil((high - low + 1) / kMostBars) : (high - low) / kMostBars;
        m_count = static_cast<std::size_t>(std::min(std::floor((high - low) / m_width) + 1, kMostBars));
    }
}

std::size_t ValueBars::barOf(double value) const
{
    return value > m_first
               ? static_cast<std::size_t>(std::min((value - m_first) / m_width, static_cast<double>(m_count - 1)))
               : 0;
}

std::vector<std::string> ValueBars::labels() const
{
    std::vector<std::string> texts(m_count);
    for (std::size_t bar = 0; bar < m_count; ++bar) {
        const double start = startOf(bar);
        texts[bar] = formatRounded(std::abs(start) < m_width / 100 ? 0 : start, 3);
    }
    return texts;
}

std::vector<std::uint64_t> ValueBars::counts(std::span<const double> values) const
{
    std::vector<std::uint64_t> bars(m_count);
    for (const double value : values) {
        bars[barOf(value)] += std::isfinite(value) ? 1 : 0;
    }
    return bars;
}

std::vector<double> ValueBars::percentages(std::span<const double> values) const
{
    std::vector<double> bars(m_count);
    std::ranges::transform(counts(values), bars.begin(),
                           [all = std::max(static_cast<double>(values.size()), 1.0)](std::uint64_t count) {
                               return 100 * static_cast<double>(count) / all;
                           });
    return bars;
}

} // namespace tenscope

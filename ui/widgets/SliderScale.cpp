#include "ui/widgets/SliderScale.h"

#include "core/base/Text.h"

#include <algorithm>
#include <cmath>

namespace tenscope::ui {

SliderScale::SliderScale(const Parameter& parameter)
    : m_bounds(parameter.usual), m_whole(parameter.type == Parameter::Type::Integer),
      m_logarithmic(m_bounds.low > 0 && m_bounds.high >= 1000 * m_bounds.low),
      // From 40 to 400 steps, or 20 to the decade.
      m_step(m_logarithmic ? 0.05
                           : std::max(std::pow(10.0, std::floor(std::log10((m_bounds.high - m_bounds.low) / 40))),
                                      m_whole ? 1.0 : 0.0))
{
}

int SliderScale::positionOf(double value) const
{
    value = std::clamp(value, m_bounds.low, m_bounds.high);
    return static_cast<int>(
        std::lround((m_logarithmic ? std::log10(value / m_bounds.low) : value - m_bounds.low) / m_step));
}

std::string SliderScale::valueAt(int position) const
{
    const std::string rounded = m_logarithmic
                                    ? formatRounded(m_bounds.low * std::pow(10.0, position * m_step), 2)
                                    : formatRounded((std::round(m_bounds.low / m_step) + position) * m_step, 12);
    const double value = parseReal(rounded).value_or(0);
    return formatExact(std::clamp(m_whole ? std::round(value) : value, m_bounds.low, m_bounds.high));
}

} // namespace tenscope::ui

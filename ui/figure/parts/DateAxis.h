#pragma once

#include "core/render/view/Viewport.h"
#include "core/tensor/Calendar.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope::ui {

struct DateTick {
    std::uint64_t index;
    std::string text;
};

/// A mode whose labels are consecutive hours, days, weeks or months.
class DateAxis {
public:
    /// As wide as the text of any tick.
    static constexpr std::string_view kWidestText = "May 0000";

    /// Nothing for other labels, and for dates that are out of order or have gaps.
    static std::optional<DateAxis> of(const ModeInfo& mode, std::uint64_t size);

    /// Where years, months, weeks, days or hours begin: the finest that are at least `spacing` indices apart.
    std::vector<DateTick> ticks(Interval visible, double spacing) const;

    /// What those ticks leave unsaid, such as the year of "Mar 4". It may be empty.
    std::string context(Interval visible, double spacing) const;

private:
    DateAxis(std::uint32_t first, TimeStep step, std::uint64_t size) : m_first(first), m_step(step), m_size(size) {}

    /// When the first and the last index in view begin.
    std::pair<Hours, Hours> timesIn(Interval visible) const;

    std::uint32_t m_first;
    TimeStep m_step;
    std::uint64_t m_size;
};

} // namespace tenscope::ui

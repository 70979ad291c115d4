#pragma once

#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Whole hours since the year 0 began, by the clock on the wall: time zones are not applied.
using Hours = std::uint32_t;

inline constexpr std::string_view kMonthNames = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";

/// Where the year stands in a date, and which of the day and the month comes first. Digits is 20240301.
enum class DateOrder : std::uint8_t { YearFirst, DayFirst, MonthFirst, Digits };

/// A date such as 2024-03-01, 1.3.2024, 3/1/2024 or Mar 1, 2024, perhaps with a time of day after it. After a month's
/// name, or if it is allowed, a year may have two digits, and is then one from 1969 to 2068.
std::optional<Hours> parseDate(std::string_view text, DateOrder order, bool allowsShortYears = false);

/// For a day up to the 12th: 1 March for 3 January.
Hours withDayAndMonthSwapped(Hours time);

/// For seconds since 1970 from 1e8 to 4e9, or milliseconds within the same years.
std::optional<Hours> fromUnixTime(double time);

/// Counts steps in the same way. Weeks start on Monday.
std::uint32_t stepsUntil(Hours time, TimeStep step);

/// From 1, and from 0 for Monday.
std::uint32_t dayOfMonth(Hours time);
std::uint32_t weekdayOf(Hours time);

/// "2024-03-01 14:00", "2024-03-01", the same for a week's Monday, or "2024-03".
std::string labelOfStep(std::uint32_t count, TimeStep step);

/// The place of an English name of a weekday (0 to 6) or a month (7 to 18), in full or cut short.
std::optional<int> placeInCalendar(std::string_view word);

/// Whether a mode's first label is a date, and whether it has a time of day too.
bool hasDates(const ModeInfo& mode);
bool hasHours(const ModeInfo& mode);

} // namespace tenscope

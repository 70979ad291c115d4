#include "core/tensor/Calendar.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace tenscope {
namespace {

namespace calendar = std::chrono;

constexpr calendar::sys_days kFirstDay = calendar::year(0) / 1 / 1;
/// The first day was a Saturday.
constexpr std::uint32_t kFirstWeekday = 5;

calendar::year_month_day dateOfDay(std::int64_t day)
{
    return kFirstDay + calendar::days(day);
}

/// Takes from `least` to `most` digits off the text. Returns -1 if it starts with fewer or more.
int takeDigits(std::string_view& text, std::size_t least, std::size_t most)
{
    int number = 0;
    std::size_t count = 0;
    for (; count < text.size() && count <= most && text[count] >= '0' && text[count] <= '9'; ++count) {
        number = (number * 10) + (text[count] - '0');
    }
    text.remove_prefix(count);
    return count >= least && count <= most ? number : -1;
}

/// Takes a month's name off the text, and returns its number; or -1.
int takeMonthName(std::string_view& text)
{
    constexpr int kPlaceOfJanuary = 7;
    const std::string_view name(text.begin(), std::ranges::find_if(text, [](char letter) {
                                    return (letter | ' ') < 'a' || (letter | ' ') > 'z';
                                }));
    text.remove_prefix(name.size());
    const int month = placeInCalendar(name).value_or(0) - kPlaceOfJanuary + 1;
    return month > 0 ? month : -1;
}

/// Takes what stands between two parts of a date, such as "-" or ", ". Returns whether there was any.
bool takeGapInDate(std::string_view& text, bool& hasBlanks)
{
    const bool hasMark = !text.empty() && text.front() >= ',' && text.front() <= '/';
    const bool isBlank = text.substr(hasMark ? 1 : 0).starts_with(' ');
    const bool isLoneComma = text.starts_with(',') && !isBlank;
    text.remove_prefix((hasMark ? 1 : 0) + (isBlank ? 1 : 0));
    hasBlanks = hasBlanks || isBlank;
    return (hasMark || isBlank) && !isLoneComma;
}

/// From "T14:30:05Z" or " 2:30 PM"; -1 for anything else.
int hourIn(std::string_view text)
{
    if (text.empty()) {
        return 0;
    }
    const bool isParted = text.front() == 'T' || text.front() == 't' || text.front() == ' ';
    text.remove_prefix(1);
    const int hour = takeDigits(text, 1, 2);
    if (!isParted || hour < 0 || hour > 23 || (!text.empty() && text.front() != ':')) {
        return -1;
    }
    const bool hasHalf = text.size() > 2 && (text.back() | ' ') == 'm';
    return hasHalf ? (hour % 12) + ((text[text.size() - 2] | ' ') == 'p' ? 12 : 0) : hour;
}

std::optional<Hours> hoursUntil(calendar::year_month_day date, int hour)
{
    return date.ok() && hour >= 0
               ? std::optional(static_cast<Hours>(((calendar::sys_days(date) - kFirstDay).count() * 24) + hour))
               : std::nullopt;
}

/// Other years than 1900 to 2099 are more likely parts of a plain number.
std::optional<Hours> parseDateInDigits(std::string_view text)
{
    const int digits = takeDigits(text, 8, 8);
    return text.empty() && digits >= 1900'00'00 && digits < 2100'00'00
               ? hoursUntil(calendar::year(digits / 10000) / (digits / 100 % 100) / (digits % 100), 0)
               : std::nullopt;
}

int takeYear(std::string_view& text, bool mayBeShort)
{
    const std::size_t before = text.size();
    const int year = takeDigits(text, mayBeShort ? 2 : 4, 4);
    const std::size_t digits = before - text.size();
    if (year >= 0 && digits == 2) {
        return year + (year < 69 ? 2000 : 1900);
    }
    return digits == 4 ? year : -1;
}

} // namespace

std::optional<Hours> parseDate(std::string_view text, DateOrder order, bool allowsShortYears)
{
    if (order == DateOrder::Digits) {
        return parseDateInDigits(text);
    }

    const std::size_t yearAt = order == DateOrder::YearFirst ? 0 : 2;
    const std::size_t monthAt = order == DateOrder::MonthFirst ? 0 : 1;
    std::array<int, 3> parts{};
    bool hasName = false;
    bool hasBlanks = false;
    for (std::size_t place = 0; place < parts.size(); ++place) {
        const bool isName = place == monthAt && !text.empty() && text.front() >= 'A';
        hasName = hasName || isName;
        if (place == yearAt) {
            parts[place] = takeYear(text, allowsShortYears || hasName);
        } else {
            parts[place] = isName ? takeMonthName(text) : takeDigits(text, 1, 2);
        }
        if (parts[place] < 0 || (place < 2 && !takeGapInDate(text, hasBlanks))) {
            return std::nullopt;
        }
    }
    const calendar::year_month_day date = calendar::year(parts[yearAt]) / parts[monthAt] / parts[3 - yearAt - monthAt];
    return hasBlanks && !hasName ? std::nullopt : hoursUntil(date, hourIn(text));
}

Hours withDayAndMonthSwapped(Hours time)
{
    const calendar::year_month_day date = dateOfDay(time / 24);
    const calendar::month month(unsigned{date.day()});
    return hoursUntil(date.year() / month / calendar::day(unsigned{date.month()}), static_cast<int>(time % 24))
        .value_or(time);
}

std::optional<Hours> fromUnixTime(double time)
{
    const double seconds = time >= 1e11 ? time / 1000 : time;
    if (seconds >= 1e8 && seconds <= 4e9) {
        return static_cast<Hours>(static_cast<std::int64_t>(seconds / 3600) -
                                  (kFirstDay.time_since_epoch().count() * 24));
    }
    return std::nullopt;
}

std::uint32_t stepsUntil(Hours time, TimeStep step)
{
    switch (step) {
    case TimeStep::Hour: return time;
    case TimeStep::Day: return time / 24;
    case TimeStep::Week: return ((time / 24) + kFirstWeekday) / 7;
    case TimeStep::Month: break;
    }
    const calendar::year_month_day date = dateOfDay(time / 24);
    return static_cast<std::uint32_t>(int{date.year()} * 12) + unsigned{date.month()} - 1;
}

std::uint32_t dayOfMonth(Hours time)
{
    return unsigned{dateOfDay(time / 24).day()};
}

std::uint32_t weekdayOf(Hours time)
{
    return ((time / 24) + kFirstWeekday) % 7;
}

std::string labelOfStep(std::uint32_t count, TimeStep step)
{
    if (step == TimeStep::Month) {
        return fmt::format("{:04}-{:02}", count / 12, (count % 12) + 1);
    }
    const std::int64_t day = step == TimeStep::Week ? (std::int64_t{count} * 7) - kFirstWeekday : count;
    const calendar::year_month_day date = dateOfDay(step == TimeStep::Hour ? day / 24 : day);
    return fmt::format("{:04}-{:02}-{:02}{}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                       step == TimeStep::Hour ? fmt::format(" {:02}:00", count % 24) : "");
}

std::optional<int> placeInCalendar(std::string_view word)
{
    static constexpr auto kNames = std::to_array<std::string_view>(
        {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "january", "february", "march",
         "april", "may", "june", "july", "august", "september", "october", "november", "december"});
    const std::string lower = lowercased(word.substr(0, word.size() - (word.ends_with('.') ? 1 : 0)));
    const auto* name = std::ranges::find_if(kNames, [&](std::string_view full) { return full.starts_with(lower); });
    return lower.size() >= 3 && name != kNames.end() ? std::optional(static_cast<int>(name - kNames.begin()))
                                                     : std::nullopt;
}

bool hasDates(const ModeInfo& mode)
{
    return parseDate(mode.labelOf(0), DateOrder::YearFirst).has_value();
}

bool hasHours(const ModeInfo& mode)
{
    return hasDates(mode) && mode.labelOf(0).find(':') != std::string_view::npos;
}

} // namespace tenscope

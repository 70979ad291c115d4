#include "core/recipe/ModeSteps.h"

#include "core/base/Text.h"
#include "core/tensor/Calendar.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tenscope {

std::vector<ModeStep> usualFolds(const TensorInfo& info, std::size_t mode)
{
    std::vector<ModeStep> folds;
    if (hasDates(info.modes[mode])) {
        for (const auto& [title, parts] : {std::pair<const char*, std::string_view>{"By Weekday", "weekday"},
                                           {"By Month", "month"},
                                           {"By Year and Month", "year,month"},
                                           {"By Hour", "hour"},
                                           {"By Weekday and Hour", "weekday,hour"}}) {
            if (!parts.ends_with("hour") || hasHours(info.modes[mode])) {
                folds.push_back({title, fmt::format("calendar {} {}", typedMode(info, mode), parts)});
            }
        }
        return folds;
    }
    for (const auto& [title, period, arguments] :
         {std::tuple{"Hours into Weeks, Weekdays and Hours", 168U, "-1x7x24 week,weekday,hour"},
          {"Hours into Days and Hours", 24U, "-1x24 day,hour"},
          {"Days into Weeks and Weekdays", 7U, "-1x7 week,weekday"},
          {"Months into Years and Months", 12U, "-1x12 year,month"}}) {
        if (info.shape[mode] >= period) {
            folds.push_back({title, fmt::format("fold {} {}", typedMode(info, mode), arguments)});
        }
    }
    return folds;
}

std::vector<ModeStep> usualLabels(const TensorInfo& info, std::size_t mode)
{
    const std::string start = "label " + typedMode(info, mode) + " ";
    const std::uint64_t size = info.shape[mode];
    std::vector<ModeStep> labels{
        {fmt::format("Numbers from 0 to {}", size - 1), fmt::format("{}0..{}", start, size - 1)}};
    std::vector<std::string_view> days = words("Mon Tue Wed Thu Fri Sat Sun");
    for (std::size_t first = 0; size == days.size() && first < size; ++first) {
        labels.push_back({fmt::format("Weekdays, {} to {}", days.front(), days.back()),
                          fmt::format("{}{}", start, fmt::join(days, ","))});
        std::ranges::rotate(days, days.begin() + 1);
    }
    if (size == 12) {
        labels.push_back({"Months, Jan to Dec", start + "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec"});
    }
    return labels;
}

std::vector<ModeStep> usualSorts(const TensorInfo& info, std::size_t mode)
{
    const std::string start = "sort " + typedMode(info, mode);
    std::vector<ModeStep> sorts{{"Most Entries First", start + " entries"}, {"Largest Sum First", start + " sum"}};
    if (info.modes[mode].labels) {
        sorts.push_back({"By Label", start + " label"});
    }
    if (info.shape.order() > 1) {
        sorts.push_back({"Cluster This Mode", "reorder cluster auto " + typedMode(info, mode)});
        sorts.push_back({"Cluster All Modes", "reorder cluster"});
    }
    return sorts;
}

} // namespace tenscope

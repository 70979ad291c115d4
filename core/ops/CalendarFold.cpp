#include "core/ops/CalendarFold.h"

#include "core/tensor/Calendar.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

struct CalendarPart {
    std::string_view name;
    Index (*numberOf)(Hours);
    /// Its numbers run over at least these, whatever the dates.
    IndexRange range;
    std::string_view labels = {};
};

constexpr auto kCalendarParts = std::to_array<CalendarPart>({
    {"year", [](Hours time) { return stepsUntil(time, TimeStep::Month) / 12; }, {kMaxModeSize, 0}},
    {"month", [](Hours time) { return stepsUntil(time, TimeStep::Month) % 12; }, {0, 12}, kMonthNames},
    {"day", dayOfMonth, {1, 32}},
    {"weekday", weekdayOf, {0, 7}, "Mon Tue Wed Thu Fri Sat Sun"},
    {"hour", [](Hours time) { return time % 24; }, {0, 24}},
});

std::vector<Hours> timesOf(const TensorInfo& info, std::size_t mode)
{
    std::vector<Hours> times;
    for (std::uint64_t index = 0; index < info.shape[mode]; ++index) {
        const std::string_view label = info.modes[mode].labelOf(index);
        const auto time = parseDate(label, DateOrder::YearFirst);
        if (!time) {
            throw UsageError(fmt::format("the labels of {} must be dates like 2024-03-01, and one is {}",
                                         info.modeName(mode), inQuotes(label)));
        }
        times.push_back(*time);
    }
    return times;
}

} // namespace

TensorPtr foldByCalendar(const SparseTensor& tensor, std::size_t mode, std::string_view parts, const Context& context)
{
    requireMode(tensor.shape(), mode);
    const std::vector<Hours> times = timesOf(tensor.info(), mode);
    if (tensor.info().fill != 0) {
        throw UsageError("absent cells are not worth 0, so their sums would differ from cell to cell");
    }
    TensorInfo info = tensor.info();
    std::vector<std::uint64_t> sizes(info.shape.sizes().begin(), info.shape.sizes().end());
    std::vector<std::vector<Index>> indices;
    for (const std::string_view name : split(parts, ",")) {
        const CalendarPart& part = findRow(kCalendarParts, name, "part of a date");
        if (part.name == "hour" && !hasHours(info.modes[mode])) {
            throw UsageError("the dates have no hours; read the table with --time hour");
        }
        std::vector<Index>& own = indices.emplace_back(times.size());
        std::ranges::transform(times, own.begin(), part.numberOf);
        const std::uint64_t first = std::min<std::uint64_t>(part.range.begin, std::ranges::min(own));
        const std::uint64_t end = std::max<std::uint64_t>(part.range.end, std::ranges::max(own) + 1);
        std::ranges::for_each(own, [first](Index& number) { number -= static_cast<Index>(first); });
        auto labels = std::make_shared<Labels>();
        for (std::uint64_t number = first; number < end; ++number) {
            labels->append(part.labels.empty() ? std::to_string(number) : std::string(words(part.labels).at(number)));
        }
        const auto place = static_cast<std::ptrdiff_t>(mode + indices.size());
        sizes.insert(sizes.begin() + place, end - first);
        info.modes.insert(info.modes.begin() + place, {std::string(part.name), {}, labels});
    }
    sizes.erase(sizes.begin() + static_cast<std::ptrdiff_t>(mode));
    info.modes.erase(info.modes.begin() + static_cast<std::ptrdiff_t>(mode));
    info.shape = Shape(sizes);
    info.kind = std::max(info.kind, ValueKind::Integer);
    TensorMaker maker(info, tensor.nnz(), context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        Cell folded = cell;
        std::copy(cell.begin() + mode + 1, cell.begin() + tensor.order(), folded.begin() + mode + indices.size());
        std::ranges::transform(indices, folded.begin() + mode,
                               [&](const std::vector<Index>& own) { return own[cell[mode]]; });
        maker.add(folded, value, imaginary);
    });
    return maker.finish();
}

} // namespace tenscope

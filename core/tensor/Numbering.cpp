#include "core/tensor/Numbering.h"

#include "core/base/Error.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"

#include <fmt/core.h>

namespace tenscope {
namespace {

std::uint64_t parsePosition(std::string_view text, std::string_view what, std::uint64_t highest)
{
    const auto number = parseWhole(trimmed(text));
    if (!number || *number == 0 || *number > highest) {
        throw UsageError(fmt::format("{} is no {}; they count from 1 to at most {}", inQuotes(text), what, highest));
    }
    return fromUser(*number);
}

} // namespace

std::string modeLabel(std::size_t mode)
{
    return fmt::format("mode {}", toUser(mode));
}

std::string formatRange(IndexRange range)
{
    if (range.size() == 1) {
        return std::to_string(toUser(range.begin));
    }
    return fmt::format("{}:{}", toUser(range.begin),
                       range.end == kOpenEnd ? "" : std::to_string(toUser(range.end - 1)));
}

std::string formatCoordinate(std::span<const Index> coordinate)
{
    std::string text;
    for (const Index index : coordinate) {
        text += fmt::format("{}{}", text.empty() ? "(" : ", ", toUser(index));
    }
    return text + ")";
}

Index parseIndex(std::string_view text)
{
    return static_cast<Index>(parsePosition(text, "index", kMaxModeSize));
}

std::size_t parseMode(std::string_view text)
{
    return parsePosition(text, "mode", kMaxOrder);
}

std::vector<std::size_t> parseModes(std::string_view text)
{
    std::vector<std::size_t> modes;
    for (const auto piece : split(text, ",")) {
        modes.push_back(parseMode(piece));
    }
    return modes;
}

IndexRange parseRange(std::string_view text)
{
    const auto ends = split(text, ":");
    if (ends.size() == 1) {
        return IndexRange::only(parseIndex(ends[0]));
    }
    const IndexRange range{ends[0].empty() ? 0 : parseIndex(ends[0]),
                           ends[1].empty() ? kOpenEnd : std::uint64_t{parseIndex(ends[1])} + 1};
    if (ends.size() > 2 || range.begin >= range.end) {
        throw UsageError(
            fmt::format("{} is no range; write it like 10:20, the first index and the last", inQuotes(text)));
    }
    return range;
}

void requireMode(const Shape& shape, std::size_t mode)
{
    if (mode >= shape.order()) {
        throw UsageError(fmt::format("there is no {} in a tensor of order {}", modeLabel(mode), shape.order()));
    }
}

void requireRange(const Shape& shape, std::size_t mode, IndexRange range)
{
    requireMode(shape, mode);
    if (range.begin >= range.end || range.begin >= shape[mode] || (range.end != kOpenEnd && range.end > shape[mode])) {
        throw UsageError(fmt::format("{} lies outside {}, which runs from {} to {}", formatRange(range),
                                     modeLabel(mode), toUser(0), toUser(shape[mode] - 1)));
    }
}

} // namespace tenscope

#include "core/tensor/Numbering.h"

#include "core/base/Error.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/tensor/ScopedNumbering.h"

#include <fmt/format.h>

#include <atomic>
#include <utility>

namespace tenscope {
namespace {

std::atomic<Numbering>& numberingInUse()
{
    static std::atomic numbering = Numbering::FromOne;
    return numbering;
}

thread_local std::optional<Numbering> numberingOfThread;

/// One of the positions below `count`.
std::uint64_t parsePosition(std::string_view text, std::string_view what, std::uint64_t count, Numbering numbering)
{
    const auto number = parseWhole(trimmed(text));
    if (!number || fromUser(*number, numbering) >= count) {
        throw UsageError(fmt::format("{} is no {}; they count from {} to at most {}", inQuotes(text), what,
                                     toUser(0, numbering), toUser(count - 1, numbering)));
    }
    return fromUser(*number, numbering);
}

} // namespace

Numbering userNumbering()
{
    return numberingOfThread.value_or(numberingInUse());
}

ScopedNumbering::ScopedNumbering(Numbering numbering) : m_before(std::exchange(numberingOfThread, numbering)) {}

ScopedNumbering::~ScopedNumbering()
{
    numberingOfThread = m_before;
}

void setUserNumbering(Numbering numbering)
{
    numberingInUse() = numbering;
}

std::string modeLabel(std::size_t mode)
{
    return fmt::format("mode {}", toUser(mode));
}

std::string formatRange(IndexRange range, Numbering numbering)
{
    if (range.size() == 1) {
        return std::to_string(toUser(range.begin, numbering));
    }
    return fmt::format("{}:{}", toUser(range.begin, numbering), range.end == kOpenEnd ? "" : std::to_string(range.end));
}

std::string formatCoordinate(std::span<const Index> coordinate)
{
    std::string text;
    for (const Index index : coordinate) {
        text += fmt::format("{}{}", text.empty() ? "(" : ", ", toUser(index));
    }
    return text + ")";
}

Index parseIndex(std::string_view text, Numbering numbering)
{
    return static_cast<Index>(parsePosition(text, "index", kMaxModeSize, numbering));
}

std::size_t parseMode(std::string_view text, Numbering numbering)
{
    return parsePosition(text, "mode", kMaxOrder, numbering);
}

std::vector<std::size_t> parseModes(std::string_view text, Numbering numbering)
{
    std::vector<std::size_t> modes;
    for (const auto piece : split(text, ",")) {
        modes.push_back(parseMode(piece, numbering));
    }
    return modes;
}

IndexRange parseRange(std::string_view text, Numbering numbering)
{
    const auto ends = split(text, ":");
    if (ends.size() == 1) {
        return IndexRange::only(parseIndex(ends[0], numbering));
    }
    // The last index, counted from 1, and the one after it, counted from 0, are the same number.
    const IndexRange range{ends[0].empty() ? 0 : parseIndex(ends[0], numbering),
                           ends[1].empty() ? kOpenEnd : parseWhole(ends[1]).value_or(0)};
    if (ends.size() > 2 || range.begin >= range.end) {
        throw UsageError(fmt::format("{} is no range; write it like 10:20, the first index and the {}", inQuotes(text),
                                     numbering == Numbering::FromOne ? "last" : "one after the last"));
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

Parameter shownParameter(Parameter parameter)
{
    if (parameter.isMode && userNumbering() == Numbering::NumPy) {
        parameter.defaultText = shownSetting(parameter, parameter.defaultText);
        parameter.allowed = {parameter.allowed.low - 1, parameter.allowed.high - 1};
        parameter.usual = {parameter.usual.low - 1, parameter.usual.high - 1};
    }
    return parameter;
}

std::string shownSetting(const Parameter& parameter, const std::string& stored)
{
    return parameter.isMode && !stored.empty() ? std::to_string(toUser(parseMode(stored, Numbering::FromOne))) : stored;
}

std::string storedSetting(const Parameter& parameter, std::string_view typed)
{
    const std::string text = shownParameter(parameter).checked(typed);
    return parameter.isMode ? std::to_string(toUser(parseMode(text), Numbering::FromOne)) : text;
}

} // namespace tenscope

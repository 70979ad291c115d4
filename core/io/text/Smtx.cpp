#include "core/io/text/Smtx.h"

#include "core/io/binary/ArrayAudit.h"
#include "core/io/text/TextBody.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// Whole numbers between blanks and commas, on lines of any length.
class NumberStream {
public:
    explicit NumberStream(ByteSource& source) : m_source(source)
    {
        m_source.skip(m_source.peek(kByteOrderMark.size()) == kByteOrderMark ? kByteOrderMark.size() : 0);
    }

    /// Of the last number.
    std::uint64_t line() const { return m_line; }

    std::optional<std::uint64_t> next()
    {
        constexpr std::size_t kLongestWord = 32;
        for (std::size_t gap = 0; hasMore() && isGap(m_rest.front()); m_rest.remove_prefix(1)) {
            m_line += m_rest.front() == '\n' ? 1 : 0;
            if (++gap > kMaxLineBytes) {
                throw InputError(m_line, fmt::format("more than {} of blanks", formatBytes(kMaxLineBytes)));
            }
        }
        m_word.clear();
        for (; hasMore() && !isGap(m_rest.front()) && m_word.size() <= kLongestWord; m_rest.remove_prefix(1)) {
            m_word += m_rest.front();
        }
        const auto number = parseWhole(m_word);
        if (!m_word.empty() && (!number || m_word.size() > kLongestWord)) {
            throw InputError(m_line, inQuotes(m_word) + " is no whole number");
        }
        return number;
    }

    std::uint64_t require(std::string_view what)
    {
        const auto number = next();
        if (!number) {
            throw InputError(0, fmt::format("the file ends within its {}; it may be cut short", what));
        }
        return *number;
    }

private:
    static bool isGap(char letter) { return letter == ' ' || letter == ',' || (letter >= '\t' && letter <= '\r'); }

    bool hasMore()
    {
        if (m_rest.empty()) {
            m_rest = {m_buffer.data(), m_source.read(m_buffer)};
        }
        return !m_rest.empty();
    }

    ByteSource& m_source;
    std::string m_buffer = std::string(std::size_t{64} << 10U, '\0');
    std::string_view m_rest;
    std::string m_word;
    std::uint64_t m_line = 1;
};

} // namespace

bool startsAsSmtx(std::string_view start)
{
    auto lines = split(start.substr(start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, 256), "\n");
    std::erase(lines, std::string_view());
    if (lines.size() < 2 || lines[1].find(',') != std::string_view::npos) {
        return false;
    }
    const auto counts = split(lines[0], ",");
    const auto offsets = words(lines[1]);
    return counts.size() == 3 &&
           std::ranges::all_of(counts, [](auto count) { return parseWhole(count).has_value(); }) &&
           offsets.size() > 1 && offsets[0] == "0";
}

EntryTrailer readSmtx(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    NumberStream numbers(source);
    const Shape shape = shapeOnLine({numbers.require("sizes"), numbers.require("sizes")}, 1);
    const std::uint64_t count = numbers.require("sizes");
    context.memory.require((8.0 * static_cast<double>(shape[0])) + (16.0 * static_cast<double>(count)),
                           fmt::format("the {} and {} that line 1 declares", counted(shape[0], "row", "rows"),
                                       counted(count, "entry", "entries")));
    auto offsets = Column<std::uint64_t>::ofSize(shape[0] + 1);
    std::uint64_t offsetLine = 0;
    for (std::uint64_t row = 0, last = 0; row <= shape[0]; ++row) {
        const std::uint64_t offset = numbers.require("row offsets");
        offsetLine = row == 0 ? numbers.line() : offsetLine;
        if (numbers.line() != offsetLine || offset < last || (row == 0 && offset != 0) ||
            (row == shape[0] && offset != count)) {
            throw InputError(offsetLine, fmt::format("expected {} row offsets that rise from 0 to {}",
                                                     formatCount(shape[0] + 1), formatCount(count)));
        }
        offsets.data()[row] = last = offset;
    }
    EntryFeed feed(sink, {.order = 2}, context);
    ArrayAudit audit;
    std::vector<double> columns;
    for (std::uint64_t row = 0; row < shape[0]; ++row) {
        columns.clear();
        for (std::uint64_t i = offsets.data()[row]; i < offsets.data()[row + 1]; ++i) {
            const std::uint64_t column = numbers.require("columns");
            if (numbers.line() == offsetLine) {
                throw InputError(offsetLine, "there are more row offsets than the rows call for");
            }
            if (column >= shape[1]) {
                throw InputError(numbers.line(), fmt::format("column {} lies outside 0 to {}", column, shape[1] - 1));
            }
            feed.add(std::array{static_cast<Index>(row), static_cast<Index>(column)}.data(), 1);
            columns.push_back(static_cast<double>(column));
        }
        audit.checkRow("columns", offsets.data()[row], columns, shape[1]);
    }
    feed.flush();
    if (numbers.next()) {
        throw InputError(numbers.line(), fmt::format("there are more than the {} that line 1 declares",
                                                     counted(count, "entry", "entries")));
    }
    return {.info = {shape, ValueKind::Pattern}, .format = "smtx", .arrayFaults = audit.faults()};
}

} // namespace tenscope

#include "core/io/text/TextSample.h"

#include "core/io/text/Fields.h"

#include <algorithm>
#include <filesystem>

namespace tenscope {

TextSample::TextSample(std::string_view start, std::string_view fileName, const ReadOptions& given)
    : text(start), isWhole(start.size() < kBytes), name(lowercased(fileName)), options(given)
{
    text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    text = isWhole ? text : text.substr(0, text.rfind('\n') + 1);
    if (hasExtension(".gz .zst .xz .bz2")) {
        name.erase(name.rfind('.'));
    }
    for (std::string_view rest = text; !rest.empty() && rows.size() < kSampleRows;) {
        if (const std::string_view line = trimmed(takeLine(rest)); !isIdleLine(line)) {
            rows.push_back(line);
        } else if (rows.empty()) {
            comments.append(lowercased(line)).append(line.empty() ? "" : "\n");
        }
    }
}

bool TextSample::hasExtension(std::string_view extensions) const
{
    return std::ranges::any_of(words(extensions), [this](std::string_view end) { return name.ends_with(end); });
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

std::string_view takeWord(std::string_view& line)
{
    const auto parts = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    const auto* begin = std::ranges::find_if_not(line, parts);
    const auto* end = std::find_if(begin, line.end(), parts);
    line = {end, line.end()};
    return {begin, end};
}

bool isIdleLine(std::string_view line)
{
    line = trimmed(line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    return line.empty() || line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

std::vector<std::uint64_t> wholeNumbersIn(std::string_view line)
{
    std::vector<std::uint64_t> numbers;
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
        const auto number = isDigits(word) ? parseWhole(word) : std::nullopt;
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace tenscope

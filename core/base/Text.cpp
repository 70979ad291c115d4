#include "core/base/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>

namespace tenscope {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// The first UTF-8 sequence of some text, or its first byte if none starts there.
std::string_view firstCharacter(std::string_view text)
{
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
    const bool isWhole =
        length >= 2 && length <= std::min<std::size_t>(text.size(), 4) &&
        std::ranges::all_of(text.substr(1, length - 1), [](char byte) { return (byte & 0xc0) == 0x80; });
    return text.substr(0, isWhole ? length : 1);
}

template <class Number>
std::optional<Number> parseAll(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number number{};
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && stop == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lowercased(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string_view> splitOutsideQuotes(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> pieces;
    bool quoted = false;
    for (std::size_t begin = 0, at = 0; at <= text.size(); ++at) {
        if (at == text.size() || (!quoted && separators.find(text[at]) != std::string_view::npos)) {
            pieces.push_back(trimmed(text.substr(begin, at - begin)));
            begin = at + 1;
        } else {
            quoted = quoted != (text[at] == '"');
        }
    }
    std::erase(pieces, std::string_view());
    return pieces;
}

std::vector<std::string_view> words(std::string_view text)
{
    auto pieces = split(text, kBlanks);
    std::erase(pieces, std::string_view{});
    return pieces;
}

std::string printable(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const std::string_view character = firstCharacter(text);
        text.remove_prefix(character.size());
        const auto lead = static_cast<unsigned char>(character[0]);
        // The controls from U+0080 to U+009F steer a terminal too, in UTF-8 and as single bytes.
        const bool isControl = lead < 0x20 || (lead >= 0x7f && lead < 0xa0) ||
                               (character.size() == 2 && character < "\u00a0") || character == "\ufffe" ||
                               character == "\uffff" ||
                               (character.size() == 3 && character >= "\u2028" && character <= "\u2029");
        for (const char byte : character) {
            result += isControl ? fmt::format("\\x{:02x}", static_cast<unsigned char>(byte)) : std::string(1, byte);
        }
    }
    return result;
}

std::string inQuotes(std::string_view text)
{
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80) {
        --length; // Not in the middle of a UTF-8 character.
    }
    return fmt::format("'{}{}'", printable(text.substr(0, length)), length < text.size() ? "..." : "");
}

std::optional<std::string_view> nearestName(std::string_view name, const std::vector<std::string_view>& known)
{
    const std::string wanted = lowercased(name);
    // A name from a file may be a megabyte long. With more than two letters too many, it is no slip anyway.
    const auto distance = [&](std::string_view candidate) {
        return editDistance(wanted.substr(0, candidate.size() + 3), candidate);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end() || distance(*nearest) > std::min<std::size_t>(2, nearest->size() / 2)) {
        return std::nullopt;
    }
    return *nearest;
}

std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string_view>& known)
{
    if (const auto nearest = nearestName(name, known)) {
        return fmt::format("unknown {} {}; did you mean '{}'?", what, inQuotes(name), *nearest);
    }
    if (known.empty()) {
        return fmt::format("unknown {} {}; there are none", what, inQuotes(name));
    }
    return fmt::format("unknown {} {}; choose from {}", what, inQuotes(name), fmt::join(known, ", "));
}

bool isDigits(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<double> parseReal(std::string_view text)
{
    return parseAll<double>(text);
}

std::optional<std::uint64_t> parseWhole(std::string_view text)
{
    if (const auto whole = parseAll<std::uint64_t>(text)) {
        return whole;
    }
    const auto real = parseReal(text);
    if (real && *real >= 0 && *real < 0x1p64 && std::trunc(*real) == *real) {
        return static_cast<std::uint64_t>(*real);
    }
    return std::nullopt;
}

std::string formatCount(std::uint64_t count)
{
    std::string text = fmt::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many)
{
    return fmt::format("{} {}", formatCount(count), count == 1 ? one : many);
}

std::string formatExact(double value)
{
    return std::isnan(value) ? "nan" : fmt::to_string(value);
}

std::string formatRounded(double value, int digits)
{
    // Up to a million, 12345 is both shorter and more exact than 1.23e4.
    if (std::abs(value) >= std::pow(10.0, digits) - 0.5 && std::abs(value) < 1e6) {
        return fmt::format("{:.0f}", value);
    }
    // Likewise 1.5e-4 is shorter than 0.00015.
    const bool tiny = value != 0 && std::abs(value) < 1e-3;
    std::string text = tiny ? fmt::format("{:.{}e}", value, digits - 1) : fmt::format("{:.{}g}", value, digits);
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        text = fmt::format("{}e{}", parseReal(text.substr(0, mark)).value_or(0), std::stoi(text.substr(mark + 1)));
    }
    return text;
}

std::string formatCompact(double value, int digits)
{
    const double magnitude = std::abs(value);
    if (magnitude < 1e3 || magnitude >= 1e9) {
        return formatRounded(value, digits);
    }
    return magnitude < 1e6 ? formatRounded(value / 1e3, digits) + "k" : formatRounded(value / 1e6, digits) + "M";
}

std::string formatShare(double share, int digits)
{
    if (share < 1 && formatRounded(share * 100, digits) == "100") {
        return share < 0.999 ? ">99 %" : ">99.9 %";
    }
    return share == 0 || share >= kLeastPercentage ? formatRounded(share * 100, digits) + " %"
                                                   : formatRounded(share, digits);
}

std::string formatBytes(double bytes)
{
    static constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{} {}", formatRounded(bytes, 3), kUnits[unit]);
}

} // namespace tenscope

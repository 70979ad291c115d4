#include "core/io/text/FortranFields.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace tenscope {
namespace {

/// Takes a small number off the front of `text`, if one is there.
std::optional<int> takeCount(std::string_view& text)
{
    std::int16_t number = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{}) {
        return std::nullopt;
    }
    text = {stop, text.end()};
    return number;
}

} // namespace

FortranFields::FortranFields(LineCursor& lines, std::string_view format, std::uint64_t formatLine, std::uint64_t count,
                             std::string what)
    : m_lines(lines), m_left(count), m_what(std::move(what))
{
    std::string compact = lowercased(format);
    std::erase(compact, ' ');
    int repeats = 1;
    int blanks = 0;
    int width = 0;
    // Each item is a letter or a bracket, perhaps after a number. One kind of field is all that these files have.
    for (std::string_view rest = compact; !rest.empty() && width == 0;) {
        const int number = takeCount(rest).value_or(1);
        const char letter = rest.empty() ? '?' : rest.front();
        rest.remove_prefix(rest.starts_with("es") || rest.starts_with("en") ? 2
                                                                            : std::min<std::size_t>(1, rest.size()));
        if (letter == 'p') {
            m_scale = number;
        } else if (letter == 'x') {
            blanks = number;
        } else if (letter != ',') {
            repeats = std::clamp(repeats * number, 0, INT16_MAX);
        }
        if (std::string_view("iedfg").find(letter) != std::string_view::npos) {
            width = takeCount(rest).value_or(-1);
            if (letter != 'i' && rest.starts_with('.')) {
                rest.remove_prefix(1);
                m_decimals = takeCount(rest).value_or(0);
            }
        }
    }
    if (width <= 0 || repeats <= 0 || blanks < 0) {
        throw InputError(formatLine, fmt::format("{} is no Fortran format for the {}", inQuotes(format), m_what));
    }
    m_perLine = static_cast<std::size_t>(repeats);
    m_width = static_cast<std::size_t>(width) + static_cast<std::size_t>(blanks);
}

std::string_view FortranFields::nextField()
{
    if (m_next == m_fields.size()) {
        const auto line = m_lines.next();
        if (!line) {
            throw InputError(m_lines.number(), fmt::format("the file ends within the {}; it may be cut short", m_what));
        }
        const std::size_t count = std::min<std::uint64_t>(m_perLine, m_left);
        m_left -= count;
        m_next = 0;
        // Fields may touch, and some writers, SciPy among them, make theirs narrower than they declare.
        m_fields = words(*line);
        if (m_fields.size() != count) {
            m_fields.resize(count);
            for (std::size_t i = 0; i < count; ++i) {
                m_fields[i] = trimmed(line->substr(std::min(i * m_width, line->size()), m_width));
            }
        }
    }
    return m_fields[m_next++];
}

void FortranFields::refuse(std::string_view field) const
{
    throw InputError(m_lines.number(), field.empty()
                                           ? fmt::format("one of the {} is missing; the file may be cut short", m_what)
                                           : fmt::format("{} is no number that fits the {}", inQuotes(field), m_what));
}

std::uint64_t FortranFields::nextWhole()
{
    const std::string_view field = nextField();
    const auto number = parseWhole(field);
    if (!number) {
        refuse(field);
    }
    return *number;
}

double FortranFields::nextReal()
{
    const std::string_view field = nextField();
    std::string text = lowercased(field);
    std::ranges::replace(text, 'd', 'e');
    // An exponent of three digits takes its letter's place.
    if (const std::size_t sign = text.find_first_of("+-", 1); sign != std::string::npos && text[sign - 1] != 'e') {
        text.insert(sign, 1, 'e');
    }
    // Without an exponent, a number is scaled by the P factor; without a point, its last digits are decimals.
    if (text.find_first_of("en") == std::string::npos) {
        text += fmt::format("e{}", -m_scale - (text.find('.') == std::string::npos ? m_decimals : 0));
    }
    const auto number = parseReal(text);
    if (!number) {
        refuse(field);
    }
    return *number;
}

} // namespace tenscope

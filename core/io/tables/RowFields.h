#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenscope {

using RowFields = std::vector<std::string_view>;

/// Splits a row into fields, without their quotes and the blanks around them. A doubled quote stays doubled.
/// The bars at both ends of "| a | b |" part nothing.
void splitRow(std::string_view line, char separator, RowFields& fields);

/// Undoes the doubling of the quotes within a field.
std::string withSingleQuotes(std::string_view field);

/// In any order of year, month and day.
bool isDate(std::string_view field, bool allowsShortYears = false);

/// A number that is spelled in digits, whatever its decimal mark: nan and inf could be words.
bool isFigure(std::string_view field);

/// An amount such as $2, -$2 or 2,50 €.
struct Money {
    static std::optional<Money> in(std::string_view field);

    /// It outlives the field.
    std::string_view currency;
    std::string_view figure;
    /// A minus stands before the currency's sign.
    bool isNegated;
};

/// What stands for a number that is missing or not finite.
bool isGap(std::string_view field);

/// What SQL clients and Markdown draw around fields between bars: +---+---+, |---|---| or "(3 rows)".
bool isFrameLine(std::string_view line, char separator);

/// Whether a row that starts like a comment may start with a word such as #cats.
bool startsWithTag(const RowFields& fields);

} // namespace tenscope

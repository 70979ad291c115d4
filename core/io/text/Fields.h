#pragma once

#include "core/io/text/LineReader.h"

#include <optional>
#include <string_view>
#include <vector>

namespace tenscope {

/// How a text file spells its fields and numbers.
struct Dialect {
    /// A space stands for any run of spaces and tabs.
    char separator = ' ';
    bool decimalPoint = true;
    bool decimalComma = false;
};

/// The separator that a line appears to use: semicolon, comma or blanks.
char guessSeparator(std::string_view line);

/// Splits a line into `fields`, without quotes, surrounding blanks and empty fields at the end. A blank line, an empty
/// row and a comment have none. Throws an InputError for a carriage return inside the line.
void splitFields(std::string_view line, std::uint64_t number, char separator, std::vector<std::string_view>& fields);

/// A field as a number. Fortran's D exponent is understood.
std::optional<double> parseField(std::string_view field, const Dialect& dialect);
std::optional<std::uint64_t> parseWholeField(std::string_view field, const Dialect& dialect);

/// A field as a value. Throws an InputError that says why it is none.
double requireValue(std::string_view field, const Dialect& dialect, std::uint64_t line);

/// 1.500, but not 1.5 or 0.500; and the others that have a point.
bool mayGroupThousands(std::string_view field);
bool hasDecimalPoint(std::string_view field);

/// Where the file's start showed neither decimal mark, either may come, and 1.500 could be two numbers.
void refuseGroupedThousands(std::string_view field, const Dialect& dialect, std::uint64_t line);

/// A line that has fields, split at the separator that it appears to use. It is valid while the line is.
struct Row {
    const TextLine* line = nullptr;
    char separator = ' ';
    std::vector<std::string_view> fields;

    /// All the fields, if each is a whole number; else none.
    std::vector<std::uint64_t> wholeNumbers() const;
};

/// The next `count` rows, or as many as there are, without using them up. Long rows end the list sooner.
std::vector<Row> peekRows(LineReader& reader, std::size_t count);

/// How many rows it takes to tell a file's dialect.
inline constexpr std::size_t kSampleRows = 200;
Dialect dialectOf(std::span<const Row> rows);

} // namespace tenscope

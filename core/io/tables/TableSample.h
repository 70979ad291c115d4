#pragma once

#include "core/io/tables/RowFields.h"
#include "core/io/text/Fields.h"
#include "core/io/text/TextSample.h"

#include <array>

// A table's first rows, and what their fields are.
namespace tenscope {

struct SampleRow {
    std::uint64_t number;
    std::string_view text;
    RowFields fields = {};
};

/// The first of the usual separators that most rows have.
char separatorOf(const TextSample& sample);

/// Up to 2,000 rows, without comments and empty rows.
std::vector<SampleRow> rowsOf(const TextSample& sample, char separator);

/// What the fields of one column are.
struct FieldTally {
    std::size_t figures = 0;
    std::size_t dates = 0;
    std::size_t words = 0;
    /// Among the figures.
    std::size_t wholes = 0;
    std::size_t unixTimes = 0;
    std::size_t datesInDigits = 0;
    /// For each DateOrder but the last.
    std::array<std::size_t, 3> datesByOrder = {};
    std::string_view currency;

    void add(std::string_view field, bool allowsShortYears);

    bool isNumeric() const { return figures > 0 && figures >= words + dates; }
    bool isDates() const { return !isNumeric() && dates > 0 && dates >= words; }
};

/// Of the rows that have so many fields.
std::vector<FieldTally> talliesOf(std::span<const SampleRow> rows, std::size_t width, bool allowsShortYears);

/// How the rows spell the numbers of some columns.
Dialect dialectOfColumns(std::span<const SampleRow> rows, std::span<const std::size_t> columns, char separator);

/// Three years or more in a row, after the name of the first column.
bool listsYears(const RowFields& fields);

} // namespace tenscope

#pragma once

#include "core/io/tables/RowFields.h"
#include "core/io/text/Fields.h"
#include "core/io/text/TextSample.h"
#include "core/tensor/Calendar.h"

namespace tenscope {

struct TableColumn {
    enum class Role : std::uint8_t { Index, Words, Dates, UnixTimes, Value, TimesLeftOut, LeftOut };

    /// Empty without a header.
    std::string name;
    Role role = Role::Index;
    DateOrder dateOrder = DateOrder::YearFirst;
    /// Its first dates could be read with the day first as well as with the month first.
    bool isDoubtful = false;
    /// The sign that its amounts have, if they are money.
    std::string_view currency = {};

    bool isMode() const { return role < Role::Value; }
};

/// What a table's first rows say about its columns.
struct TablePlan {
    /// Nothing if the sample has no rows of two fields or more. Throws a UsageError for options that name no column.
    static std::optional<TablePlan> of(const TextSample& sample);

    Dialect dialect;
    std::vector<TableColumn> columns = {};
    /// The lines of the header, which is 0 if there is none, and of the first row.
    std::uint64_t headerLine = 0;
    std::uint64_t firstLine = 0;
    /// The header and all rows are words. It is a row after all if one of its words recurs.
    bool headerMayBeRow = false;
    /// Two columns of numbers that have times, or are named as the ends of edges.
    bool isGraph = false;

    /// Nearly all rows of the sample have as many fields as there are columns.
    bool isRegular = false;
    /// The lines above the first row that are left out, but for the header.
    std::vector<TextLine> titles = {};

    /// "column 'city'", or "column 2".
    std::string nameOf(std::size_t column) const;
};

} // namespace tenscope

#pragma once

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <algorithm>
#include <string_view>
#include <vector>

// A table is any range of rows that have a `name`. Help, forms and validation are all derived from such tables.
namespace tenscope {

/// A row of a table that only gives names to the values of an enumeration.
template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

template <class Table>
std::vector<std::string_view> namesOf(const Table& table)
{
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& row : table) {
        names.emplace_back(row.name);
    }
    return names;
}

/// The row of that name, in any letter case. Throws a UsageError that calls the rows `what` and offers the nearest.
template <class Table>
const auto& findRow(const Table& table, std::string_view name, std::string_view what)
{
    const std::string wanted = lowercased(name);
    const auto row =
        std::ranges::find_if(table, [&](const auto& candidate) { return lowercased(candidate.name) == wanted; });
    if (row == table.end()) {
        throw UsageError(unknownName(what, name, namesOf(table)));
    }
    return *row;
}

/// The name of a value that is in the table.
template <class Table, class Value>
std::string_view nameOf(const Table& table, Value value)
{
    return std::ranges::find(table, value, &Named<Value>::value)->name;
}

} // namespace tenscope

#pragma once

#include "core/base/Context.h"
#include "core/io/ReadOptions.h"

#include <filesystem>

namespace tenscope {

/// What a user can make of a column. Those of time come in the order of TimeStep.
enum class ColumnUse : std::uint8_t { Index, Label, Value, LeftOut, ByHour, ByDay, ByWeek, ByMonth };

inline constexpr auto kColumnUses = std::to_array<Named<ColumnUse>>({{"index", ColumnUse::Index},
                                                                     {"label", ColumnUse::Label},
                                                                     {"value", ColumnUse::Value},
                                                                     {"left out", ColumnUse::LeftOut},
                                                                     {"time by hour", ColumnUse::ByHour},
                                                                     {"time by day", ColumnUse::ByDay},
                                                                     {"time by week", ColumnUse::ByWeek},
                                                                     {"time by month", ColumnUse::ByMonth}});

/// The first rows of a table, and what each column is taken for.
struct ColumnChoices {
    /// Without columns if the file is no table, or cannot be read.
    static ColumnChoices of(const std::filesystem::path& path, const ReadOptions& options, const Context& context);

    /// The options under which one column has another use, and the others keep theirs where they can.
    ReadOptions with(std::size_t column, ColumnUse use, ReadOptions options) const;

    std::vector<ColumnUse> uses;
    /// The header, if there is one, and the first rows.
    std::vector<std::vector<std::string>> rows;
};

} // namespace tenscope

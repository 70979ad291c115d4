#pragma once

#include "core/io/text/TnsHeader.h"

// The text above a file's entries, and what it makes of their columns.
namespace tenscope {

/// Takes the titles and the header row off the front of `rows`.
std::span<const Row> takeText(std::span<const Row>& rows, const ReadOptions& options, TnsHeader& header);

/// Gives each of `width` columns its role, names the modes, and notes what `text` was taken for.
void assignColumns(std::span<const Row> text, std::span<const Row> rows, std::size_t width, const ReadOptions& options,
                   TnsHeader& header);

/// "mode3": what a written header calls a mode that has no name.
std::string unnamedColumn(std::size_t mode);

/// The first column that has one of the usual names for values.
std::optional<std::size_t> usualValueColumn(const std::vector<std::string_view>& names);

/// The column that a user means by a name or a number. Throws a UsageError.
std::size_t askedColumn(const std::vector<std::string_view>& names, std::size_t width, std::string_view asked);

/// pandas heads columns that have no names with 0,1,2, after an empty field if it writes row numbers too.
bool countsFromZero(std::span<const std::string_view> names);

} // namespace tenscope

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

} // namespace tenscope

#pragma once

#include "core/io/text/ChunkParser.h"

namespace tenscope {

/// The fastest path, on processors with AVX-512. It first copies the fields of a few hundred lines into slots of one
/// size, column by column, and then converts whole vectors of slots; no branch depends on a field's length. It takes
/// indices of up to eight digits and a plain decimal of up to 15 characters, with one separator between any two.
///
/// Parses lines off the front of `text` into the start of `space`, widens `extents` to their indices, and returns
/// their number. It leaves the last few, and all from the first batch on that has a line it is not sure of.
std::size_t parseLineBatches(std::string_view& text, const LineLayout& layout, const EntrySpace& space,
                             Extents& extents);

} // namespace tenscope

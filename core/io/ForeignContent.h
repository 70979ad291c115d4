#pragma once

#include <cstdint>
#include <string_view>

namespace tenscope {

enum class Expecting : std::uint8_t { Text, Anything };

/// Throws an InputError that says what a file is, if its first bytes show that no reader can take it. Coordinate text
/// has no signature, so without this check such a file would be blamed for its first line, or worse, have that line
/// skipped as a title.
void refuseForeignContent(std::string_view start, Expecting expecting);

} // namespace tenscope

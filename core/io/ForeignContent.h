#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tenscope {

/// Says what a file is, if its first bytes show that no reader can take it. Coordinate text has no signature, so
/// without this check such a file would be blamed for its first line, or worse, have that line skipped as a title.
std::optional<std::string> describeForeignContent(std::string_view start);

} // namespace tenscope

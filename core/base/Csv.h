#pragma once

#include <string>

namespace tenscope {

/// Text as one field of a CSV file: quoted where it must be, and after an apostrophe where a spreadsheet would take it
/// for a formula.
std::string csvField(std::string text);

} // namespace tenscope

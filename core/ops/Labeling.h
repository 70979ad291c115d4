#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

#include <optional>
#include <string>
#include <string_view>

namespace tenscope {

// The steps that give a mode a name or labels. The entries are shared, not copied.

TensorPtr withModeName(const SparseTensor& tensor, std::size_t mode, std::string_view name);

/// `text` is a list between commas, a run of numbers such as 0..23, or a file with one label to a line. It must give
/// exactly one label for each index.
TensorPtr withModeLabels(const SparseTensor& tensor, std::size_t mode, std::string_view text, const Context& context);

/// The file that such a text names: what follows an @, or text with a dot or a slash but without a comma.
std::optional<std::string> labelFileIn(std::string_view text);
/// The reverse: the text that names this file.
std::string textForLabelFile(const std::string& path);

} // namespace tenscope

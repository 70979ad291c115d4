#pragma once

#include "core/io/ReadOptions.h"

#include <filesystem>

namespace tenscope {

/// A tensor file, and how to read it.
struct TensorFileSource {
    /// "-" is standard input.
    std::filesystem::path path;
    ReadOptions options = {};

    bool operator==(const TensorFileSource&) const = default;
};

} // namespace tenscope

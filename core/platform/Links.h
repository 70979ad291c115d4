#pragma once

#include <filesystem>
#include <optional>

namespace tenscope {

/// The file that a chain of symbolic links ends in, which need not exist yet.
std::filesystem::path followLinks(std::filesystem::path path);

/// The descriptor that a path stands for, as "-", /dev/stdout and /dev/fd/3 do when they are written to.
std::optional<int> descriptorNamedBy(const std::filesystem::path& path);

} // namespace tenscope

#pragma once

#include <cstdint>
#include <filesystem>

namespace tenscope {

/// How many more bytes this process's cgroups allow, under their hard limits and `memory.high`. File caches give way,
/// so they do not count as used. `root` is the folder that holds /proc and /sys.
std::uint64_t freeInCgroups(const std::filesystem::path& root = "/");

/// Whether `ulimit -v` is set, so that address space is scarce even while it is only reserved.
bool isAddressSpaceLimited();

} // namespace tenscope

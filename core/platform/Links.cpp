#include "core/platform/Links.h"

#include "core/base/Text.h"

#include <unistd.h>

namespace tenscope {
namespace {

bool isDescriptorLink(const std::filesystem::path& path)
{
    std::error_code ignored;
    return std::filesystem::equivalent(path.parent_path(), "/proc/self/fd", ignored) ||
           std::filesystem::equivalent(path.parent_path(), "/proc/thread-self/fd", ignored);
}

} // namespace

std::filesystem::path followLinks(std::filesystem::path path)
{
    constexpr int kMostHops = 40;
    std::error_code ignored;
    for (int hops = 0; hops < kMostHops && !isDescriptorLink(path) && std::filesystem::is_symlink(path, ignored);
         ++hops) {
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    }
    return path;
}

std::optional<int> descriptorNamedBy(const std::filesystem::path& path)
{
    if (path == "-") {
        return STDOUT_FILENO;
    }
    const std::filesystem::path target = followLinks(path);
    return isDescriptorLink(target) ? std::optional<int>(parseWhole(target.filename().string())) : std::nullopt;
}

} // namespace tenscope

#include "core/platform/FreeMemory.h"

#include "core/base/MemoryBudget.h"
#include "core/base/Text.h"

#include <algorithm>
#include <fstream>
#include <limits>

#include <sys/resource.h>
#include <unistd.h>

namespace tenscope {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

/// The number that follows `key` at the start of a line, in one of the kernel's status files.
std::optional<std::uint64_t> kernelFigure(const std::filesystem::path& path, std::string_view key = {})
{
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(key)) {
            const auto rest = words(std::string_view(line).substr(key.size()));
            return rest.empty() ? std::nullopt : parseWhole(rest.front());
        }
    }
    return std::nullopt;
}

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t used)
{
    return limit - std::min(limit, used);
}

std::uint64_t freeInSystem()
{
    const auto kibibytes = kernelFigure("/proc/meminfo", "MemAvailable:");
    return kibibytes ? *kibibytes * 1024 : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

/// The least room in a cgroup and in those above it, up to the folder where they are mounted.
std::uint64_t freeInGroup(const std::filesystem::path& mount, std::filesystem::path group, bool isVersion2)
{
    std::uint64_t room = kUnlimited;
    for (;; group = group.parent_path()) {
        for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
            if (const auto limit = kernelFigure(mount / group / name)) {
                const auto used = kernelFigure(mount / group / "memory.stat", isVersion2 ? "anon " : "total_rss ");
                room = std::min(room, leftOf(*limit, used.value_or(0)));
            }
        }
        if (group.empty()) {
            return room;
        }
    }
}

bool listsMemory(std::string_view controllers)
{
    return std::ranges::count(split(controllers, ","), "memory") > 0;
}

/// mountinfo writes a blank or a backslash in a path as three octal digits after a backslash.
std::filesystem::path mountedPath(std::string_view field)
{
    std::string path;
    for (std::size_t at = 0; at < field.size(); ++at) {
        const bool isEscape = field[at] == '\\' && at + 3 < field.size();
        path += isEscape ? static_cast<char>(std::stoi(std::string(field.substr(at + 1, 3)), nullptr, 8)) : field[at];
        at += isEscape ? 3 : 0;
    }
    return path;
}

/// Only half, since thread stacks, the heap and columns that are being enlarged take address space too.
std::uint64_t freeUnderUlimit(decltype(RLIMIT_AS) resource, std::string_view usageKey)
{
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return kUnlimited;
    }
    return leftOf(limit.rlim_cur, kernelFigure("/proc/self/status", usageKey).value_or(0) * 1024) / 2;
}

} // namespace

std::uint64_t freeInCgroups(const std::filesystem::path& root)
{
    std::uint64_t room = kUnlimited;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        // ID:CONTROLLERS:PATH, where the path may hold colons too. Version 2 lists no controllers.
        const auto fields = split(line, ":");
        if (fields.size() < 3 || (!fields[1].empty() && !listsMemory(fields[1]))) {
            continue;
        }
        const bool isVersion2 = fields[1].empty();
        const std::filesystem::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
        std::ifstream mounts(root / "proc/self/mountinfo");
        for (std::string mount; std::getline(mounts, mount);) {
            // Field 3 is the group at the mount's top, and field 4 its folder. The last are type, source and options.
            const auto parts = words(mount);
            if (parts.size() < 8 || parts.end()[-3] != (isVersion2 ? "cgroup2" : "cgroup") ||
                (!isVersion2 && !listsMemory(parts.back()))) {
                continue;
            }
            if (const auto below = group.lexically_relative(mountedPath(parts[3])); !below.string().starts_with("..")) {
                room = std::min(room, freeInGroup(root / mountedPath(parts[4]).relative_path(), below, isVersion2));
            }
        }
    }
    return room;
}

bool isAddressSpaceLimited()
{
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

MemoryBudget MemoryBudget::available()
{
    return MemoryBudget(std::min({std::min(freeInSystem(), freeInCgroups()) / 10 * 8,
                                  freeUnderUlimit(RLIMIT_AS, "VmSize:"), freeUnderUlimit(RLIMIT_DATA, "VmData:")}));
}

} // namespace tenscope

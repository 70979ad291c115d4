#include "core/base/MemoryBudget.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>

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

/// The least room in this process's cgroup and those above it. File caches give way, so they do not count as used.
std::uint64_t freeInCgroups()
{
    std::uint64_t room = kUnlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const auto fields = split(line, ":");
        if (fields.size() != 3 || (!fields[1].empty() && fields[1] != "memory")) {
            continue;
        }
        const bool unified = fields[1].empty();
        const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        for (auto group = std::filesystem::path(fields[2]).relative_path();; group = group.parent_path()) {
            if (const auto limit = kernelFigure(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"))) {
                const auto used = kernelFigure(root / group / "memory.stat", unified ? "anon " : "total_rss ");
                room = std::min(room, leftOf(*limit, used.value_or(0)));
            }
            if (group.empty()) {
                break;
            }
        }
    }
    return room;
}

/// A builder reserves address space for its whole budget, so half must remain for thread stacks and the heap.
std::uint64_t freeUnderUlimit(decltype(RLIMIT_AS) resource, std::string_view usageKey)
{
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return kUnlimited;
    }
    return leftOf(limit.rlim_cur, kernelFigure("/proc/self/status", usageKey).value_or(0) * 1024) / 2;
}

} // namespace

MemoryBudget MemoryBudget::available()
{
    return MemoryBudget(std::min({std::min(freeInSystem(), freeInCgroups()) / 10 * 8,
                                  freeUnderUlimit(RLIMIT_AS, "VmSize:"), freeUnderUlimit(RLIMIT_DATA, "VmData:")}));
}

MemoryBudget MemoryBudget::parse(std::string_view text)
{
    const std::string lower = lowercased(trimmed(text));
    std::string_view rest = lower;
    if (rest.ends_with('b')) {
        rest.remove_suffix(rest.ends_with("ib") ? 2 : 1);
    }
    int exponent = 0;
    if (const auto unit = rest.empty() ? std::string_view::npos : std::string_view("kmgt").find(rest.back());
        unit != std::string_view::npos) {
        exponent = 10 * static_cast<int>(unit + 1);
        rest.remove_suffix(1);
    }
    const double bytes = std::ldexp(parseReal(trimmed(rest)).value_or(0), exponent);
    if (std::isnan(bytes) || bytes < 1 || bytes > 0x1p45) {
        throw UsageError(fmt::format("{} is no amount of memory; write it like 512M or 4G, up to 32T", inQuotes(text)));
    }
    return MemoryBudget(static_cast<std::uint64_t>(bytes));
}

void MemoryBudget::require(double needed, std::string_view what) const
{
    if (needed > static_cast<double>(m_bytes)) {
        throw LimitError(fmt::format("{} would take {}, over the memory budget of {}", what, formatBytes(needed),
                                     formatBytes(static_cast<double>(m_bytes))));
    }
}

} // namespace tenscope

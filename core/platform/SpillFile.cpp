#include "core/platform/SpillFile.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace tenscope {
namespace {

DiskFull cannotSpill(int error)
{
    return DiskFull{fmt::format(
        "what outgrows the memory budget cannot go to {}: {}; set TMPDIR to a disk with room, or raise --memory",
        printable(spillFolder().string()), std::generic_category().message(error))};
}

} // namespace

std::filesystem::path spillFolder()
{
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
}

std::uint64_t spareBytesIn(const std::filesystem::path& folder)
{
    std::error_code failed;
    const std::filesystem::space_info space = std::filesystem::space(folder, failed);
    const std::uint64_t reserve = std::min<std::uint64_t>(space.capacity / 20, std::uint64_t{1} << 30U);
    return failed ? 0 : space.available - std::min<std::uint64_t>(space.available, reserve);
}

std::uint64_t roomForColumns(const Context& context)
{
    // Each column reserves address space for all of this, so it has a bound.
    constexpr std::uint64_t kMostSpilled = std::uint64_t{1} << 40U;
    return context.memory.bytes() +
           (context.spill ? std::min({context.spill->mostOnDisk, spareBytesIn(spillFolder()), kMostSpilled}) : 0);
}

void requireRoomForColumns(const Context& context, double bytes, std::string_view what)
{
    if (bytes <= static_cast<double>(context.memory.bytes()) || bytes <= static_cast<double>(roomForColumns(context))) {
        return;
    }
    if (const std::uint64_t spare = spareBytesIn(spillFolder()); context.spill && spare < context.spill->mostOnDisk) {
        throw DiskFull(fmt::format("{} would take {}, over the memory budget of {} and the {} that are free in {}",
                                   what, formatBytes(bytes), formatBytes(static_cast<double>(context.memory.bytes())),
                                   formatBytes(static_cast<double>(spare)), printable(spillFolder().string())));
    }
    context.memory.require(bytes, what);
}

int openSpillFile()
{
    std::string name = (spillFolder() / "tenscope-XXXXXX").string();
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) {
        throw cannotSpill(errno);
    }
    unlink(name.c_str());
    return descriptor;
}

void extendSpillFile(int descriptor, std::uint64_t offset, std::uint64_t bytes)
{
    if (const int error = bytes > spareBytesIn(spillFolder())
                              ? ENOSPC
                              : posix_fallocate(descriptor, static_cast<off_t>(offset), static_cast<off_t>(bytes));
        error != 0) {
        throw cannotSpill(error);
    }
}

} // namespace tenscope

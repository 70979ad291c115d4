#pragma once

#include "core/base/Context.h"

#include <filesystem>

// The disk space that columns take where memory is short. See Context::spill.
namespace tenscope {

/// The disk has too little room for what does not fit in memory.
class DiskFull : public LimitError {
public:
    using LimitError::LimitError;
};

/// $TMPDIR, or else /var/tmp, since /tmp is often memory itself.
std::filesystem::path spillFolder();

/// The free bytes of a folder's disk, less a reserve for other programs; 0 if there is no such folder.
std::uint64_t spareBytesIn(const std::filesystem::path& folder);

/// The bytes that new columns may take: the memory budget, and the disk if the context allows that.
std::uint64_t roomForColumns(const Context& context);

/// Throws a LimitError that begins with `what` if so many bytes of columns have no room. It is a DiskFull if the disk
/// is what is short.
void requireRoomForColumns(const Context& context, double bytes, std::string_view what);

/// Opens a file in spillFolder() that has no name, and so is gone when the process ends, however that happens.
int openSpillFile();

/// Reserves the blocks of a stretch of such a file, so that writing to a mapping of it cannot fail. Throws a DiskFull.
void extendSpillFile(int descriptor, std::uint64_t offset, std::uint64_t bytes);

} // namespace tenscope

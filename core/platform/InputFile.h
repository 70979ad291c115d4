#pragma once

#include "core/base/Context.h"

#include <cstdint>
#include <filesystem>
#include <span>

namespace tenscope {

// Reading through file descriptors. FileSource is the class that the rest of the program uses for that.

struct InputFile {
    int descriptor;
    /// 0 for a pipe or a device.
    std::uint64_t length;
};

/// Opens a file, pipe or device; the path "-" is standard input. Throws a FileError, or an InputError for a folder.
InputFile openInput(const std::filesystem::path& path);
void closeInput(int descriptor);

/// Reads at least one byte, or none at the end. Waiting for a silent pipe can be cancelled.
std::size_t readInput(InputFile file, std::span<char> buffer, const Context& context);

/// Moves ahead without reading. Returns false if the file cannot seek.
bool seekInput(int descriptor, std::uint64_t count);

} // namespace tenscope

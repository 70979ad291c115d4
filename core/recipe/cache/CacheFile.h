#pragma once

#include "core/base/Context.h"
#include "core/platform/SealedFile.h"

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <vector>

// One file of the cache: a header in MessagePack, and then some arrays as they are in memory. The format is no promise,
// since a file serves only the build of the program that wrote it.

namespace tenscope::cache_file {

using Header = nlohmann::json;

struct Array {
    PageBlock block;
    std::size_t bytes = 0;
};

/// The most that a file with these arrays takes, but for a long header.
std::uint64_t bytesFor(std::span<const std::string_view> arrays);

void write(const SealedDraft& draft, Header header, std::span<const std::string_view> arrays, const Context& context);

/// Null if the file is damaged.
Header headerOf(const SealedFile& file);

/// Maps the arrays, and throws an InputError if they are damaged.
std::vector<Array> arraysOf(const SealedFile& file, const Header& header, const Context& context);

} // namespace tenscope::cache_file

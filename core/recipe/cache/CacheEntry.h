#pragma once

#include "core/analysis/Summary.h"
#include "core/platform/SealedFile.h"
#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

/// A tensor as it was read from a file, with all that was found out on the way.
struct ReadTensor {
    ReadResult result;
    Summary summary;
};

/// One file of the cache: a header in MessagePack, and then each column as it is in memory. The format is no promise,
/// since an entry serves only the build of the program that wrote it.
class CacheEntry {
public:
    /// What an entry says of itself without being checked further.
    struct Title {
        std::string source;
        std::string shape;
        std::uint64_t entries = 0;
    };

    /// Some tensors have parts that are code, and cannot be stored.
    static bool canHold(const ReadTensor& read);
    static void write(const SealedDraft& draft, const std::string& source, const std::string& stamp,
                      const ReadTensor& read, const Context& context);

    /// Both give nothing for an entry that is damaged; the first also for one with another stamp.
    static std::optional<ReadTensor> read(const SealedFile& file, const std::string& stamp, const Context& context);
    static std::optional<Title> titleOf(const SealedFile& file);
};

} // namespace tenscope

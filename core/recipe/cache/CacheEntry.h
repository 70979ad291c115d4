#pragma once

#include "core/analysis/Summary.h"
#include "core/platform/SealedFile.h"
#include "core/render/index/TileCache.h"
#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

/// A tensor as it was read from a file, with all that was found out on the way.
struct ReadTensor {
    ReadResult result;
    Summary summary;
    /// Set if the tensor is in the cache, or on its way there.
    std::shared_ptr<IndexShelf> indexes = {};
};

/// What a file of the cache holds: the columns of a tensor, or one of its indexes.
class CacheEntry {
public:
    /// What an entry says of itself without being checked further.
    struct Title {
        std::string source;
        std::string shape;
        std::uint64_t entries = 0;
        /// All that the content depends on.
        std::string stamp = {};
    };

    /// Some tensors have parts that are code, or lack what a larger budget would have given them.
    static bool canHold(const ReadTensor& read);

    static std::uint64_t bytesFor(const ReadTensor& read);
    static std::uint64_t bytesFor(const TileIndex& index);
    static void write(const SealedDraft& draft, const Title& title, const ReadTensor& read, const Context& context);
    static void write(const SealedDraft& draft, const Title& title, const TileIndex& index, const Context& context);

    /// These give nothing for an entry that is damaged or has another stamp. An index has the skew that it was made
    /// with.
    static std::optional<ReadTensor> read(const SealedFile& file, const std::string& stamp, const Context& context);
    static IndexPtr readIndex(const SealedFile& file, const std::string& stamp, TileKey key, const Context& context);
    static std::optional<Title> titleOf(const SealedFile& file);
};

} // namespace tenscope

#pragma once

#include "core/recipe/Streaming.h"

namespace tenscope {

/// Whether two recipes load the same tensor, or the same comparison.
bool loadsAlike(const Recipe& a, const Recipe& b);

/// Loads the recipes that one document goes through, and keeps what may be needed again. Thread-safe.
class RecipeLoader {
public:
    /// See TensorCache.
    explicit RecipeLoader(std::uint64_t bytes, Beyond beyond = Beyond::Disk)
        : m_bytes(bytes), m_beyond(beyond), m_cache(bytes)
    {
    }

    /// The input, compared with the reference if there is one. What does not fit is kept on disk, or streamed for
    /// pictures up to `size`. Inputs that no longer match the recipe's fingerprints get a note. `watchAll` is as in
    /// Overflow, for an input that fits.
    LoadedTensor load(const Recipe& recipe, PixelSize size, const Context& context,
                      const PartialVisitor& onPartial = {}, const BatchVisitor& watchAll = {});

    std::optional<LoadedTensor> cached(const Input& input) { return m_cache.find(input); }

    /// Remembers the result of loading an input, so that it need not be loaded again.
    void keep(const Input& input, const LoadedTensor& loaded);
    /// The same for the reference, which may be an older state of the same input. Returns whether its tensor has
    /// changed.
    bool setReference(const Input& input, const LoadedTensor& loaded);
    /// A new loader that remembers only the reference.
    std::shared_ptr<RecipeLoader> afresh();

private:
    using Known = std::optional<std::pair<Input, LoadedTensor>>;

    std::optional<LoadedTensor> find(const Known& known, const Input& input);

    std::uint64_t m_bytes;
    Beyond m_beyond;
    TensorCache m_cache;
    std::mutex m_mutex;
    /// It has no entries for steps to start from, and so is kept out of the cache.
    Known m_streamed;
    Known m_reference;
};

} // namespace tenscope

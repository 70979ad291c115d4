#pragma once

#include "core/recipe/cache/CacheEntry.h"
#include "core/source/TensorFileSource.h"

#include <mutex>

namespace tenscope {

/// Keeps the tensors of files on disk, as columns and indexes that the next opening maps without parsing or sorting.
/// Threads and processes may share it. An entry is used only while the file, its label files and the program are the
/// very ones that it was made with.
class ColumnCache {
public:
    struct Options {
        /// $XDG_CACHE_HOME/tenscope
        std::filesystem::path folder;
        /// $TENSCOPE_CACHE_SIZE, or 32 GiB. Beyond it, the entries that were used longest ago go.
        std::uint64_t mostBytes;
        /// What was read or indexed more quickly is not stored.
        std::chrono::milliseconds leastTime = {};
        /// Storing waits for storePending(), so that the tensor can be shown first.
        bool defers = false;

        /// Throws a UsageError for a size that is none.
        static Options fromEnvironment();
    };

    struct Listed {
        std::filesystem::path path;
        std::uint64_t bytes;
        /// In nanoseconds since 1970.
        std::int64_t lastUse;

        bool isIndex() const;
    };

    explicit ColumnCache(Options options) : m_options(std::move(options)) {}

    const Options& options() const { return m_options; }

    /// The cached tensor; or else what `read` gives, which is then stored. Trouble with storing is only a note.
    /// The shelf of its indexes must not be used once the cache is gone.
    ReadTensor load(const TensorFileSource& file, const std::function<ReadTensor()>& read, const Context& context);

    bool hasPending() const;
    std::vector<Note> storePending(const Context& context);

    /// The most recently used first.
    std::vector<Listed> list() const;
    void clear() const;

private:
    class Shelf;

    struct Pending {
        std::filesystem::path path;
        std::uint64_t bytes;
        std::function<void(const SealedDraft&, const Context&)> write;
        /// For an index: the entry of its tensor, without which it is of no use.
        std::filesystem::path columns = {};
    };

    std::filesystem::path entryFor(const TensorFileSource& file) const;
    void enqueue(Pending pending);
    void store(const Pending& pending, const Context& context) const;

    Options m_options;
    mutable std::mutex m_mutex;
    std::vector<Pending> m_pending;
};

} // namespace tenscope

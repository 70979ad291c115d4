#pragma once

#include "core/base/Context.h"

#include <cstddef>
#include <span>
#include <type_traits>

namespace tenscope {

/// Address space that is reserved at once and backed by memory only as far as it is used.
class PageBlock {
public:
    PageBlock() = default;
    explicit PageBlock(std::size_t reservedBytes, const std::optional<Spill>& spill = {});
    PageBlock(PageBlock&& other) noexcept;
    PageBlock& operator=(PageBlock&& other) noexcept;
    PageBlock(const PageBlock&) = delete;
    PageBlock& operator=(const PageBlock&) = delete;
    ~PageBlock();

    /// A stretch of an open file, for reading only.
    static PageBlock ofFile(int descriptor, std::uint64_t offset, std::size_t bytes);

    /// A block whose committed bytes are doubles of 1. All such blocks share a few pages of those, and take memory only
    /// where they are written to. Nothing if the system has no means for it.
    static std::optional<PageBlock> ofOnes(std::size_t reservedBytes);

    /// What all the blocks of the process have committed in memory.
    static std::uint64_t bytesInMemory();

    std::byte* data() const { return m_data; }

    /// Makes the first `bytes` writable. With a Spill, those beyond its limit are in a file; a DiskFull is then
    /// possible.
    void commit(std::size_t bytes);

    /// Gives back everything after the first `bytes`, for good.
    void truncate(std::size_t bytes);
    /// Gives back the memory of the first `bytes`, which must not be read again.
    void discard(std::size_t bytes);

    /// From now on, large blocks that the calling thread drops are unmapped on another thread, since unmapping takes
    /// tens of milliseconds.
    static void releaseInBackground();

private:
    void commitInFile(std::size_t bytes);
    void commitOnes(std::size_t bytes);

    std::byte* m_data = nullptr;
    std::size_t m_reserved = 0;
    std::size_t m_committed = 0;
    /// The committed bytes are memory up to here, and then the file.
    std::size_t m_inMemory = 0;
    int m_file = -1;
    bool m_hasOnes = false;
    std::uint64_t m_spillsBeyond = UINT64_MAX;
};

/// An array that grows without ever moving or copying, so that threads can write into it while it grows.
template <class T>
    requires std::is_trivially_copyable_v<T>
class Column {
public:
    Column() = default;
    explicit Column(std::size_t capacity, const std::optional<Spill>& spill = {}) : m_block(capacity * sizeof(T), spill)
    {
    }
    explicit Column(PageBlock block) : m_block(std::move(block)) {}

    static Column ofSize(std::size_t size, const std::optional<Spill>& spill = {})
    {
        Column column(size, spill);
        column.grow(size);
        return column;
    }

    T* data() { return reinterpret_cast<T*>(m_block.data()); }
    const T* data() const { return reinterpret_cast<const T*>(m_block.data()); }

    void grow(std::size_t size) { m_block.commit(size * sizeof(T)); }
    void truncate(std::size_t size) { m_block.truncate(size * sizeof(T)); }
    void discard(std::size_t size) { m_block.discard(size * sizeof(T)); }

private:
    PageBlock m_block;
};

} // namespace tenscope

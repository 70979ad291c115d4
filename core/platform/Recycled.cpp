#include "core/platform/Recycled.h"

#include "core/platform/Vectorized.h"

#include <algorithm>
#include <bit>
#include <list>
#include <mutex>

#include <sys/mman.h>

namespace tenscope {
namespace {

/// Freed blocks, the latest first. Their sizes are powers of two, so that a grid fits where one of nearly its size
/// was. General allocators give such blocks back to the system, and a frame then waits for new pages.
class BlockShelf {
public:
    static bool holds(std::size_t bytes) { return !kSanitized && bytes >= kLeastBlock; }

    static BlockShelf& instance()
    {
        static auto* const shelf = new BlockShelf; // Never destroyed, since statics may still hold blocks at exit.
        return *shelf;
    }

    void* take(std::size_t bytes)
    {
        const std::size_t size = sizeFor(bytes);
        if (const std::scoped_lock lock(m_mutex); size <= kMostBlock) {
            if (const auto block = std::ranges::find(m_blocks, size, &Block::size); block != m_blocks.end()) {
                void* data = block->data;
                m_bytes -= size;
                m_blocks.erase(block);
                return data;
            }
        }
        void* data = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (data == MAP_FAILED) {
            throw std::bad_alloc();
        }
        madvise(data, size, MADV_HUGEPAGE);
        return data;
    }

    void put(void* data, std::size_t bytes)
    {
        const std::size_t size = sizeFor(bytes);
        std::list<Block> dropped{{data, size}};
        if (const std::scoped_lock lock(m_mutex); size <= kMostBlock) {
            m_blocks.splice(m_blocks.begin(), dropped);
            for (m_bytes += size; m_bytes > kMostKept; m_bytes -= dropped.back().size) {
                dropped.splice(dropped.end(), m_blocks, std::prev(m_blocks.end()));
            }
        }
        unmap(dropped);
    }

    void clear()
    {
        std::unique_lock lock(m_mutex);
        const std::list<Block> dropped = std::exchange(m_blocks, {});
        m_bytes = 0;
        lock.unlock();
        unmap(dropped);
    }

private:
    struct Block {
        void* data;
        std::size_t size;
    };

    static constexpr std::size_t kLeastBlock = std::size_t{128} << 10U;
    static constexpr std::size_t kMostBlock = std::size_t{32} << 20U;
    static constexpr std::size_t kMostKept = 4 * kMostBlock;

    static std::size_t sizeFor(std::size_t bytes) { return bytes <= kMostBlock ? std::bit_ceil(bytes) : bytes; }

    static void unmap(const std::list<Block>& blocks)
    {
        std::ranges::for_each(blocks, [](const Block& block) { munmap(block.data, block.size); });
    }

    std::mutex m_mutex;
    std::list<Block> m_blocks;
    std::size_t m_bytes = 0;
};

} // namespace

void* allocateRecycled(std::size_t bytes)
{
    return BlockShelf::holds(bytes) ? BlockShelf::instance().take(bytes) : ::operator new(bytes);
}

void freeRecycled(void* block, std::size_t bytes)
{
    BlockShelf::holds(bytes) ? BlockShelf::instance().put(block, bytes) : ::operator delete(block);
}

void releaseRecycled()
{
    BlockShelf::instance().clear();
}

} // namespace tenscope

#include "core/render/index/TileCache.h"

#include "core/platform/SpillFile.h"

#include <algorithm>

namespace tenscope {

IndexPtr TileCache::find(const BinGrid& grid)
{
    const int skew = TileKey::of(grid).skew;
    const auto distance = [&](const IndexPtr& index) {
        return index->key().serves(grid) ? std::abs(index->key().skew - skew) : INT32_MAX;
    };
    const std::scoped_lock lock(m_mutex);
    const auto best = std::ranges::min_element(m_indexes, {}, distance);
    if (best == m_indexes.end() || distance(*best) == INT32_MAX) {
        return nullptr;
    }
    m_indexes.splice(m_indexes.begin(), m_indexes, best);
    return m_indexes.front();
}

IndexPtr TileCache::takeFromShelf(const BinGrid& grid, const Context& context)
{
    IndexPtr index = m_shelf ? m_shelf->find(TileKey::of(grid), context) : nullptr;
    if (index) {
        const std::scoped_lock lock(m_mutex);
        m_indexes.push_front(index);
        m_indexes.resize(std::min(m_indexes.size(), kMostIndexes));
    }
    return index;
}

void TileCache::want(const TileKey& key)
{
    const std::scoped_lock lock(m_mutex);
    if (std::ranges::count(m_wanted, key) + std::ranges::count(m_refused, key) == 0) {
        m_wanted.push_back(key);
    }
}

void TileCache::fill(std::span<BinGrid> grids, const Context& context)
{
    const bool indexable = m_tensor->order() >= 2;
    for (BinGrid& grid : grids) {
        IndexPtr index = indexable ? find(grid) : nullptr;
        index = index || !indexable ? index : takeFromShelf(grid, context);
        if (!index) {
            const EntryBatch entries = m_tensor->candidates(grid.covered());
            if (indexable && entries.size >= m_worthIndexing) {
                want(TileKey::of(grid));
            }
            grid.add(entries, context);
        } else if (index->fill(grid) > 4 * m_worthIndexing &&
                   std::abs(index->key().skew - TileKey::of(grid).skew) > 1) {
            want(TileKey::of(grid));
        }
    }
}

void TileCache::forEachBatch(const Selection& cells, const BatchVisitor& visit, const Context& /*context*/)
{
    visit(m_tensor->candidates(cells));
}

std::vector<TileKey> TileCache::takeWanted()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_wanted, {});
}

void TileCache::build(const TileKey& key, const Context& context)
{

    const auto remaining = [&] {
        Context rest = context;
        rest.memory = MemoryBudget(context.memory.bytes() -
                                   std::min(context.memory.bytes(), m_tensor->memoryBytes() + memoryBytes()));
        return rest;
    };
    std::unique_lock lock(m_mutex, std::defer_lock);
    // An index never takes more than 20 bytes for each entry, and 2.25 times that while it is built.
    for (bool crowded = true; crowded;) {
        const bool tight = roomForColumns(remaining()) < 45 * m_tensor->candidates(key.selection).size;
        lock.lock();
        if (std::ranges::count(m_indexes, key, &TileIndex::key) > 0) {
            return;
        }
        crowded = m_indexes.size() >= kMostIndexes || (tight && !m_indexes.empty());
        const IndexPtr dropped = crowded ? std::move(m_indexes.back()) : nullptr;
        m_indexes.resize(m_indexes.size() - (crowded ? 1 : 0));
        lock.unlock();
    }

    try {
        const auto start = std::chrono::steady_clock::now();
        const auto index = std::make_shared<const TileIndex>(*m_tensor, key, remaining());
        if (m_shelf) {
            m_shelf->offer(index, std::chrono::steady_clock::now() - start);
        }
        lock.lock();
        m_indexes.push_front(index);
    } catch (const LimitError&) {
        lock.lock();
        m_refused.push_back(key);
    }
}

std::size_t TileCache::memoryBytes() const
{
    const std::scoped_lock lock(m_mutex);
    std::size_t bytes = 0;
    std::ranges::for_each(m_indexes, [&](const IndexPtr& index) { bytes += index->memoryBytes(); });
    return bytes;
}

void TileCache::clear()
{
    const std::scoped_lock lock(m_mutex);
    m_indexes.clear();
}

} // namespace tenscope

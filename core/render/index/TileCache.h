#pragma once

#include "core/render/bins/EntrySupply.h"
#include "core/render/index/TileIndex.h"

#include <chrono>
#include <list>
#include <mutex>

namespace tenscope {

/// Keeps a tensor's indexes for the next time that it is opened. Thread-safe.
class IndexShelf {
public:
    IndexShelf() = default;
    IndexShelf(const IndexShelf&) = delete;
    IndexShelf& operator=(const IndexShelf&) = delete;
    virtual ~IndexShelf() = default;

    /// An index with that key, but for its skew; or null.
    virtual IndexPtr find(const TileKey& key, const Context& context) = 0;
    virtual void offer(const IndexPtr& index, std::chrono::nanoseconds timeToBuild) = 0;
};

/// Fills grids from the indexes that a tensor has, and else by a scan, noting the index that would have helped.
/// Thread-safe.
class TileCache final : public EntrySupply {
public:
    /// A scan of fewer entries still fits in a frame.
    static constexpr std::size_t kWorthIndexing = 1'500'000;

    /// The shelf may be null.
    explicit TileCache(TensorPtr tensor, std::size_t worthIndexing = kWorthIndexing,
                       std::shared_ptr<IndexShelf> shelf = {})
        : m_tensor(std::move(tensor)), m_worthIndexing(worthIndexing), m_shelf(std::move(shelf))
    {
    }

    void fill(std::span<BinGrid> grids, const Context& context) override;
    void forEachBatch(const Selection& cells, const BatchVisitor& visit, const Context& context) override;

    /// The indexes that were missed since the last call.
    std::vector<TileKey> takeWanted();
    /// Makes room by dropping those used longest ago. One that cannot fit the budget is not asked for again.
    void build(const TileKey& key, const Context& context);
    std::size_t memoryBytes() const;
    void clear();

private:
    static constexpr std::size_t kMostIndexes = 4;

    IndexPtr find(const BinGrid& grid);
    IndexPtr takeFromShelf(const BinGrid& grid, const Context& context);
    void want(const TileKey& key);

    TensorPtr m_tensor;
    std::size_t m_worthIndexing;
    std::shared_ptr<IndexShelf> m_shelf;
    mutable std::mutex m_mutex;
    /// The most recently used first.
    std::list<IndexPtr> m_indexes;
    std::vector<TileKey> m_wanted;
    std::vector<TileKey> m_refused;
};

} // namespace tenscope

#pragma once

#include "core/render/bins/EntrySupply.h"
#include "core/tensor/EntryPass.h"

#include <list>
#include <mutex>

namespace tenscope {

/// Draws from entries that do not fit the memory budget. It keeps the grids that it has filled, makes coarser ones from
/// those, and replays the entries for anything else. Thread-safe.
class StreamSupply final : public EntrySupply {
public:
    StreamSupply(std::vector<BinGrid> known, EntryPass entries);

    /// A supply with the same grids that throws NeedsReading instead of replaying the entries, which takes long.
    std::shared_ptr<StreamSupply> withoutReading() const;

    void fill(std::span<BinGrid> grids, const Context& context) override;
    void forEachBatch(const Selection& cells, const BatchVisitor& visit, const Context& context) override;

private:
    struct KnownGrids {
        std::mutex mutex;
        /// The first pass's grids, `lasting` in number, stay for good; the later ones follow them, oldest first.
        std::list<BinGrid> grids;
        std::size_t lasting = 0;
    };

    bool fillFromKnown(BinGrid& grid);

    EntryPass m_entries;
    std::shared_ptr<KnownGrids> m_known = std::make_shared<KnownGrids>();
};

} // namespace tenscope

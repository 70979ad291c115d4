#pragma once

#include "core/render/bins/EntrySupply.h"

#include <list>
#include <mutex>

namespace tenscope {

/// A picture needs entries that were streamed, and they may not be read again.
class NeedsReading : public LimitError {
public:
    NeedsReading();
};

/// The entries of a source that does not fit the memory budget. It keeps the grids that it has filled, makes coarser
/// ones from those, and reads the source again for anything else. Thread-safe.
class StreamSupply final : public EntrySupply {
public:
    /// Goes through all the entries. Empty for a pipe.
    using Pass = std::function<void(const BatchVisitor&, const Context&)>;

    StreamSupply(std::vector<BinGrid> known, Pass pass);

    bool canRead() const { return static_cast<bool>(m_pass); }
    /// While a thread holds one that is not given, what would read throws a NeedsReading there.
    class Permission {
    public:
        explicit Permission(bool given);
        Permission(const Permission&) = delete;
        Permission& operator=(const Permission&) = delete;
        ~Permission();
    };

    void fill(std::span<BinGrid> grids, const Context& context) override;
    void forEachBatch(const Selection& cells, const BatchVisitor& visit, const Context& context) override;

private:
    bool fillFromKnown(BinGrid& grid);

    Pass m_pass;

    std::mutex m_mutex;
    /// The first pass's grids stay for good; the later ones follow them, oldest first.
    std::list<BinGrid> m_known;
    std::size_t m_lasting;
};

} // namespace tenscope

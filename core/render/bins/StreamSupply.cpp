#include "core/render/bins/StreamSupply.h"

#include <algorithm>

namespace tenscope {
namespace {

bool isMadeFrom(const BinGrid& grid, const BinGrid& known)
{
    const auto holds = [](const BinAxis& fine, const BinAxis& coarse) {
        return fine.shift() <= coarse.shift() && fine.covered().begin <= coarse.covered().begin &&
               fine.covered().end >= coarse.covered().end;
    };
    return grid.plane().selection == known.plane().selection &&
           grid.canUse(known.quantity().fold(), known.quantity().part) &&
           (grid.plane().shape.order() == 1 && grid.plane().rowMode != known.plane().rowMode
                ? holds(known.rows(), grid.columns()) && holds(known.columns(), grid.rows())
                : grid.plane().rowMode == known.plane().rowMode &&
                      grid.plane().columnMode == known.plane().columnMode && holds(known.rows(), grid.rows()) &&
                      holds(known.columns(), grid.columns()));
}

} // namespace

StreamSupply::StreamSupply(std::vector<BinGrid> known, EntryPass entries) : m_entries(std::move(entries))
{
    std::ranges::move(known, std::back_inserter(m_known->grids));
    m_known->lasting = known.size();
}

std::shared_ptr<StreamSupply> StreamSupply::withoutReading() const
{
    auto supply = std::make_shared<StreamSupply>(std::vector<BinGrid>(), EntryPass());
    supply->m_known = m_known;
    return supply;
}

bool StreamSupply::fillFromKnown(BinGrid& grid)
{
    const std::scoped_lock lock(m_known->mutex);
    const auto known =
        std::ranges::find_if(m_known->grids, [&](const BinGrid& candidate) { return isMadeFrom(grid, candidate); });
    if (known != m_known->grids.end()) {
        grid.add(*known);
    }
    return known != m_known->grids.end();
}

void StreamSupply::fill(std::span<BinGrid> grids, const Context& context)
{
    std::vector<BinGrid*> missing;
    for (BinGrid& grid : grids) {
        if (!fillFromKnown(grid)) {
            missing.push_back(&grid);
        }
    }
    if (missing.empty()) {
        return;
    }
    forEachBatch(
        {},
        [&](const EntryBatch& entries) {
            std::ranges::for_each(missing, [&](BinGrid* grid) { grid->add(entries, context); });
        },
        context);

    constexpr std::size_t kMostKept = 4;
    const std::scoped_lock lock(m_known->mutex);
    std::ranges::for_each(missing, [&](const BinGrid* grid) { m_known->grids.push_back(*grid); });
    while (m_known->grids.size() > m_known->lasting + std::max(kMostKept, missing.size())) {
        m_known->grids.erase(std::next(m_known->grids.begin(), static_cast<std::ptrdiff_t>(m_known->lasting)));
    }
}

void StreamSupply::forEachBatch(const Selection& /*cells*/, const BatchVisitor& visit, const Context& context)
{
    m_entries.replay(visit, context);
}

} // namespace tenscope

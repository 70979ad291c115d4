#include "core/render/bins/StreamSupply.h"

#include <algorithm>

namespace tenscope {
namespace {

thread_local bool mayReadStreams = true;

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

NeedsReading::NeedsReading()
    : LimitError(
          "the entries outgrow the memory budget, and this picture needs them a second time, which a pipe cannot give")
{
}

StreamSupply::Permission::Permission(bool given)
{
    mayReadStreams = given;
}

StreamSupply::Permission::~Permission()
{
    mayReadStreams = true;
}

StreamSupply::StreamSupply(std::vector<BinGrid> known, Pass pass)
    : m_pass(std::move(pass)), m_known(std::make_move_iterator(known.begin()), std::make_move_iterator(known.end())),
      m_lasting(m_known.size())
{
}

bool StreamSupply::fillFromKnown(BinGrid& grid)
{
    const std::scoped_lock lock(m_mutex);
    const auto known =
        std::ranges::find_if(m_known, [&](const BinGrid& candidate) { return isMadeFrom(grid, candidate); });
    if (known != m_known.end()) {
        grid.add(*known);
    }
    return known != m_known.end();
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
    const std::scoped_lock lock(m_mutex);
    std::ranges::for_each(missing, [&](const BinGrid* grid) { m_known.push_back(*grid); });
    while (m_known.size() > m_lasting + std::max(kMostKept, missing.size())) {
        m_known.erase(std::next(m_known.begin(), static_cast<std::ptrdiff_t>(m_lasting)));
    }
}

void StreamSupply::forEachBatch(const Selection& /*cells*/, const BatchVisitor& visit, const Context& context)
{
    if (!m_pass || !mayReadStreams) {
        throw NeedsReading();
    }
    m_pass(visit, context);
}

} // namespace tenscope

#include "core/render/bins/GrowingBins.h"

#include "core/render/view/ViewEdits.h"

#include <bit>

namespace tenscope {
namespace {

/// The finest bins of which `most` reach from the start of `bounds` to `last`, with room to grow up to that many.
BinAxis axisReaching(std::uint64_t last, IndexRange bounds, int most)
{
    last = std::clamp(last, bounds.begin, bounds.end - 1);
    int shift = 0;
    const auto bins = [&] { return (last >> shift) - (bounds.begin >> shift) + 1; };
    while (bins() > static_cast<std::uint64_t>(most)) {
        ++shift;
    }
    const std::uint64_t count = std::min<std::uint64_t>(std::bit_ceil(bins()), most);
    return BinAxis::ofShift({bounds.begin, std::min(((bounds.begin >> shift) + count) << shift, bounds.end)}, shift);
}

bool viewFits(const View& view, const Shape& shape)
{
    try {
        requireFit(view, shape);
    } catch (const UsageError&) {
        return false;
    }
    return true;
}

} // namespace

GrowingBins::GrowingBins(View view, PixelSize size) : m_view(asSinglePicture(std::move(view))), m_size(size) {}

Plane GrowingBins::planeIn(const Shape& shape) const
{
    Plane plane{shape, m_view.rowMode, m_view.columnMode, {}};
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        const IndexRange range = m_view.choice(mode).range;
        plane.selection.push_back({range.begin, std::min(range.end, shape[mode])});
    }
    return plane;
}

void GrowingBins::begin(const EntryBatch& entries)
{
    m_highest.resize(entries.order);
    const ColorOptions& colors = m_view.colors;
    const Part part =
        colors.part != Part::Auto ? colors.part : (entries.imaginary != nullptr ? Part::Magnitude : Part::Real);
    // What Auto comes to depends on the density, which only the end tells. Sums serve for it, and for the profiles.
    std::set reductions{Reduce::Sum};
    if (colors.reduce != Reduce::Auto && colors.reduce != Reduce::Mean) {
        reductions.insert(colors.reduce);
    } else if (colors.show == Show::Value || colors.part != Part::Auto || colors.range.value_or(ValueRange()).low < 0) {
        reductions.insert(Reduce::AbsMax);
    }
    if (entries.order == 1) {
        reductions.insert({Reduce::Min, Reduce::Max, Reduce::AbsMax});
        m_size.width = m_size.height = std::max(m_size.width, m_size.height);
    }
    for (const Reduce reduce : reductions) {
        m_quantities.push_back({.show = Show::Value, .reduce = reduce, .part = part});
    }
}

void GrowingBins::add(const EntryBatch& entries, const Context& context)
{
    if (m_highest.empty()) {
        begin(entries);
    }
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        m_highest[mode] = std::max(m_highest[mode], highestOf({entries.indices[mode], entries.size}));
    }
    const Shape widest(std::vector(entries.order, kMaxModeSize));
    if (!viewFits(m_view, widest)) {
        return;
    }
    const Plane plane = planeIn(widest);
    const auto highestIn = [&](std::size_t mode) { return mode < entries.order ? m_highest[mode] : 0; };
    const auto reaches = [&](const BinAxis& axis, std::size_t mode) {
        return axis.covered().end > std::min<std::uint64_t>(highestIn(mode), plane.rangeOf(mode).end - 1);
    };
    if (m_grids.empty() || !reaches(m_grids[0].rows(), plane.rowMode) ||
        !reaches(m_grids[0].columns(), plane.columnMode)) {
        regrid(plane, highestIn(plane.rowMode), highestIn(plane.columnMode));
    }
    for (BinGrid& grid : m_grids) {
        grid.add(entries, context);
    }
}

BinGrid GrowingBins::regridded(std::size_t k, const Plane& plane, std::uint64_t lastRow, std::uint64_t lastColumn) const
{
    const BinAxis rows = axisReaching(lastRow, plane.rows(), m_size.height);
    const BinAxis columns = axisReaching(lastColumn, plane.columns(), m_size.width);
    // The entries have used up the budget, so the measure is what the machine has left.
    constexpr double kBytesPerBin = 16;
    MemoryBudget::available().require(kBytesPerBin * static_cast<double>(rows.count() * columns.count()),
                                      "the totals of the picture");
    BinGrid grid(plane, rows, columns, m_quantities[k]);
    if (k < m_grids.size()) {
        grid.add(m_grids[k]);
    }
    return grid;
}

void GrowingBins::regrid(const Plane& plane, std::uint64_t lastRow, std::uint64_t lastColumn)
{
    // One at a time, so that only one is ever held twice.
    for (std::size_t k = 0; k < m_quantities.size(); ++k) {
        BinGrid grid = regridded(k, plane, lastRow, lastColumn);
        if (k < m_grids.size()) {
            m_grids[k] = std::move(grid);
        } else {
            m_grids.push_back(std::move(grid));
        }
        releaseRecycled();
    }
}

Shape GrowingBins::reach() const
{
    std::vector<std::uint64_t> sizes(std::max<std::size_t>(m_highest.size(), 1), 1);
    std::ranges::transform(m_highest, sizes.begin(), [](Index index) { return index + std::uint64_t{1}; });
    return Shape(sizes);
}

std::vector<BinGrid> GrowingBins::gridsFor(const TensorInfo& info) const&
{
    std::vector<BinGrid> grids;
    for (std::size_t k = 0; k < m_quantities.size() && viewFits(m_view, info.shape); ++k) {
        grids.push_back(regridded(k, planeIn(info.shape), kMaxModeSize, kMaxModeSize));
    }
    return grids;
}

std::vector<BinGrid> GrowingBins::gridsFor(const TensorInfo& info) &&
{
    if (!viewFits(m_view, info.shape)) {
        return {};
    }
    regrid(planeIn(info.shape), kMaxModeSize, kMaxModeSize);
    return std::move(m_grids);
}

} // namespace tenscope

#include "core/render/layouts/Layers.h"

#include "core/analysis/Slices.h"
#include "core/base/Pipeline.h"

#include <numeric>

namespace tenscope {
namespace {

/// Some entries, and those of them that are in view, gathered layer by layer.
struct LayeredBlock {
    EntryBatch source;
    std::vector<std::uint32_t> layerOf;
    EntryBuffer buffer;
    EntrySpace gathered;
    std::vector<std::size_t> ends;
};

void gatherLayers(LayeredBlock& block, const SelectionFilter& filter, std::size_t mode,
                  std::span<const IndexRange> layers)
{
    const EntryBatch& from = block.source;
    block.layerOf.assign(from.size, 0);
    filter.markOutside(from, block.layerOf.data());
    block.ends.assign(layers.size() + 1, 0);
    for (std::size_t i = 0; i < from.size; ++i) {
        if (block.layerOf[i] == 0) {
            const auto after = std::ranges::upper_bound(layers, from.indices[mode][i], {}, &IndexRange::begin);
            block.layerOf[i] = static_cast<std::uint32_t>(after - layers.begin() - 1);
            ++block.ends[block.layerOf[i] + 1];
        }
    }
    std::partial_sum(block.ends.begin(), block.ends.end(), block.ends.begin());
    const EntrySpace to = block.gathered = block.buffer.reset(from.order, from.imaginary != nullptr, block.ends.back());
    for (std::size_t i = 0; i < from.size; ++i) {
        if (block.layerOf[i] < layers.size()) {
            const std::size_t place = block.ends[block.layerOf[i]]++;
            for (std::size_t k = 0; k < from.order; ++k) {
                to.indices[k][place] = from.indices[k][i];
            }
            to.values[place] = from.values[i];
            if (from.imaginary != nullptr) {
                to.imaginary[place] = from.imaginary[i];
            }
        }
    }
}

} // namespace

Depth::Depth(const View& view, const Plane& plane) : mode(view.depthMode()), range(plane.selection.at(mode))
{
    if (view.choice(mode).isSlice()) {
        marked = range.begin;
        range = {0, plane.shape[mode]};
    }
}

std::vector<BinGrid> binLayers(FrameRequest request, std::size_t mode, std::span<const IndexRange> layers,
                               const Context& context)
{
    constexpr std::size_t kBlock = std::size_t{1} << 17U;
    Plane& plane = request.plane;
    plane.selection[mode] = std::ranges::max(layers, {}, &IndexRange::size);
    const BinGrid model = emptyGrid(request, context, layers.size());
    std::vector<BinGrid> grids;
    for (const IndexRange& layer : layers) {
        plane.selection[mode] = layer;
        grids.emplace_back(plane, model.rows(), model.columns(), model.quantity());
    }
    Selection hull = model.covered();
    hull[mode] = {layers.front().begin, layers.back().end};
    const SelectionFilter filter(hull, plane.shape);
    EntryBatch rest;
    const auto fetch = [&](LayeredBlock& block) {
        block.source = rest.part(0, std::min(rest.size, kBlock));
        rest = rest.part(block.source.size, rest.size);
        return block.source.size > 0;
    };
    const auto deliver = [&](const LayeredBlock& block) {
        for (std::size_t k = 0, begin = 0; k < grids.size(); begin = block.ends[k++]) {
            grids[k].add(block.gathered.part(begin, block.ends[k]).readOnly(), context);
        }
    };
    const auto take = [&](const EntryBatch& entries) {
        rest = entries;
        runPipeline<LayeredBlock>(
            context, fetch, [&](LayeredBlock& block) { gatherLayers(block, filter, mode, layers); }, deliver);
    };
    request.supply ? request.supply->forEachBatch(hull, take, context) : take(request.tensor->candidates(hull));
    return grids;
}

SlicePage pageOfSlices(const SparseTensor& tensor, const View& view, const Plane& plane, std::size_t perPage,
                       const Context& context)
{
    const Depth depth(view, plane);
    Selection selection = plane.selection;
    selection[depth.mode] = depth.range;
    const auto filled = view.arrangement.skipEmpty ? entriesPerSlice(tensor, depth.mode, selection, context)
                                                   : std::vector<SliceCount>();
    const std::uint64_t marked = depth.marked.value_or(depth.range.begin);
    const auto markedPlace =
        filled.empty() ? marked - depth.range.begin
                       : static_cast<std::uint64_t>(std::ranges::lower_bound(filled, marked, {}, &SliceCount::index) -
                                                    filled.begin());

    SlicePage result{{}, 0, 0, filled.empty() ? depth.range.size() : filled.size()};
    result.pages = (result.total + perPage - 1) / perPage;
    result.page = std::min(view.arrangement.page.value_or(markedPlace / perPage), result.pages - 1);
    for (std::uint64_t place = result.page * perPage; place < std::min((result.page + 1) * perPage, result.total);
         ++place) {
        result.slices.push_back(IndexRange::only(filled.empty() ? depth.range.begin + place : filled[place].index));
    }
    return result;
}

} // namespace tenscope

#include "core/generate/like/Sketch.h"

#include "core/base/ParallelSort.h"
#include "core/generate/like/SketchFile.h"
#include "core/generate/like/SquareSketching.h"
#include "core/generate/like/TupleGroups.h"

#include <bit>
#include <map>
#include <numeric>
#include <ranges>

namespace tenscope {
namespace {

/// A mode's slices that have entries.
struct UsedSlices {
    Grouping grouping;
    std::vector<Index> indices;
    /// For each subset of the modes before it, the tuples of each slice.
    std::vector<std::vector<std::uint32_t>> tuples = {};
};

UsedSlices usedSlicesOf(std::span<const Index> indices)
{
    std::vector<std::uint64_t> keys(indices.size());
    for (std::size_t entry = 0; entry < keys.size(); ++entry) {
        keys[entry] = (std::uint64_t{indices[entry]} << 32U) | entry;
    }
    parallelSort(keys);
    UsedSlices slices;
    for (const std::uint64_t key : keys) {
        if (const auto index = static_cast<Index>(key >> 32U);
            slices.indices.empty() || slices.indices.back() != index) {
            slices.indices.push_back(index);
            slices.grouping.ends.push_back(static_cast<std::uint32_t>(slices.grouping.entries.size()));
        }
        slices.grouping.entries.push_back(static_cast<std::uint32_t>(key));
        ++slices.grouping.ends.back();
    }
    return slices;
}

/// Long fibers are kept best if their mode is dealt last.
void putLongestFibersLast(std::vector<Sketch::Level>& levels, const std::vector<UsedSlices>& slices,
                          std::size_t entries)
{
    std::vector<std::uint32_t> fibers(levels.size());
    parallelFor(std::size_t{0}, levels.size(), [&](std::size_t mode) {
        TupleGroups others{std::vector<std::uint32_t>(entries)};
        for (std::size_t other = 0; other < slices.size(); ++other) {
            others = other != mode ? others.within(slices[other].grouping) : std::move(others);
        }
        fibers[mode] = others.count;
    });
    const auto longest =
        std::ranges::min_element(levels, {}, [&](const Sketch::Level& level) { return fibers[level.mode]; });
    if (fibers[longest->mode] < entries / 2) {
        std::rotate(longest, longest + 1, levels.end());
    }
}

/// The share of the entries that lie in full blocks, which give their cells away.
double shareInFullBlocks(const std::vector<Sketch::Block>& blocks, const Sketch& sketch)
{
    double share = 0;
    for (const Sketch::Block& block : blocks) {
        double cells = 1;
        for (std::size_t mode = 0; mode < block.bins.size(); ++mode) {
            cells *= static_cast<double>(sketch.rangeOf(mode, block.bins[mode], sketch.shape[mode]).size());
        }
        share += static_cast<double>(block.entries) >= cells ? cells / static_cast<double>(sketch.entries) : 0;
    }
    return share;
}

/// Nothing if there are more than `most`.
std::optional<std::vector<Sketch::Block>> blocksOf(const SparseTensor& tensor, const Sketch& sketch, std::size_t most,
                                                   std::size_t sampled, const Context& context)
{
    std::map<std::vector<Index>, std::uint64_t> counts;
    std::vector<Index> bins(tensor.order());
    Dealer dealer(0);
    for (std::size_t place = 0; place < sampled && counts.size() <= most; ++place) {
        context.checkpoint();
        const std::size_t entry = dealer.within({place * tensor.nnz() / sampled, (place + 1) * tensor.nnz() / sampled});
        for (std::size_t mode = 0; mode < bins.size(); ++mode) {
            bins[mode] = static_cast<Index>(sketch.binOf(mode, tensor.indices(mode)[entry]));
        }
        ++counts[bins];
    }
    std::vector<Sketch::Block> blocks;
    std::ranges::transform(counts, std::back_inserter(blocks),
                           [](const auto& block) { return Sketch::Block{block.first, block.second}; });
    return blocks.size() <= most ? std::optional(blocks) : std::nullopt;
}

std::vector<Sketch::SliceClass> classesOf(const UsedSlices& slices, std::size_t mode, const Sketch& sketch)
{
    // Where all slices are nearly equal, classes must be narrow to keep what variation there is.
    const auto count = static_cast<double>(slices.indices.size());
    double squares = 0;
    for (std::size_t slice = 0; slice < slices.indices.size(); ++slice) {
        const double excess =
            static_cast<double>(slices.grouping[slice].size()) - (static_cast<double>(sketch.entries) / count);
        squares += excess * excess;
    }
    const auto widest = static_cast<std::uint64_t>(1 + (std::sqrt(squares / std::max(count, 1.0)) / 2));
    // The fullest slices of a bin come first.
    std::map<std::array<std::uint64_t, 3>, Sketch::SliceClass> found;
    for (std::size_t slice = 0; slice < slices.indices.size(); ++slice) {
        const std::uint64_t bin = sketch.binOf(mode, slices.indices[slice]);
        const std::uint64_t entries = slices.grouping[slice].size();
        Sketch::SliceClass& own = found[{bin, ~magnitudeClassOf(entries), ~(entries / widest)}];
        own.bin = bin;
        ++own.slices;
        own.entries += entries;
        own.tuples.resize(slices.tuples.size());
        std::ranges::transform(own.tuples, slices.tuples, own.tuples.begin(),
                               [slice](std::uint64_t sum, const auto& ofSubset) { return sum + ofSubset[slice]; });
    }
    std::vector<Sketch::SliceClass> classes;
    std::ranges::move(found | std::views::values, std::back_inserter(classes));
    return classes;
}

} // namespace

std::uint64_t magnitudeClassOf(std::uint64_t number)
{
    const auto dropped = static_cast<std::uint64_t>(std::max(static_cast<int>(std::bit_width(number)) - 3, 0));
    return (4 * dropped) + (number >> dropped);
}

IndexRange Sketch::rangeOf(std::size_t mode, std::uint64_t bin, std::uint64_t size) const
{
    const auto startOf = [&](std::uint64_t own) { return ((own * size) + binsOf(mode) - 1) / binsOf(mode); };
    return startOf(bin) < startOf(bin + 1) ? IndexRange{startOf(bin), startOf(bin + 1)}
                                           : IndexRange::only(bin * size / binsOf(mode));
}

std::size_t Sketch::subsetsAt(std::size_t level) const
{
    return shape.order() <= kMostMatchedOrder ? (std::size_t{1} << level) - 1 : std::min<std::size_t>(level, 1);
}

Sketch sketchOf(const SparseTensor& tensor, const Context& context)
{
    constexpr std::size_t kLeastEntriesPerBlock = 24;
    constexpr std::size_t kMostSampled = std::size_t{1} << 22U;
    Sketch sketch{tensor.shape(), tensor.info().kind, tensor.info().fill, tensor.nnz()};
    const std::size_t order = tensor.order();
    if (tensor.nnz() > UINT32_MAX / 2) {
        throw LimitError("a sketch is made of at most 2^31 entries");
    }
    context.memory.require(static_cast<double>(tensor.nnz() * 4 * (sketch.subsetsAt(order - 1) + order + 8)),
                           "sketching the tensor");
    std::vector<UsedSlices> slices;
    for (std::size_t mode = 0; mode < order; ++mode) {
        context.checkpoint();
        slices.push_back(usedSlicesOf(tensor.indices(mode)));
        sketch.levels.push_back({mode, {}});
    }
    std::ranges::stable_sort(sketch.levels, {},
                             [&](const Sketch::Level& level) { return slices[level.mode].indices.size(); });
    if (order > 2 && order <= Sketch::kMostMatchedOrder) {
        putLongestFibersLast(sketch.levels, slices, tensor.nnz());
    }
    SubsetTuples tuples(tensor.nnz(), order <= Sketch::kMostMatchedOrder);
    for (const Sketch::Level& level : sketch.levels) {
        UsedSlices& own = slices[level.mode];
        for (const TupleGroups& subset : std::span(tuples.subsets()).subspan(1)) {
            context.checkpoint();
            subset.within(own.grouping, &own.tuples.emplace_back());
        }
        if (&level != &sketch.levels.back()) {
            tuples.addMode(own.grouping);
        }
    }
    sketch.values = ComplexLaw::of(tensor.entries(), slices[0].grouping.entries);

    // Each try is coarser. In the end, the blocks are those of ever fewer entries.
    std::size_t mostBlocks = 16'384;
    for (sketch.bins = 64;; sketch.bins = std::max<std::uint64_t>(sketch.bins / 2, 8)) {
        auto blocks = blocksOf(
            tensor, sketch, sketch.bins > 8 ? std::min(mostBlocks, tensor.nnz() / kLeastEntriesPerBlock) : mostBlocks,
            std::min(tensor.nnz(), kMostSampled), context);
        if (sketch.bins > 8 && (!blocks || (tensor.density() < 0.5 && shareInFullBlocks(*blocks, sketch) > 0.5))) {
            continue;
        }
        sketch.blocks =
            blocks ? *blocks : blocksOf(tensor, sketch, mostBlocks, mostBlocks, context).value_or(sketch.blocks);
        std::ranges::for_each(sketch.levels, [&](Sketch::Level& level) {
            level.classes = classesOf(slices[level.mode], level.mode, sketch);
        });
        if (order == 2 && tensor.shape()[0] == tensor.shape()[1]) {
            sketch.square = sketchSquare(tensor, sketch, context);
        }
        if (sketchToText(sketch).size() <= kMostSketchBytes) {
            return sketch;
        }
        mostBlocks = sketch.bins > 8 ? mostBlocks : mostBlocks * 3 / 4;
        if (mostBlocks < 64) {
            throw LimitError("the tensor has too many modes and too varied slices for a sketch");
        }
    }
}

} // namespace tenscope

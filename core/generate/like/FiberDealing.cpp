#include "core/generate/RandomPermutation.h"
#include "core/generate/like/LookAlikes.h"
#include "core/generate/like/SlicePicker.h"
#include "core/tensor/build/TensorMaker.h"

#include <numeric>

namespace tenscope {
namespace {

/// Each entry starts in a block of the coarse grid. Mode by mode, each bin's entries are then dealt to its slices.
class FiberDealing {
public:
    FiberDealing(const LookAlikeRequest& request, const Context& context)
        : m_sketch(request.sketch), m_shape(request.shape), m_count(request.entries), m_context(context),
          m_dealer(request.seed), m_order(m_shape.order()), m_cells(m_count * m_order)
    {
        const double total = std::transform_reduce(m_sketch.blocks.begin(), m_sketch.blocks.end(), 0.0, std::plus(),
                                                   std::mem_fn(&Sketch::Block::entries));
        double before = 0;
        for (const Sketch::Block& block : m_sketch.blocks) {
            before += static_cast<double>(block.entries);
            m_blockEnds.push_back(std::llround(before / total * static_cast<double>(m_count)));
        }
    }

    void run(EntrySink& sink)
    {
        SubsetTuples tuples(m_count, m_order <= Sketch::kMostMatchedOrder);
        for (std::size_t level = 0; level < m_order; ++level) {
            const Grouping slices = dealLevel(m_sketch.levels[level], tuples, level + 1 == m_order);
            if (level + 1 < m_order) {
                tuples.addMode(slices);
            }
        }
        separateDuplicates();
        const bool isComplex = m_sketch.kind == ValueKind::Complex;
        const std::vector<double> real = m_sketch.values.real.deal(m_count, m_dealer);
        const std::vector<double> imaginary = m_sketch.values.imaginary.deal(isComplex ? m_count : 0, m_dealer);
        EntryFeed feed(sink, {m_order, isComplex}, m_context);
        for (std::size_t entry = 0; entry < m_count; ++entry) {
            feed.add(cellOf(entry).data(), real[entry], isComplex ? imaginary[entry] : 0);
        }
        feed.flush();
    }

private:
    struct PlannedSlice {
        std::uint64_t entries;
        const Sketch::SliceClass* model;
    };

    std::span<Index> cellOf(std::size_t entry) { return std::span(m_cells).subspan(entry * m_order, m_order); }
    IndexRange entriesOf(std::size_t block) const
    {
        return {block == 0 ? 0 : m_blockEnds[block - 1], m_blockEnds[block]};
    }

    /// A bin's classes, scaled to that many indices and entries.
    std::vector<PlannedSlice> planSlices(const Sketch::Level& level, std::uint64_t bin, std::uint64_t width,
                                         std::uint64_t entries) const
    {
        std::vector<const Sketch::SliceClass*> classes;
        double slices = 0;
        double total = 0;
        for (const Sketch::SliceClass& own : level.classes) {
            if (own.bin == bin) {
                classes.push_back(&own);
                slices += static_cast<double>(own.slices);
                total += static_cast<double>(own.entries);
            }
        }
        const auto ownWidth = static_cast<double>(m_sketch.rangeOf(level.mode, bin, m_sketch.shape[level.mode]).size());
        const double scale =
            std::min(static_cast<double>(width) / ownWidth, static_cast<double>(std::min(width, entries)) / slices);
        std::vector<PlannedSlice> planned;
        RunningRounder roundSlices;
        double before = 0;
        std::uint64_t dealt = 0;
        for (const Sketch::SliceClass* own : classes) {
            before += static_cast<double>(own->entries);
            const std::uint64_t end = std::llround(before / total * static_cast<double>(entries));
            // The entries of a class that gets no slice go to the next.
            for (auto left = std::min(roundSlices(static_cast<double>(own->slices) * scale), end - dealt);
                 left > 0 && planned.size() < width; --left) {
                dealt += planned.emplace_back((end - dealt) / left, own).entries;
            }
        }
        if (planned.empty()) {
            planned.push_back({0, &level.classes.front()});
        }
        planned.back().entries += entries - dealt;
        return planned;
    }

    Grouping dealLevel(const Sketch::Level& level, const SubsetTuples& tuples, bool isLast)
    {
        std::vector<std::uint32_t> binOf;
        for (std::size_t block = 0; block < m_blockEnds.size(); ++block) {
            binOf.resize(m_blockEnds[block], m_sketch.blocks[block].bins[level.mode]);
        }
        const Grouping bins = Grouping::of(binOf, m_sketch.binsOf(level.mode));
        SlicePicker picker(tuples, bins, isLast, m_dealer);
        Grouping slices;
        std::vector<double> rates;
        for (std::uint32_t bin = 0; bin < bins.ends.size(); ++bin) {
            if (bins[bin].empty()) {
                continue;
            }
            const IndexRange range = m_sketch.rangeOf(level.mode, bin, m_shape[level.mode]);
            const RandomPermutation places(range.size(), RandomStream(m_dealer.next()), 0);
            for (std::uint64_t number = 0;
                 const auto [entries, model] : planSlices(level, bin, range.size(), bins[bin].size())) {
                m_context.checkpoint();
                rates.resize(model->tuples.size());
                std::ranges::transform(model->tuples, rates.begin(),
                                       [all = static_cast<double>(model->entries)](std::uint64_t count) {
                                           return static_cast<double>(count) / all;
                                       });
                picker.fillSlice(bin, entries, rates, slices.entries);
                slices.ends.push_back(static_cast<std::uint32_t>(slices.entries.size()));
                const auto index = static_cast<Index>(range.begin + places(number++));
                std::ranges::for_each(slices[slices.ends.size() - 1],
                                      [&](std::uint32_t entry) { cellOf(entry)[level.mode] = index; });
            }
        }
        return slices;
    }

    std::vector<IndexRange> boxOf(std::size_t block) const
    {
        std::vector<IndexRange> box(m_order);
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            box[mode] = m_sketch.rangeOf(mode, m_sketch.blocks[block].bins[mode], m_shape[mode]);
        }
        return box;
    }

    /// Hands out the free cells of a box: at random while that works, and then in turn.
    class FreeCells {
    public:
        explicit FreeCells(std::vector<IndexRange> box) : m_box(std::move(box))
        {
            std::ranges::transform(m_box, m_next.begin(),
                                   [](IndexRange range) { return static_cast<Index>(range.begin); });
        }

        bool take(std::span<Index> cell, CellSet& taken, Dealer& dealer)
        {
            for (int attempt = 0; attempt < 16 && m_hasMore; ++attempt) {
                std::ranges::transform(m_box, cell.begin(),
                                       [&](IndexRange range) { return static_cast<Index>(dealer.within(range)); });
                if (taken.take(cell)) {
                    return true;
                }
            }
            while (m_hasMore) {
                std::copy_n(m_next.begin(), cell.size(), cell.begin());
                m_hasMore = advanceInBox(m_next, m_box);
                if (taken.take(cell)) {
                    return true;
                }
            }
            return false;
        }

    private:
        std::vector<IndexRange> m_box;
        Cell m_next{};
        bool m_hasMore = true;
    };

    /// Gives an entry one index of another in its block, which changes the tuples least.
    bool borrowIndex(std::span<Index> cell, IndexRange block, CellSet& taken)
    {
        for (int attempt = 0; attempt < 8; ++attempt) {
            const std::size_t mode = m_dealer.below(m_order);
            cell[mode] = cellOf(m_dealer.within(block))[mode];
            if (taken.take(cell)) {
                return true;
            }
        }
        return false;
    }

    /// Moves the few entries that share a cell: within their block if it has room, else to another, or else anywhere.
    void separateDuplicates()
    {
        CellSet taken(m_count);
        std::vector<std::pair<std::size_t, std::size_t>> repeats;
        std::vector<FreeCells> blocks;
        for (std::size_t block = 0; block < m_blockEnds.size(); ++block) {
            m_context.checkpoint();
            blocks.emplace_back(boxOf(block));
            for (std::size_t entry = entriesOf(block).begin; entry < m_blockEnds[block]; ++entry) {
                if (!taken.take(cellOf(entry))) {
                    repeats.emplace_back(entry, block);
                }
            }
        }
        std::erase_if(repeats, [&](const auto& repeat) {
            m_context.checkpoint();
            const auto [entry, block] = repeat;
            return borrowIndex(cellOf(entry), entriesOf(block), taken) ||
                   blocks[block].take(cellOf(entry), taken, m_dealer);
        });
        std::vector<IndexRange> whole;
        std::ranges::transform(m_shape.sizes(), std::back_inserter(whole),
                               [](std::uint64_t size) { return IndexRange{0, size}; });
        FreeCells anywhere(whole);
        for (const auto& [entry, block] : repeats) {
            m_context.checkpoint();
            bool isPlaced = false;
            for (int attempt = 0; attempt < 16 && !isPlaced; ++attempt) {
                isPlaced =
                    blocks[std::ranges::upper_bound(m_blockEnds, m_dealer.below(m_count)) - m_blockEnds.begin()].take(
                        cellOf(entry), taken, m_dealer);
            }
            if (!isPlaced) {
                anywhere.take(cellOf(entry), taken, m_dealer);
            }
        }
    }

    const Sketch& m_sketch;
    Shape m_shape;
    std::size_t m_count;
    const Context& m_context;
    Dealer m_dealer;
    std::size_t m_order;
    std::vector<Index> m_cells;
    std::vector<std::uint64_t> m_blockEnds;
};

} // namespace

void dealByFibers(const LookAlikeRequest& request, EntrySink& sink, const Context& context)
{
    FiberDealing(request, context).run(sink);
}

} // namespace tenscope

#include "core/generate/RandomPermutation.h"
#include "core/generate/like/DealtCells.h"
#include "core/generate/like/LookAlikes.h"
#include "core/generate/like/SlicePicker.h"
#include "core/tensor/build/EntryFeed.h"

#include <numeric>
#include <utility>

namespace tenscope {
namespace {

/// Each entry starts in a block of the coarse grid. Mode by mode, each bin's entries are then dealt to its slices.
class FiberDealing {
public:
    FiberDealing(const LookAlikeRequest& request, const Context& context)
        : m_sketch(request.sketch), m_shape(request.shape), m_count(request.entries), m_context(context),
          m_dealer(request.seed), m_order(m_shape.order()), m_cells{m_shape, m_count, m_sketch.levels.back().mode}
    {
        const double total = std::transform_reduce(m_sketch.blocks.begin(), m_sketch.blocks.end(), 0.0, std::plus(),
                                                   std::mem_fn(&Sketch::Block::entries));
        double before = 0;
        for (const Sketch::Block& block : m_sketch.blocks) {
            before += static_cast<double>(block.entries);
            const IndexRange entries{m_cells.blocks.empty() ? 0 : m_cells.blocks.back().entries.end,
                                     shareOfCount(before / total)};
            m_cells.blocks.push_back({entries, std::vector<IndexRange>(m_order)});
            for (std::size_t mode = 0; mode < m_order; ++mode) {
                m_cells.blocks.back().box[mode] = m_sketch.rangeOf(mode, block.bins[mode], m_shape[mode]);
            }
        }
    }

    void run(EntrySink& sink)
    {
        SubsetTuples tuples(m_count, m_order <= Sketch::kMostMatchedOrder);
        for (std::size_t level = 0; level < m_order; ++level) {
            dealLevel(level, tuples);
            if (level + 1 < m_order) {
                tuples.addMode(m_cells.modes[m_sketch.levels[level].mode].slices);
            }
        }
        const std::size_t moved = separateDuplicates(m_cells, m_dealer, m_context);
        if (!m_wanted.empty() && (m_hasMissed || moved > m_count / 100)) {
            balanceTuples(m_cells, m_wanted, m_dealer, m_context);
        }
        const bool isComplex = m_sketch.kind == ValueKind::Complex;
        const std::vector<double> real = m_sketch.values.real.deal(m_count, m_dealer);
        const std::vector<double> imaginary = m_sketch.values.imaginary.deal(isComplex ? m_count : 0, m_dealer);
        EntryFeed feed(sink, {m_order, isComplex}, m_context);
        for (std::size_t entry = 0; entry < m_count; ++entry) {
            feed.add(m_cells.cellOf(entry).data(), real[entry], isComplex ? imaginary[entry] : 0);
        }
        feed.flush();
    }

private:
    struct PlannedSlice {
        std::uint64_t entries;
        const Sketch::SliceClass* model;
    };

    std::uint64_t shareOfCount(double share) const { return std::llround(share * static_cast<double>(m_count)); }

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

    /// Groups the entries by their blocks' bins. Where the blocks come from a sample, a few move to give each bin the
    /// entries of its slices.
    Grouping binsOf(const Sketch::Level& level)
    {
        std::vector<double> room(m_sketch.binsOf(level.mode));
        for (const Sketch::SliceClass& own : level.classes) {
            room[own.bin] +=
                static_cast<double>(own.entries) / static_cast<double>(m_sketch.entries) * static_cast<double>(m_count);
        }
        std::vector<std::uint32_t> binOf;
        for (std::size_t block = 0; block < m_cells.blocks.size(); ++block) {
            const Index bin = m_sketch.blocks[block].bins[level.mode];
            binOf.resize(m_cells.blocks[block].entries.end, bin);
            room[bin] -= static_cast<double>(m_cells.blocks[block].entries.size());
        }
        for (std::uint32_t bin = 0; bin < room.size(); ++bin) {
            for (std::size_t attempt = 0; room[bin] > 0.999 && attempt < m_count / 8; ++attempt) {
                if (std::uint32_t& own = binOf[m_dealer.below(m_count)]; room[own] < -0.999) {
                    ++room[std::exchange(own, bin)];
                    --room[bin];
                }
            }
        }
        return Grouping::of(binOf, room.size());
    }

    void limitCrowds(SlicePicker& picker, std::size_t level, const SubsetTuples& tuples) const
    {
        Grouping blocks{std::vector<std::uint32_t>(m_count)};
        std::iota(blocks.entries.begin(), blocks.entries.end(), 0);
        std::vector<std::uint32_t> rooms;
        bool mayCrowd = false;
        for (const auto& [entries, box] : m_cells.blocks) {
            std::uint64_t room = 1;
            std::ranges::for_each(std::span(m_sketch.levels).subspan(level + 1), [&](const Sketch::Level& later) {
                room = std::min<std::uint64_t>(room * box[later.mode].size(), INT32_MAX);
            });
            blocks.ends.push_back(static_cast<std::uint32_t>(entries.end));
            rooms.push_back(static_cast<std::uint32_t>(room));
            mayCrowd = mayCrowd || entries.size() > room;
        }
        if (mayCrowd && level + 1 < m_order) {
            picker.limitCrowds(tuples.subsets().back(), blocks, rooms);
        }
    }

    void dealLevel(std::size_t number, const SubsetTuples& tuples)
    {
        const Sketch::Level& level = m_sketch.levels[number];
        const Grouping bins = binsOf(level);
        SlicePicker picker(tuples, bins, number + 1 == m_order, m_dealer);
        limitCrowds(picker, number, tuples);
        DealtCells::Mode& dealt = m_cells.modes[level.mode];
        std::vector<double> rates;
        for (std::uint32_t bin = 0; bin < bins.ends.size(); ++bin) {
            if (bins[bin].empty()) {
                continue;
            }
            const IndexRange range = m_sketch.rangeOf(level.mode, bin, m_shape[level.mode]);
            const RandomPermutation places(range.size(), RandomStream(m_dealer.next()), 0);
            for (std::uint64_t place = 0;
                 const auto [entries, model] : planSlices(level, bin, range.size(), bins[bin].size())) {
                m_context.checkpoint();
                rates.resize(model->tuples.size());
                std::ranges::transform(model->tuples, rates.begin(),
                                       [all = static_cast<double>(model->entries)](std::uint64_t count) {
                                           return static_cast<double>(count) / all;
                                       });
                picker.fillSlice(bin, entries, rates, dealt.slices.entries);
                dealt.slices.ends.push_back(static_cast<std::uint32_t>(dealt.slices.entries.size()));
                dealt.bins.push_back(bin);
                dealt.indices.push_back(static_cast<Index>(range.begin + places(place++)));
                for (const std::uint32_t entry : dealt.slices[dealt.indices.size() - 1]) {
                    m_cells.cellOf(entry)[level.mode] = dealt.indices.back();
                }
            }
        }
        noteTuples(number, picker);
    }

    /// At another size, the sketch's numbers of tuples are a guide that may be out of reach, and are not insisted on.
    void noteTuples(std::size_t level, const SlicePicker& picker)
    {
        if (m_order > Sketch::kMostMatchedOrder || m_shape != m_sketch.shape || m_count != m_sketch.entries) {
            return;
        }
        for (std::size_t subset = 1; subset <= m_sketch.subsetsAt(level) - (level > 0 && level + 1 == m_order ? 1 : 0);
             ++subset) {
            std::uint32_t modes = 1U << m_sketch.levels[level].mode;
            for (std::size_t other = 0; other < level; ++other) {
                modes |= static_cast<std::uint32_t>((subset >> other) & 1U) << m_sketch.levels[other].mode;
            }
            m_wanted[modes] = picker.askedOf(subset);
            m_hasMissed = m_hasMissed || std::abs(picker.owedOf(subset)) > 0.03 * picker.askedOf(subset);
        }
    }

    const Sketch& m_sketch;
    Shape m_shape;
    std::size_t m_count;
    const Context& m_context;
    Dealer m_dealer;
    std::size_t m_order;
    DealtCells m_cells;
    /// The number of tuples for each subset of modes, and whether dealing has missed one.
    std::map<std::uint32_t, double> m_wanted;
    bool m_hasMissed = false;
};

} // namespace

void dealByFibers(const LookAlikeRequest& request, EntrySink& sink, const Context& context)
{
    if (request.entries == 0) {
        sink.begin({request.shape.order(), request.sketch.kind == ValueKind::Complex});
        return;
    }
    FiberDealing(request, context).run(sink);
}

} // namespace tenscope

#include "core/generate/like/DealtCells.h"
#include "core/generate/like/TupleCounts.h"

#include <numeric>
#include <ranges>
#include <utility>

namespace tenscope {
namespace {

/// What the entry that makes a tuple's count so high is worth. The first makes the tuple. The others count a little,
/// ever less, which drains thin tuples until they can vanish.
double worthOfEntry(std::uint32_t count)
{
    return count == 1 ? 1 : 0.8 / count;
}

class TupleBalance {
public:
    TupleBalance(DealtCells& cells, const std::map<std::uint32_t, double>& wanted, Dealer& dealer)
        : m_cells(cells), m_dealer(dealer), m_order(cells.shape.order()), m_taken(cells.count + 2)
    {
        for (const auto& [modes, count] : wanted) {
            Subset& subset = m_subsets.emplace_back(modes, count, TupleCounts(cells.count + 2));
            for (std::size_t entry = 0; entry < cells.count; ++entry) {
                subset.counts.add(TupleCounts::hashOf(cells.cellOf(entry), modes));
            }
        }
    }

    void run(const Context& context)
    {
        constexpr std::size_t kRound = 512;
        constexpr double kGoodEnough = 0.03;
        if (worstError() <= kGoodEnough) {
            return;
        }
        index();
        const std::size_t effort = std::min(400 * m_cells.count, std::max<std::size_t>(4'000'000, 3 * m_cells.count)) *
                                   3 / std::max<std::size_t>(m_subsets.size(), 3);
        const std::size_t patience = std::clamp<std::size_t>(40 * m_cells.count, 50'000, 400'000) / kRound * kRound;
        double before = worstError();
        for (std::size_t spent = kRound; spent <= effort && worstError() > kGoodEnough; spent += kRound) {
            context.checkpoint();
            for (std::size_t attempt = 0; attempt < kRound; ++attempt) {
                propose();
            }
            if (spent % patience == 0 && worstError() > 0.97 * std::exchange(before, worstError())) {
                return;
            }
        }
    }

private:
    struct Subset {
        std::uint32_t modes;
        double wanted;
        TupleCounts counts;

        double error() const { return (static_cast<double>(counts.distinct()) / wanted) - 1; }
    };

    /// The entries, in the order of their indices in one mode.
    struct Order {
        std::vector<std::uint32_t> entries;
        /// For each entry its place among those, and for each place those of its slice and of its bin.
        std::vector<std::uint32_t> placeOf;
        std::vector<std::array<std::uint32_t, 2>> slices;
        std::vector<std::array<std::uint32_t, 2>> bins;
    };

    double worstError() const
    {
        return std::ranges::max(m_subsets |
                                std::views::transform([](const Subset& subset) { return std::abs(subset.error()); }));
    }

    void index()
    {
        for (std::size_t entry = 0; entry < m_cells.count; ++entry) {
            m_taken.take(m_cells.cellOf(entry));
        }
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            std::vector<Index> binEnds;
            std::ranges::transform(m_cells.blocks, std::back_inserter(binEnds), [mode](const DealtCells::Block& block) {
                return static_cast<Index>(block.box[mode].end - 1);
            });
            std::ranges::sort(binEnds);
            const auto indexOf = [&](std::uint32_t entry) { return m_cells.cellOf(entry)[mode]; };
            Order& order = m_orders.emplace_back(std::vector<std::uint32_t>(m_cells.count),
                                                 std::vector<std::uint32_t>(m_cells.count));
            std::iota(order.entries.begin(), order.entries.end(), 0);
            std::ranges::stable_sort(order.entries, {}, indexOf);
            const auto addRuns = [&](auto& runs, const auto& lastIndexOf) {
                for (std::uint32_t begin = 0, end = 0; begin < m_cells.count; begin = end) {
                    end = static_cast<std::uint32_t>(
                        std::ranges::upper_bound(order.entries, lastIndexOf(indexOf(order.entries[begin])), {},
                                                 indexOf) -
                        order.entries.begin());
                    runs.resize(end, {begin, end});
                }
            };
            addRuns(order.slices, std::identity());
            binEnds.push_back(UINT32_MAX);
            addRuns(order.bins, [&](Index first) { return *std::ranges::lower_bound(binEnds, first); });
            for (std::uint32_t place = 0; place < m_cells.count; ++place) {
                order.placeOf[order.entries[place]] = place;
            }
        }
    }

    std::uint32_t drawFrom(const Order& order, std::array<std::uint32_t, 2> places)
    {
        return order.entries[m_dealer.within({places[0], places[1]})];
    }

    /// Half the time, an entry is offered an index that goes with another of its own already.
    void propose()
    {
        const auto entry = static_cast<std::uint32_t>(m_dealer.below(m_cells.count));
        const std::size_t mode = m_dealer.below(m_order);
        Order& order = m_orders[mode];
        std::array<std::uint32_t, 2> partners = order.bins[order.placeOf[entry]];
        const Order& beside = m_orders[(mode + 1 + m_dealer.below(m_order - 1)) % m_order];
        for (std::uint64_t tries = 8 * m_dealer.below(2); tries > 0; --tries) {
            if (const std::uint32_t place = order.placeOf[drawFrom(beside, beside.slices[beside.placeOf[entry]])];
                order.bins[place] == partners && order.slices[place] != order.slices[order.placeOf[entry]]) {
                partners = order.slices[place];
                break;
            }
        }
        if (const std::uint32_t partner = drawFrom(order, partners);
            trySwap(m_cells.cellOf(entry), m_cells.cellOf(partner), mode)) {
            std::swap(order.entries[order.placeOf[entry]], order.entries[order.placeOf[partner]]);
            std::swap(order.placeOf[entry], order.placeOf[partner]);
        }
    }

    bool trySwap(std::span<Index> first, std::span<Index> second, std::size_t mode)
    {
        // The two tuples before the swap, and the two after it.
        const auto hashesIn = [&](std::uint32_t modes) {
            std::array hashes{TupleCounts::hashOf(first, modes), TupleCounts::hashOf(second, modes), std::uint64_t{0},
                              std::uint64_t{0}};
            std::swap(first[mode], second[mode]);
            hashes = {hashes[0], hashes[1], TupleCounts::hashOf(first, modes), TupleCounts::hashOf(second, modes)};
            std::swap(first[mode], second[mode]);
            return hashes;
        };
        const auto apply = [](TupleCounts& counts, const std::array<std::uint64_t, 4>& hashes) {
            counts.remove(hashes[0]);
            counts.remove(hashes[1]);
            counts.add(hashes[2]);
            counts.add(hashes[3]);
        };
        const auto cells = hashesIn(UINT32_MAX);
        if (m_taken.countOf(cells[2]) > 0 || m_taken.countOf(cells[3]) > 0) {
            return false;
        }
        double harm = 0;
        for (const Subset& subset : m_subsets) {
            if (const auto hashes = ((subset.modes >> mode) & 1U) != 0 ? hashesIn(subset.modes) : decltype(cells)();
                hashes[0] != hashes[3]) {
                const TupleCounts& counts = subset.counts;
                harm += subset.error() / subset.wanted *
                        (worthOfEntry(counts.countOf(hashes[2]) + 1) + worthOfEntry(counts.countOf(hashes[3]) + 1) -
                         worthOfEntry(counts.countOf(hashes[0])) - worthOfEntry(counts.countOf(hashes[1])));
            }
        }
        if (harm > 0) {
            return false;
        }
        apply(m_taken, cells);
        for (Subset& subset : m_subsets) {
            if (((subset.modes >> mode) & 1U) != 0) {
                apply(subset.counts, hashesIn(subset.modes));
            }
        }
        std::swap(first[mode], second[mode]);
        return true;
    }

    DealtCells& m_cells;
    Dealer& m_dealer;
    std::size_t m_order;
    TupleCounts m_taken;
    std::vector<Subset> m_subsets;
    std::vector<Order> m_orders;
};

} // namespace

void balanceTuples(DealtCells& cells, const std::map<std::uint32_t, double>& wanted, Dealer& dealer,
                   const Context& context)
{
    context.memory.require(static_cast<double>(cells.count * 24 * (wanted.size() + 1 + cells.shape.order())),
                           "balancing the look-alike's fibers");
    TupleBalance(cells, wanted, dealer).run(context);
}

} // namespace tenscope

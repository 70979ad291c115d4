#include "core/render/bins/KeyCensus.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>

#include <atomic>

namespace tenscope {
namespace {

/// Whether its magnitude lies in a range, whose ends count.
bool isWithin(BinKey key, BinKey low, BinKey high)
{
    return (key & ~bin_key::kSign) - low <= high - low;
}

TENSCOPE_VECTORIZED std::uint32_t countWithin(std::span<const BinKey> keys, BinKey low, BinKey high)
{
    std::uint32_t count = 0;
    for (const BinKey key : keys) {
        count += isWithin(key, low, high) ? 1 : 0;
    }
    return count;
}

/// Appends the finite magnitudes above `bound`, which should be few, and counts those that equal it.
TENSCOPE_VECTORIZED std::uint32_t collectAbove(std::span<const BinKey> keys, BinKey bound, std::vector<BinKey>& found)
{
    constexpr std::size_t kRun = 32;
    std::uint32_t ties = 0;
    for (std::size_t begin = 0; begin < keys.size(); begin += kRun) {
        const auto run = keys.subspan(begin, std::min(kRun, keys.size() - begin));
        std::uint32_t above = 0;
        for (std::uint32_t k = 0; k < run.size(); ++k) {
            const BinKey magnitude = run[k] & ~bin_key::kSign;
            above |= (magnitude - bound - 1 < bin_key::kGreatest - bound ? 1U : 0U) << k;
            ties += magnitude == bound ? 1 : 0;
        }
        for (; above != 0; above &= above - 1) {
            found.push_back(run[std::countr_zero(above)] & ~bin_key::kSign);
        }
    }
    return ties;
}

BinKey nthGreatest(std::vector<BinKey>& keys, std::size_t rank)
{
    std::ranges::nth_element(keys, keys.begin() + static_cast<std::ptrdiff_t>(rank - 1), std::greater());
    return keys[rank - 1];
}

} // namespace

KeyCensus::KeyCensus(std::span<const BinGrid> grids)
{
    constexpr std::size_t kPiece = std::size_t{1} << 15U;
    for (const BinGrid& grid : grids) {
        m_tally.add(grid.digest().tally);
        const std::span<const BinKey> keys = grid.digest().keys;
        for (std::size_t begin = 0; begin < keys.size(); begin += kPiece) {
            m_pieces.push_back(keys.subspan(begin, std::min(kPiece, keys.size() - begin)));
        }
    }
}

BinKey KeyCensus::guessReachedBy(std::size_t count) const
{
    constexpr std::size_t kStride = 509;
    const std::size_t rank = (2 * count / kStride) + 4;
    std::vector<BinKey> sample;
    for (const std::span<const BinKey> piece : m_pieces) {
        for (std::size_t i = 0; i < piece.size(); i += kStride) {
            if (isWithin(piece[i], 1, bin_key::kGreatest)) {
                sample.push_back(piece[i] & ~bin_key::kSign);
            }
        }
    }
    return sample.size() < rank ? 1 : nthGreatest(sample, rank);
}

BinKey KeyCensus::percentile(double share) const
{
    const std::uint64_t count = m_tally.count;
    const std::size_t fromTop = count + 1 - static_cast<std::size_t>(std::ceil(share * static_cast<double>(count)));
    // If too few reach the guess, all reach 1.
    for (const BinKey bound : {guessReachedBy(fromTop), BinKey{1}}) {
        tbb::enumerable_thread_specific<std::vector<BinKey>> parts;
        std::atomic<std::uint64_t> ties = 0;
        parallelForEach(m_pieces,
                        [&](std::span<const BinKey> piece) { ties += collectAbove(piece, bound, parts.local()); });
        const auto all = tbb::flatten2d(parts);
        std::vector<BinKey> above(all.begin(), all.end());
        if (above.size() + ties >= fromTop) {
            return above.size() < fromTop ? bound : nthGreatest(above, fromTop);
        }
    }
    return 0;
}

std::uint64_t KeyCensus::countBelow(BinKey magnitude) const
{
    std::atomic<std::uint64_t> below = 0;
    if (magnitude > 1) {
        parallelForEach(m_pieces,
                        [&](std::span<const BinKey> piece) { below += countWithin(piece, 1, magnitude - 1); });
    }
    return below;
}

} // namespace tenscope

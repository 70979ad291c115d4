#include "core/render/KeyCensus.h"

#include "core/base/Vectorized.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <atomic>

namespace tenscope {
namespace {

struct PieceCensus {
    /// Less 1, so that absent bins and those of the other sign wrap around and lose.
    std::array<BinKey, 2> least;
    std::array<BinKey, 2> greatest;
    std::uint32_t count;
    bool hasZero;
    bool hasNonFinite;
};

TENSCOPE_VECTORIZED PieceCensus censusOfPiece(std::span<const BinKey> keys)
{
    BinKey leastPositive = ~BinKey{0};
    BinKey leastNegative = ~BinKey{0};
    std::int32_t greatestPositive = 1;
    BinKey greatestNegative = 0;
    std::uint32_t absent = 0;
    std::uint32_t zeros = 0;
    std::uint32_t nonFinite = 0;
    // In one loop, GCC sees that these cases exclude each other, and makes branches of them.
    for (const BinKey key : keys) {
        leastPositive = std::min(leastPositive, key - 1);
        leastNegative = std::min(leastNegative, key - bin_key::kSign - 1);
        greatestNegative = std::max(greatestNegative, key);
    }
    for (const BinKey key : keys) {
        // Adding 1 makes the non-finite key negative, as those of negative numbers are.
        greatestPositive = std::max(greatestPositive, static_cast<std::int32_t>(key + 1));
    }
    for (const BinKey key : keys) {
        absent += key == bin_key::kAbsent ? 1 : 0;
    }
    for (const BinKey key : keys) {
        zeros += key == bin_key::kZero ? 1 : 0;
    }
    for (const BinKey key : keys) {
        nonFinite += key == bin_key::kNonFinite ? 1 : 0;
    }
    return {{leastPositive, leastNegative},
            {static_cast<BinKey>(greatestPositive - 1), std::max(greatestNegative, bin_key::kSign) - bin_key::kSign},
            static_cast<std::uint32_t>(keys.size()) - absent - zeros - nonFinite,
            zeros > 0,
            nonFinite > 0};
}

/// How many magnitudes lie in a range, whose ends count.
TENSCOPE_VECTORIZED std::uint32_t countWithin(std::span<const BinKey> keys, BinKey low, BinKey high)
{
    std::uint32_t count = 0;
    for (const BinKey key : keys) {
        count += (key & ~bin_key::kSign) - low <= high - low ? 1 : 0;
    }
    return count;
}

/// The greatest magnitudes so far, and some more.
struct Greatest {
    std::vector<BinKey> keys;
    /// What is not above this has lost.
    BinKey bound = 0;

    void cutTo(std::size_t count)
    {
        std::ranges::nth_element(keys, keys.begin() + static_cast<std::ptrdiff_t>(count - 1), std::greater());
        keys.resize(count);
        bound = keys.back();
    }

    void take(std::span<const BinKey> piece, std::size_t count)
    {
        constexpr std::size_t kRun = 64;
        for (std::size_t begin = 0; begin < piece.size() && bound < bin_key::kGreatest; begin += kRun) {
            const auto run = piece.subspan(begin, std::min(kRun, piece.size() - begin));
            const BinKey low = bound + 1;
            if (countWithin(run, low, bin_key::kGreatest) == 0) {
                continue;
            }
            std::size_t size = keys.size();
            keys.resize(size + run.size());
            for (BinKey* room = keys.data(); const BinKey key : run) {
                room[size] = key & ~bin_key::kSign;
                size += room[size] - low <= bin_key::kGreatest - low ? 1 : 0;
            }
            keys.resize(size);
            if (size > 2 * count) {
                cutTo(count);
            }
        }
    }
};

} // namespace

KeyCensus::KeyCensus(std::span<const BinGrid> grids)
{
    constexpr std::size_t kPiece = std::size_t{1} << 15U;
    for (const BinGrid& grid : grids) {
        const std::span<const BinKey> keys = grid.keys();
        for (std::size_t begin = 0; begin < keys.size(); begin += kPiece) {
            m_pieces.push_back(keys.subspan(begin, std::min(kPiece, keys.size() - begin)));
        }
    }
    std::vector<PieceCensus> parts(m_pieces.size());
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t k) { parts[k] = censusOfPiece(m_pieces[k]); });
    for (const PieceCensus& part : parts) {
        for (std::size_t sign = 0; sign < signs.size(); ++sign) {
            if (part.greatest[sign] > 0) {
                signs[sign] = {std::min(signs[sign].least, part.least[sign] + 1),
                               std::max(signs[sign].greatest, part.greatest[sign])};
            }
        }
        count += part.count;
        hasZero = hasZero || part.hasZero;
        hasNonFinite = hasNonFinite || part.hasNonFinite;
    }
}

BinKey KeyCensus::percentile(double share) const
{
    const std::size_t fromTop = count + 1 - static_cast<std::size_t>(std::ceil(share * static_cast<double>(count)));
    tbb::enumerable_thread_specific<Greatest> parts;
    tbb::parallel_for(std::size_t{0}, m_pieces.size(), [&](std::size_t k) {
        // Pieces are taken in jumps, or a picture that grows darker downward would keep raising the bound.
        constexpr std::size_t kPrimeStride = 1000003;
        parts.local().take(m_pieces[k * kPrimeStride % m_pieces.size()], fromTop);
    });
    Greatest all;
    for (const Greatest& part : parts) {
        all.keys.insert(all.keys.end(), part.keys.begin(), part.keys.end());
    }
    all.cutTo(fromTop);
    return all.bound;
}

std::uint64_t KeyCensus::countBelow(BinKey magnitude) const
{
    std::atomic<std::uint64_t> below = 0;
    if (magnitude > 1) {
        tbb::parallel_for_each(m_pieces,
                               [&](std::span<const BinKey> piece) { below += countWithin(piece, 1, magnitude - 1); });
    }
    return below;
}

} // namespace tenscope

#include "core/render/bins/KeyTally.h"

#include "core/platform/Vectorized.h"

#include <cstring>

namespace tenscope {
namespace {

// Given plain keys, GCC sees that the cases exclude each other, and makes branches of them.
TENSCOPE_VECTORIZED KeyTally tallyKeys(std::span<const BinKey> keys)
{
    constexpr std::size_t kLanes = 8;
    using Lanes [[gnu::vector_size(kLanes * sizeof(BinKey))]] = BinKey;
    // The least are kept less 1, so that absent bins and those of the other sign wrap around and lose.
    Lanes leastPositive = ~Lanes{};
    Lanes leastNegative = ~Lanes{};
    Lanes greatestPositive{};
    Lanes greatestNegative{};
    Lanes counts{};
    Lanes zeros{};
    Lanes nonFinite{};
    const auto take = [&](const BinKey* eight) {
        Lanes key;
        std::memcpy(&key, eight, sizeof key);
        nonFinite |= key == bin_key::kNonFinite;
        zeros |= key == bin_key::kZero;
        key = key == bin_key::kNonFinite ? Lanes{} : key;
        const Lanes turned = key ^ bin_key::kSign;
        counts -= (key & ~bin_key::kSign) != 0;
        leastPositive = key - 1 < leastPositive ? key - 1 : leastPositive;
        leastNegative = turned - 1 < leastNegative ? turned - 1 : leastNegative;
        greatestPositive = turned > greatestPositive ? turned : greatestPositive;
        greatestNegative = key > greatestNegative ? key : greatestNegative;
    };
    const std::size_t whole = keys.size() / kLanes * kLanes;
    for (std::size_t i = 0; i < whole; i += kLanes) {
        take(&keys[i]);
    }
    std::array<BinKey, kLanes> rest{};
    std::ranges::copy(keys.subspan(whole), rest.begin());
    take(rest.data());

    const auto spreadOf = [](BinKey least, BinKey greatest) {
        return greatest > bin_key::kSign ? KeyTally::Spread{least + 1, greatest - bin_key::kSign} : KeyTally::Spread{};
    };
    KeyTally tally;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        tally.add({{spreadOf(leastPositive[lane], greatestPositive[lane]),
                    spreadOf(leastNegative[lane], greatestNegative[lane])},
                   counts[lane],
                   zeros[lane] != 0,
                   nonFinite[lane] != 0});
    }
    return tally;
}

} // namespace

KeyTally KeyTally::of(std::span<const BinKey> keys)
{
    return tallyKeys(keys);
}

void KeyTally::add(const KeyTally& other)
{
    for (std::size_t sign = 0; sign < signs.size(); ++sign) {
        signs[sign] = {std::min(signs[sign].least, other.signs[sign].least),
                       std::max(signs[sign].greatest, other.signs[sign].greatest)};
    }
    count += other.count;
    hasZero = hasZero || other.hasZero;
    hasNonFinite = hasNonFinite || other.hasNonFinite;
}

} // namespace tenscope

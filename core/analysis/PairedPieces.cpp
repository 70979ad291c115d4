#include "core/analysis/PairedPieces.h"

#include <algorithm>

namespace tenscope {

std::size_t placeOfCell(const EntryBatch& entries, std::span<const Index> cell)
{
    std::size_t begin = 0;
    std::size_t end = entries.size;
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        const auto [first, last] =
            std::equal_range(entries.indices[mode] + begin, entries.indices[mode] + end, cell[mode]);
        begin = first - entries.indices[mode];
        end = last - entries.indices[mode];
    }
    return begin;
}

std::vector<PairedPiece> pairedPieces(const EntryBatch& a, const EntryBatch& b)
{
    constexpr std::size_t kPiece = std::size_t{1} << 18U;
    const EntryBatch& longer = a.size >= b.size ? a : b;
    std::vector<PairedPiece> pieces;
    for (std::size_t begin = 0; begin < longer.size; begin += kPiece) {
        const auto partOf = [&](const EntryBatch& side) {
            const auto start = [&](std::size_t place) {
                return place >= longer.size ? side.size : placeOfCell(side, longer.coordinate(place));
            };
            return side.part(begin == 0 ? 0 : start(begin), start(begin + kPiece));
        };
        pieces.push_back({partOf(a), partOf(b)});
    }
    return pieces;
}

} // namespace tenscope

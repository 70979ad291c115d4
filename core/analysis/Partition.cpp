#include "core/analysis/Partition.h"

#include <algorithm>

namespace tenscope {
namespace {

/// For each cut, counted in slices, the earliest place from which the parts after it can take all the rest.
/// `sums` has the entries before each slice, and at last their total.
std::vector<std::size_t> earliestCuts(std::span<const std::uint64_t> sums, std::size_t count, std::uint64_t limit)
{
    std::vector<std::size_t> cuts(count + 1, sums.size() - 1);
    for (std::size_t k = count; k-- > 0;) {
        const std::uint64_t end = sums[cuts[k + 1]];
        cuts[k] = std::ranges::lower_bound(sums, end - std::min(end, limit)) - sums.begin();
    }
    return cuts;
}

} // namespace

std::vector<ModePart> partsOfEqualLength(std::span<const SliceCount> slices, IndexRange range, std::uint64_t count)
{
    std::vector<ModePart> parts;
    auto slice = slices.begin();
    for (std::uint64_t k = 0; k < count; ++k) {
        ModePart part{{range.begin + (range.size() * k / count), range.begin + (range.size() * (k + 1) / count)}};
        for (; slice != slices.end() && slice->index < part.indices.end; ++slice) {
            part.entries += slice->entries;
        }
        parts.push_back(part);
    }
    return parts;
}

std::vector<ModePart> partsOfEqualLoad(std::span<const SliceCount> slices, IndexRange range, std::uint64_t count)
{
    count = std::min<std::uint64_t>(count, slices.size());
    std::vector<std::uint64_t> sums{0};
    std::ranges::for_each(slices, [&](const SliceCount& slice) { sums.push_back(sums.back() + slice.entries); });

    std::uint64_t limit = sums.back();
    for (std::uint64_t tooLow = 0; tooLow + 1 < limit;) {
        const std::uint64_t middle = tooLow + ((limit - tooLow) / 2);
        (earliestCuts(sums, count, middle).front() == 0 ? limit : tooLow) = middle;
    }
    const std::vector<std::size_t> earliest = earliestCuts(sums, count, limit);

    // Within the room that the limit leaves, each cut goes where an even share of the rest ends.
    std::vector<ModePart> parts;
    for (std::size_t k = 1, from = 0; k <= count; ++k) {
        const auto furthest = [&](std::uint64_t load) -> std::size_t {
            return std::ranges::upper_bound(sums, sums[from] + load) - sums.begin() - 1;
        };
        const std::size_t cut =
            std::clamp(furthest((sums.back() - sums[from]) / (count - k + 1)), std::max(earliest[k], from + 1),
                       std::min(furthest(limit), slices.size() - (count - k)));
        parts.push_back({{k == 1 ? range.begin : slices[from].index, k == count ? range.end : slices[cut].index},
                         sums[cut] - sums[from]});
        from = cut;
    }
    return parts;
}

} // namespace tenscope

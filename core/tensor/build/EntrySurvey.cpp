#include "core/tensor/build/EntrySurvey.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/ReadReport.h"

#include <algorithm>
#include <bit>

namespace tenscope {
namespace {

constexpr std::size_t kSurveyBlock = 2048;

/// Whether a block needs to be looked at entry by entry. Most do not, and these loops tell with vector instructions.
struct BlockTraits {
    bool outside = false;
    bool unusualValues = false;
    bool areOnes = false;
    std::uint32_t descents = 0;
    std::uint32_t repeats = 0;
};

TENSCOPE_VECTORIZED BlockTraits traitsOf(const EntryBatch& entries, const Shape& shape, std::size_t begin,
                                         std::size_t end)
{
    const std::size_t second = std::max<std::size_t>(begin, 1);
    const std::size_t pairs = end - second;
    std::array<std::int32_t, kSurveyBlock> step{};
    std::uint32_t outside = 0;
    for (std::size_t mode = entries.order; mode-- > 0;) {
        const auto last = static_cast<Index>(shape[mode] - 1);
        const Index* here = entries.indices[mode] + second;
        const Index* before = here - 1;
        outside |= static_cast<std::uint32_t>(entries.indices[mode][begin] > last);
        for (std::size_t i = 0; i < pairs; ++i) {
            const std::int32_t direction = here[i] > before[i] ? 1 : -1;
            step[i] = here[i] == before[i] ? step[i] : direction;
            outside |= static_cast<std::uint32_t>(here[i] > last);
        }
    }
    BlockTraits traits{.outside = outside != 0};
    for (std::size_t i = 0; i < pairs; ++i) {
        traits.descents += static_cast<std::uint32_t>(step[i] < 0);
        traits.repeats += static_cast<std::uint32_t>(step[i] == 0);
    }
    // A zero has no exponent bit set, and a non-finite value has all of them.
    std::uint32_t unusual = 0;
    std::uint64_t unlikeOne = 0;
    for (std::size_t i = begin; i < end; ++i) {
        const auto bits = std::bit_cast<std::uint64_t>(entries.values[i]);
        unusual |= static_cast<std::uint32_t>(((static_cast<std::uint32_t>(bits >> 52U) + 1) & 0x7feU) == 0);
        unlikeOne |= bits ^ std::bit_cast<std::uint64_t>(1.0);
    }
    traits.areOnes = unlikeOne == 0;
    traits.unusualValues = unusual != 0 || entries.imaginary != nullptr;
    return traits;
}

template <class Predicate>
std::uint32_t countWhere(std::size_t begin, std::size_t end, const Predicate& holds)
{
    std::uint32_t count = 0;
    for (std::size_t i = begin; i < end; ++i) {
        count += static_cast<std::uint32_t>(holds(i));
    }
    return count;
}

struct BlockCounts {
    std::uint32_t outside = 0;
    std::uint32_t descents = 0;
    std::uint32_t repeats = 0;
    std::uint32_t zeros = 0;
    std::uint32_t nonFinite = 0;
    bool areOnes = false;
};

} // namespace

EntrySurvey surveyEntries(const EntryBatch& entries, const Shape& shape, const Context& context,
                          const EntryPreparer& prepare)
{
    const auto isOutside = [&](std::size_t i) {
        bool outside = false;
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            outside |= entries.indices[mode][i] >= shape[mode];
        }
        return outside;
    };
    const auto isZero = [&](std::size_t i) { return entries.isZero(i); };
    const auto isNonFinite = [&](std::size_t i) { return !entries.isFinite(i); };
    const auto endOf = [&](std::size_t block) { return std::min((block + 1) * kSurveyBlock, entries.size); };

    std::vector<BlockCounts> blocks((entries.size + kSurveyBlock - 1) / kSurveyBlock);
    // A block also looks at the entry before it, which must not change meanwhile.
    for (std::size_t block = 0; prepare && block < blocks.size(); ++block) {
        prepare(endOf(block) - 1, endOf(block));
    }
    parallelFor(std::size_t{0}, blocks.size(), [&](std::size_t block) {
        context.checkpoint();
        const std::size_t begin = block * kSurveyBlock;
        const std::size_t end = endOf(block);
        if (prepare) {
            prepare(begin, end - 1);
        }
        const BlockTraits traits = traitsOf(entries, shape, begin, end);
        blocks[block] = {traits.outside ? countWhere(begin, end, isOutside) : 0,
                         traits.descents,
                         traits.repeats,
                         traits.unusualValues ? countWhere(begin, end, isZero) : 0,
                         traits.unusualValues ? countWhere(begin, end, isNonFinite) : 0,
                         traits.areOnes};
    });

    const auto tally = [&](std::uint32_t BlockCounts::* kind, const auto& holds) {
        EntrySurvey::Tally result;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            result.count += blocks[block].*kind;
            const std::size_t wanted = std::min<std::size_t>(result.count, Finding::kMaxLines);
            for (std::size_t i = block * kSurveyBlock; result.first.size() < wanted; ++i) {
                if (holds(i)) {
                    result.first.push_back(i);
                }
            }
        }
        result.firstCell = result.count > 0 ? entries.coordinate(result.first[0]) : std::vector<Index>();
        return result;
    };
    return {tally(&BlockCounts::outside, isOutside),
            tally(&BlockCounts::descents, [&](std::size_t i) { return i > 0 && entries.compare(i, i - 1) < 0; }),
            tally(&BlockCounts::repeats, [&](std::size_t i) { return i > 0 && entries.compare(i, i - 1) == 0; }),
            tally(&BlockCounts::zeros, isZero),
            tally(&BlockCounts::nonFinite, isNonFinite),
            std::ranges::all_of(blocks, &BlockCounts::areOnes)};
}

} // namespace tenscope

#include "core/lab/bias/RepeatTests.h"

#include "core/base/Text.h"
#include "core/generate/RandomStream.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace tenscope {
namespace {

constexpr double kSlicedSeeds = 3;

/// Runs along a later mode make neighboring slices equal, so there only one slice that stands nearly everywhere counts.
double shareOfRepeats(const EntryBatch& entries, const Shape& shape, std::size_t mode)
{
    struct Slice {
        std::uint64_t hash, last;
        std::size_t entries, runs;
    };
    constexpr Index kMostSlices = 4096;
    std::vector<Slice> slices(std::min<std::uint64_t>(shape[mode], kMostSlices));
    for (std::size_t entry = 0; entry < entries.size; ++entry) {
        if (entries.indices[mode][entry] >= kMostSlices) {
            continue;
        }
        std::uint64_t rest = 2;
        for (std::size_t other = 0; other < entries.order; ++other) {
            rest = other == mode ? rest : (rest * kGoldenStep) + entries.indices[other][entry];
        }
        Slice& slice = slices[entries.indices[mode][entry]];
        slice = {slice.hash + scrambled(rest), rest, slice.entries + 1, slice.runs + (rest == slice.last + 1 ? 0 : 1)};
    }
    const auto cells = static_cast<double>(std::min(shape.cells() / shape[mode], 1e300L));
    // The rows of one block have one pattern, and count once.
    std::size_t blockLength = 0;
    std::size_t changes = 0;
    for (std::size_t index = 1; index < slices.size(); ++index) {
        if (slices[index].hash != slices[index - 1].hash) {
            blockLength = std::gcd(blockLength, index);
            ++changes;
        }
    }
    std::unordered_map<std::uint64_t, double> copies;
    double all = 0;
    double most = 0;
    for (std::size_t index = 0; index < slices.size(); index += changes >= 3 ? blockLength : 1) {
        if (const Slice& slice = slices[index]; isIntricate(slice.entries, slice.runs, cells)) {
            ++all;
            most = std::max(most, ++copies[slice.hash]);
        }
    }
    const bool isTelling = (mode == 0 && all >= 8) || (all >= 4 && most >= 0.9 * all);
    return isTelling ? 1 - (static_cast<double>(copies.size()) / all) : 0;
}

/// Whether the gaps between the used indices have many lengths, as those of a draw have, and those of a loop do not.
bool hasManyGaps(std::span<const Index> indices)
{
    const auto some = indices.first(std::min<std::size_t>(indices.size(), 8192));
    std::vector<Index> gaps(some.begin(), some.end());
    std::ranges::sort(gaps);
    std::adjacent_difference(gaps.begin(), gaps.end(), gaps.begin());
    return std::set(gaps.begin(), gaps.end()).size() >= 8;
}

bool isSymmetricPattern(const SparseTensor& matrix)
{
    std::array<std::uint64_t, 2> sums{};
    std::size_t offDiagonal = 0;
    for (std::size_t entry = 0; entry < matrix.nnz(); ++entry) {
        const auto [row, column] = std::pair(matrix.indices(0)[entry], matrix.indices(1)[entry]);
        sums = {sums[0] + scrambled((row * kGoldenStep) + column), sums[1] + scrambled((column * kGoldenStep) + row)};
        offDiagonal += row != column ? 1 : 0;
    }
    return offDiagonal >= 8 && sums[0] == sums[1];
}

} // namespace

bool isIntricate(std::size_t entries, std::size_t runs, double sliceCells)
{
    return runs >= 3 && static_cast<double>(runs) * std::log2(2 * sliceCells / static_cast<double>(entries)) >= 16;
}

void RepeatTests::add(const SeedRun& run, const Shape& shape)
{
    const bool isEarly = m_isSymmetric.count() < kSlicedSeeds;
    for (std::size_t mode = 0; mode < m_modes.size(); ++mode) {
        Mode& own = m_modes[mode];
        if (isEarly) {
            own.repeats.add(shareOfRepeats(run.tensor->entries(), shape, mode));
        }
        own.isScattered = own.checksums.empty() ? hasManyGaps(run.tensor->indices(mode)) : own.isScattered;
        if (const auto indices = run.tensor->indices(mode); own.checksums.size() < 2) {
            own.checksums.insert(std::transform_reduce(indices.begin(), indices.end(), std::uint64_t{0}, std::plus(),
                                                       [](Index index) { return scrambled(index + kGoldenStep); }));
        }
    }
    if (isEarly) {
        m_isSymmetric.add(shape.order() == 2 && isSymmetricPattern(*run.tensor) ? 1 : 0);
    }
}

void RepeatTests::judge(const Judging& judging) const
{
    for (std::size_t mode = 0; mode < m_modes.size(); ++mode) {
        if (const double share = m_modes[mode].repeats.mean(); share > 0.4) {
            judging.offer({"repeated-slices",
                           {mode},
                           fmt::format("Within each tensor, {} of the slices of {} repeat another one exactly.",
                                       formatShare(share, 2), judging.info.modeName(mode)),
                           "seeding inside the loop, or a random generator that is copied for each slice or thread.",
                           0,
                           1 / (1 - share),
                           mode});
        }
    }
    if (m_isSymmetric.mean() == 1) {
        judging.report.limits.emplace_back("The pattern is symmetric: (i, j) always comes with (j, i).");
    }
}

void RepeatTests::explainByFixedIndices(std::size_t mode, std::size_t first, const Judging& judging) const
{
    std::vector<BiasFinding>& findings = judging.report.findings;
    if (m_modes[mode].checksums.size() == 1 && m_modes[mode].isScattered && findings.size() > first) {
        findings.resize(first);
        judging.offer(
            {"seeds-overlap",
             {mode},
             fmt::format("Every seed has the same indices in {}, each as often.", judging.info.modeName(mode)),
             "a second random source that never gets the seed.",
             0,
             1,
             mode});
    }
}

} // namespace tenscope

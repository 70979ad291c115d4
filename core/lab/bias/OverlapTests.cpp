#include "core/lab/bias/OverlapTests.h"

#include "core/base/Text.h"
#include "core/generate/RandomStream.h"
#include "core/lab/bias/RepeatTests.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kComparedSeeds = 48;
constexpr double kKeptKeys = 4096;
constexpr std::size_t kMostKeys = 65'536;

double sharedKeys(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b)
{
    double shared = 0;
    for (auto one = a.begin(), other = b.begin(); one != a.end() && other != b.end();) {
        const auto [left, right] = std::pair(*one, *other);
        shared += left == right ? 1 : 0;
        one += left <= right ? 1 : 0;
        other += right <= left ? 1 : 0;
    }
    return shared;
}

double distinctShare(std::vector<std::uint64_t> keys)
{
    return 1 -
           (static_cast<double>(std::ranges::unique(keys).size()) / std::max(static_cast<double>(keys.size()), 1.0));
}

/// How many cells each pair of seeds shares.
struct PairOverlaps {
    struct Pair {
        std::size_t first;
        std::size_t second;
        double shared;
        /// How many pairs of entries they have.
        double product;
    };

    std::size_t seeds;
    std::vector<Pair> pairs = {};

    double sumOf(double Pair::* field) const
    {
        return std::transform_reduce(pairs.begin(), pairs.end(), 0.0, std::plus(), std::mem_fn(field));
    }

    /// The median of the chance that two entries share their cell.
    double usualChance() const
    {
        std::vector<double> chances;
        std::ranges::transform(pairs, std::back_inserter(chances),
                               [](const Pair& pair) { return pair.shared / std::max(pair.product, 1.0); });
        std::ranges::nth_element(chances, chances.begin() + (std::ssize(chances) / 2));
        return chances[chances.size() / 2];
    }

    double dispersion() const
    {
        const double chance = sumOf(&Pair::shared) / std::max(sumOf(&Pair::product), 1.0);
        double squares = 0;
        std::ranges::for_each(pairs,
                              [&](const Pair& pair) { squares += std::pow(pair.shared - (chance * pair.product), 2); });
        return std::max(squares / std::max(sumOf(&Pair::shared), 1.0), 1.0);
    }

    BiasPlot plot(double chance) const
    {
        BiasGrid grid{seeds, seeds, std::vector<double>(seeds * seeds, 1)};
        for (const Pair& pair : pairs) {
            grid.ratios[(pair.first * seeds) + pair.second] = grid.ratios[(pair.second * seeds) + pair.first] =
                (pair.shared + 2) / ((chance * pair.product) + 2);
        }
        return {.title = "Shared entries over those that chance gives",
                .grids = {grid},
                .rowLabel = "seed",
                .columnLabel = "other seed"};
    }
};

} // namespace

void OverlapTests::add(const SeedRun& run, const Shape& shape)
{
    const EntryBatch& entries = run.tensor->entries();
    if (m_keptShare == 0 && entries.size > 0) {
        m_keptShare = std::min(kKeptKeys / static_cast<double>(entries.size), 1.0);
    }
    const std::uint64_t bound = m_keptShare < 1 ? static_cast<std::uint64_t>(m_keptShare * 0x1p64) : UINT64_MAX;
    const auto keep = [](Keys& keys, std::uint64_t key, std::uint64_t most) {
        if (key <= most && keys.size() < kMostKeys) {
            keys.push_back(key);
        }
    };
    const auto sliceCells = static_cast<double>(std::min(shape.cells() / shape[0], 1e300L));
    Seed seed{run.seed};
    std::uint64_t checksum = 0;
    for (std::size_t begin = 0, end = 0; begin < entries.size; begin = end) {
        const std::uint64_t first = scrambled(entries.indices[0][begin] + kGoldenStep);
        std::uint64_t slice = 0;
        std::size_t runs = 0;
        for (std::uint64_t before = 0; end < entries.size && entries.indices[0][end] == entries.indices[0][begin];
             ++end) {
            std::uint64_t rest = 2;
            for (std::size_t mode = 1; mode < entries.order; ++mode) {
                rest = (rest * kGoldenStep) + entries.indices[mode][end];
            }
            runs += rest == std::exchange(before, rest) + 1 ? 0 : 1;
            const std::uint64_t cell = scrambled(first + rest);
            const std::uint64_t value = scrambled(std::bit_cast<std::uint64_t>(entries.values[end]) + kGoldenStep);
            slice += scrambled(rest);
            checksum += cell * (value | 1U);
            keep(seed.cells, cell, bound);
            keep(seed.values, value, bound);
        }
        if (isIntricate(end - begin, runs, sliceCells)) {
            keep(seed.slices, slice, UINT64_MAX);
        }
    }
    m_checksums.push_back(checksum);
    if (m_seeds.size() < kComparedSeeds) {
        for (Keys* keys : {&seed.cells, &seed.values, &seed.slices}) {
            std::ranges::sort(*keys);
        }
        m_seeds.push_back(std::move(seed));
    }
}

bool OverlapTests::areAllTheSame() const
{
    return std::ranges::count(m_checksums, m_checksums.front()) == std::ssize(m_checksums);
}

bool OverlapTests::judgeShifted(Judging& judging) const
{
    // Keys that hardly recur within a tensor come from too large a pool to recur in the next one by chance.
    for (const auto& [keys, what] :
         {std::pair{&Seed::slices, "the contents of their slices"}, {&Seed::values, "their values"}}) {
        Moments shares;
        for (std::size_t place = 1; place < m_seeds.size(); ++place) {
            const Keys& own = m_seeds[place].*keys;
            const bool isTelling = own.size() >= 16 && distinctShare(own) >= 0.95;
            shares.add(isTelling ? sharedKeys(own, m_seeds[place - 1].*keys) / static_cast<double>(own.size()) : 0);
        }
        if (shares.mean() > 0.4) {
            judging.redundancy = 1 + (shares.mean() * static_cast<double>(m_checksums.size() - 1));
            return judging.offer(
                {"seeds-overlap",
                 {},
                 fmt::format("Consecutive seeds share {} of {}.", formatShare(shares.mean(), 2), what),
                 "seeding each row or entry with seed + i, or a second random source that never gets the seed.",
                 0,
                 shares.mean()});
        }
    }
    return false;
}

void OverlapTests::judge(Judging& judging, double collisionChance, double clump)
{
    using Pair = PairOverlaps::Pair;

    PairOverlaps overlaps{m_seeds.size()};
    for (std::size_t second = 1; second < m_seeds.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const auto& [a, b] = std::tie(m_seeds[first].cells, m_seeds[second].cells);
            overlaps.pairs.push_back({first, second, sharedKeys(a, b), static_cast<double>(a.size() * b.size())});
        }
    }
    Keys all;
    std::ranges::for_each(m_seeds,
                          [&](const Seed& seed) { all.insert(all.end(), seed.cells.begin(), seed.cells.end()); });
    std::ranges::sort(all);
    const std::size_t mostSeeds = std::max<std::size_t>(m_seeds.size() * 9 / 10, 2);
    double fixedCells = 0;
    for (std::size_t place = 0; place + mostSeeds <= all.size(); ++place) {
        fixedCells += all[place] == all[place + mostSeeds - 1] && (place == 0 || all[place - 1] != all[place]) ? 1 : 0;
    }
    const auto pairs = static_cast<double>(overlaps.pairs.size());
    const double entries = static_cast<double>(all.size()) / static_cast<double>(m_seeds.size());
    const double chance = collisionChance / m_keptShare;
    const double shared = overlaps.sumOf(&Pair::shared) / pairs;
    const double expected = chance * overlaps.sumOf(&Pair::product) / pairs;

    const double usual = std::max(overlaps.usualChance(), chance);
    const Pair& closest = *std::ranges::max_element(overlaps.pairs, {}, [&](const Pair& pair) {
        return pair.shared > 1.3 * usual * pair.product ? countDeviance(pair.shared, usual * pair.product) : 0;
    });
    const double pOfClosest =
        closest.shared > 1.3 * usual * closest.product
            ? Noise{std::max(clump, 1.0)}.chanceOf(countDeviance(closest.shared - 1, usual * closest.product)) * pairs
            : 1;
    const double pOfAll =
        shared > 1.1 * expected
            ? Noise{std::max(overlaps.dispersion(), clump)}.chanceOf(countDeviance(shared * pairs, expected * pairs))
            : 1;
    BiasFinding finding{"seeds-overlap",
                        {},
                        fmt::format("Any two seeds share {} of their entries, where chance gives {}.",
                                    formatShare(shared / entries, 2), formatShare(expected / entries, 2)),
                        "a part of the entries that is drawn without the seed, or seeding each entry with seed + k.",
                        Judging::adjusted(pOfAll, 2),
                        shared / expected};
    if (Judging::adjusted(pOfClosest, 2) <= kFalseAlarms && closest.shared > 0.1 * entries) {
        finding = {
            "seeds-overlap",
            {},
            fmt::format("Some seeds share far more entries than others: seeds {} and {} share {}, where {} is usual.",
                        m_seeds[closest.first].number, m_seeds[closest.second].number,
                        formatShare(closest.shared / std::sqrt(closest.product), 2),
                        formatShare(usual * std::sqrt(closest.product), 2)),
            "a seed that loses bits, as in seed / 2 or seed % 8; or streams that are shifted copies, as with seed + k.",
            Judging::adjusted(pOfClosest, 2),
            closest.shared / (usual * closest.product)};
    } else if (finding.p > kFalseAlarms || fixedCells < 0.3 * (shared - expected)) {
        finding.cause =
            "a random source with few states or a short period, so that all seeds draw from one pool of cells.";
        m_pool = judgeShifted(judging) ? std::nullopt : std::optional(std::pair(finding, overlaps.plot(chance)));
        return;
    } else {
        m_pool = {finding, overlaps.plot(chance)};
    }
    judging.redundancy =
        1 + std::max((shared - expected) / entries * static_cast<double>(m_checksums.size() - 1), 0.01);
    if (!m_pool) {
        judging.offer(finding, overlaps.plot(chance));
    }
}

void OverlapTests::judgePool(const Judging& judging) const
{
    if (m_pool) {
        judging.offer(m_pool->first, m_pool->second);
    }
}

} // namespace tenscope

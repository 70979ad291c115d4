#include "core/lab/bias/IndexTally.h"

#include "core/base/Text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

constexpr std::uint64_t kPlottedBins = 512;
constexpr std::uint64_t kLongestCounted = std::uint64_t{1} << 21U;

double sumOfSquares(const std::vector<double>& numbers)
{
    return std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0);
}

} // namespace

void PooledCounts::add(std::uint64_t index, double count)
{
    if (filled.empty() || filled.back() != index) {
        filled.push_back(static_cast<Index>(index));
        m_before.push_back(m_before.back());
    }
    m_before.back() += count;
}

double PooledCounts::countIn(IndexRange range) const
{
    const auto before = [this](std::uint64_t index) {
        return m_before[std::ranges::lower_bound(filled, index, std::less<>()) - filled.begin()];
    };
    return before(range.end) - before(range.begin);
}

IndexTally::IndexTally(std::size_t mode, std::uint64_t size)
    : m_mode(mode), m_size(size), m_counts(size <= kLongestCounted ? size : 0), m_ofSeed(m_counts.size())
{
    while ((size - 1) >> m_shift >= kPlottedBins) {
        ++m_shift;
    }
    m_plotted.resize(((size - 1) >> m_shift) + 1);
    m_binned = {std::vector<double>(m_plotted.size()),
                std::vector<double>(std::min<std::size_t>(m_plotted.size(), 16))};
}

void IndexTally::add(const SeedRun& run)
{
    std::vector<double> bins(m_plotted.size());
    const auto take = [&](std::uint64_t index, double count) {
        bins[index >> m_shift] += count;
        m_squares[2] += count * count;
    };
    const auto takeCounted = [&](std::uint64_t index) {
        const double count = std::exchange(m_ofSeed[index], 0);
        m_counts[index] += count;
        take(index, count);
    };
    const std::span<const Index> indices = run.tensor->indices(m_mode);
    if (m_counts.empty()) {
        std::vector<Index> sampled = run.sampledIndices(m_mode);
        std::ranges::sort(sampled);
        for (auto first = sampled.begin(), last = first; first != sampled.end(); first = last) {
            last = std::find_if(first, sampled.end(), [&](Index index) { return index != *first; });
            take(*first, static_cast<double>(last - first));
        }
        m_sampled.insert(m_sampled.end(), sampled.begin(), sampled.end());
    } else {
        std::ranges::for_each(indices, [this](Index index) { ++m_ofSeed[index]; });
        for (std::size_t place = 0; place < std::min(indices.size(), m_size); ++place) {
            takeCounted(indices.size() < m_size ? indices[place] : place);
        }
    }
    const double entries = std::reduce(bins.begin(), bins.end());
    std::vector<double> wide(m_binned[1].size());
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const auto width = static_cast<double>(std::min((bin + 1) << m_shift, m_size) - (bin << m_shift));
        m_plotted[bin].add(bins[bin] / width * static_cast<double>(indices.size()) / std::max(entries, 1.0));
        m_binned[0][bin] += bins[bin];
        m_binned[1][bin * wide.size() / bins.size()] += bins[bin];
        wide[bin * wide.size() / bins.size()] += bins[bin];
    }
    m_squares[0] += sumOfSquares(bins);
    m_squares[1] += sumOfSquares(wide);
    ++m_seeds;
    m_entries += entries;
    m_squaredEntries += entries * entries;
}

BiasPlot IndexTally::plot(const std::string& modeName) const
{
    const std::uint64_t width = std::uint64_t{1} << m_shift;
    BiasCurve curve;
    for (const Moments& bin : m_plotted) {
        curve.mean.push_back(bin.mean());
        curve.deviation.push_back(bin.deviation());
    }
    return {.title = "Entries per index of " + modeName + (width > 1 ? ", in bins of " + formatCount(width) : ""),
            .curves = {curve},
            .indices = m_size,
            .binWidth = width};
}

IndexEvidence IndexTally::evidence(double density) const
{
    IndexEvidence found{.counts = PooledCounts(m_size), .pairs = ((m_entries * m_entries) - m_squaredEntries) / 2};
    std::vector<Index> sampled = m_sampled;
    std::ranges::sort(sampled);
    std::ranges::for_each(sampled, [&](Index index) { found.counts.add(index, 1); });
    for (std::size_t index = 0; index < m_counts.size(); ++index) {
        if (m_counts[index] > 0) {
            found.counts.add(index, m_counts[index]);
        }
    }
    std::array pooled{sumOfSquares(m_binned[0]), sumOfSquares(m_binned[1]), 0.0};
    for (std::size_t place = 0; place < found.counts.filled.size(); ++place) {
        pooled[2] += found.counts.countAt(place) * found.counts.countAt(place);
    }
    // Entries of one seed share a bin more often than those of two seeds do, if they come in clumps.
    const auto chanceAt = [&](std::size_t scale) {
        return (pooled[scale] - m_squares[scale]) / std::max(2 * found.pairs, 1.0);
    };
    const auto dispersionAt = [&](std::size_t scale) {
        const double measured = (m_squares[scale] - (chanceAt(scale) * m_squaredEntries)) /
                                std::max(m_entries * (1 - chanceAt(scale)), 1.0);
        return std::max({measured, m_counts.empty() ? 1 : 1 - density, 0.1});
    };
    const auto noiseOf = [this](double dispersion) {
        return Noise{dispersion, (m_seeds - 1) * (dispersion > 1.5 ? 4 : 32)};
    };
    found.ofIndex = noiseOf(dispersionAt(2));
    found.ofStretch = noiseOf(std::max({dispersionAt(0), dispersionAt(1), dispersionAt(2)}));
    found.collisionChance = chanceAt(2);
    return found;
}

} // namespace tenscope

#pragma once

#include "core/lab/bias/SeedRun.h"

namespace tenscope {

/// How often each index of a mode was filled, by all seeds together.
class PooledCounts {
public:
    explicit PooledCounts(std::uint64_t length) : size(length) {}

    /// Indices must come in order, and may repeat.
    void add(std::uint64_t index, double count);

    double total() const { return m_before.back(); }
    double countAt(std::size_t place) const { return m_before[place + 1] - m_before[place]; }
    double countIn(IndexRange range) const;

    std::uint64_t size;
    /// Those with entries, in order.
    std::vector<Index> filled;

private:
    std::vector<double> m_before{0};
};

/// What all seeds together show of one mode.
struct IndexEvidence {
    PooledCounts counts;
    /// Of the count of one index, and of a longer stretch.
    Noise ofIndex = {};
    Noise ofStretch = {};
    /// The chance that two entries of different seeds have the same index, and how many such pairs there are.
    double collisionChance = 0;
    double pairs = 0;
};

/// Counts the entries at each index of one mode. In a very long mode, it counts only those of each seed's sample.
class IndexTally {
public:
    IndexTally(std::size_t mode, std::uint64_t size);

    void add(const SeedRun& run);

    /// The entries per index.
    BiasPlot plot(const std::string& modeName) const;
    IndexEvidence evidence(double density) const;

private:
    std::size_t m_mode;
    std::uint64_t m_size;
    int m_shift = 0;
    double m_seeds = 0;
    double m_entries = 0;
    double m_squaredEntries = 0;

    /// Either a count for each index, or each index that was sampled.
    std::vector<double> m_counts;
    std::vector<Index> m_sampled;
    std::vector<std::uint32_t> m_ofSeed;
    std::vector<Moments> m_plotted;
    /// The counts in the plot's bins, and in 16 times as wide ones.
    std::array<std::vector<double>, 2> m_binned;
    /// The sums of the squares of each seed's counts: in those bins, and per index.
    std::array<double, 3> m_squares = {};
};

} // namespace tenscope

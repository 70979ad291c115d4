#pragma once

#include "core/lab/bias/SeedRun.h"

namespace tenscope {

/// Looks for what different seeds have in common.
class OverlapTests {
public:
    void add(const SeedRun& run, const Shape& shape);

    bool areAllTheSame() const;

    /// Judges overlaps that make the seeds dependent, and sets Judging::redundancy. `collisionChance` is that of two
    /// entries' cells if the modes are independent, and `clump` the dispersion of the counts.
    void judge(Judging& judging, double collisionChance, double clump);
    /// Seeds also overlap if they all favor the same cells, such as the diagonal. Call this if no pattern explains
    /// that.
    void judgePool(const Judging& judging) const;

private:
    /// Hashes, in order. Of many, all seeds keep those below the same bound.
    using Keys = std::vector<std::uint64_t>;

    struct Seed {
        std::uint64_t number;
        Keys cells = {};
        Keys values = {};
        /// Of the contents of those slices of the first mode that are too intricate to recur by chance.
        Keys slices = {};
    };

    bool judgeShifted(Judging& judging) const;

    /// The first few.
    std::vector<Seed> m_seeds;
    std::vector<std::uint64_t> m_checksums;
    /// The share of the hashes that are kept. The first tensor with entries sets it.
    double m_keptShare = 0;
    std::optional<std::pair<BiasFinding, BiasPlot>> m_pool;
};

} // namespace tenscope

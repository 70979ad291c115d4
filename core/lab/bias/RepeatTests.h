#pragma once

#include "core/lab/bias/SeedRun.h"

#include <set>

namespace tenscope {

/// Looks for what is copied where it should be drawn anew: slices within a tensor, mirror images, and one mode's
/// indices from seed to seed.
class RepeatTests {
public:
    explicit RepeatTests(std::size_t order = 0) : m_modes(order) {}

    void add(const SeedRun& run, const Shape& shape);
    void judge(const Judging& judging) const;
    /// If all seeds have the same scattered indices in a mode, that explains the findings about it, which begin at
    /// `first`.
    void explainByFixedIndices(std::size_t mode, std::size_t first, const Judging& judging) const;

private:
    struct Mode {
        /// The share of the slices that repeat another, in each of the first seeds.
        Moments repeats;
        std::set<std::uint64_t> checksums;
        bool isScattered = false;
    };

    std::vector<Mode> m_modes;
    Moments m_isSymmetric;
};

/// Whether a slice with so many entries, in so many unbroken runs, is too intricate to recur by chance.
bool isIntricate(std::size_t entries, std::size_t runs, double sliceCells);

} // namespace tenscope

#pragma once

#include "core/tensor/SparseTensor.h"

#include <map>

namespace tenscope {

/// How one tensor's entries spread over one of its modes, in a space that does not grow with the mode.
struct ModeCounts {
    static constexpr std::uint64_t kMostBins = 512;

    ModeCounts(const SparseTensor& tensor, std::size_t mode);

    /// Exact for the first two indices and the last two, and for all beyond.
    double countAt(std::uint64_t index) const;

    std::uint64_t size;
    /// Each bin is 2^shift indices.
    int shift = 0;
    std::vector<std::uint64_t> bins;
    std::map<std::uint64_t, std::uint64_t> edges;
};

/// One mode's entries per index, over many seeds.
struct ModeProfile {
    /// The runs may differ in size, as a script's may; the largest counts.
    explicit ModeProfile(std::span<const ModeCounts> runs);

    std::uint64_t size = 0;
    int shift = 0;
    /// Per bin, for one index of it.
    std::vector<double> mean;
    std::vector<double> deviation;
};

} // namespace tenscope

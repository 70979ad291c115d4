#pragma once

#include "core/analysis/Summary.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// How entries are shared out among the slices or the fibers that have any. All 0 if there are none.
struct Distribution {

    std::uint64_t groups = 0;
    std::uint64_t min = 0;
    std::uint64_t max = 0;
    double mean = 0;
    /// The population's standard deviation.
    double deviation = 0;
    /// deviation / mean, and max / mean - 1.
    double cv = 0;
    double imbalance = 0;
    /// Bar k counts the groups of 2^k up to 2^(k+1) - 1 entries.
    std::vector<std::uint64_t> histogram = {};
};

struct ModeStatistics {
    std::uint64_t emptySlices;
    Distribution slices;
    /// A mode's fibers fix every other index.
    Distribution fibers;
    /// The first slice with the most entries, and the first with none.
    Index fullest = 0;
    Index firstEmpty = 0;
};

struct SquareStatistics {
    /// Of the entries off the diagonal, the share whose mirror image is stored, and the share whose mirror image has
    /// the same value. Both are 1 if there are none.
    double patternSymmetry = 1;
    double valueSymmetry = 1;
    std::uint64_t lowerBandwidth = 0;
    std::uint64_t upperBandwidth = 0;
    /// The share of the diagonal that is stored.
    double diagonalFill = 0;
};

struct Statistics {
    static constexpr std::size_t kValueBars = 32;

    std::vector<ModeStatistics> modes;
    std::uint64_t distinctValues = 0;
    /// The finite real parts, in equal bars from the least to the greatest. One bar if they are the same; none if there
    /// are none.
    std::vector<std::uint64_t> valueHistogram;
    /// Set only for a square matrix.
    std::optional<SquareStatistics> square;
};

/// Over all the slices that two modes of equal length span. An entry's mirror image lies in its own slice.
SquareStatistics squareStatisticsOf(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode,
                                    const Context& context = {});

/// Every figure is exact, and none is sampled.
Statistics statisticsOf(const SparseTensor& tensor, const Summary& summary, const Context& context = {});

} // namespace tenscope

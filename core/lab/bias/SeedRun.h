#pragma once

#include "core/lab/bias/BiasReport.h"
#include "core/lab/bias/Significance.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// One seed's tensor, as the tests of a study get it.
struct SeedRun {
    /// At most `most` entries are drawn into the sample.
    SeedRun(TensorPtr made, std::uint64_t ownSeed, std::size_t most);

    TensorPtr tensor;
    std::uint64_t seed;
    /// The places of some of the entries, or of all, in random order.
    std::vector<std::size_t> sample;

    std::vector<Index> sampledIndices(std::size_t mode) const;
    std::vector<double> sampledValues() const;
};

/// What the tests of a study share while they judge.
struct Judging {
    BiasReport& report;
    const TensorInfo& info;
    /// Seeds that share entries are worth fewer independent ones: the variance of pooled counts is so many times as
    /// large.
    double redundancy = 1;

    /// The p-value for the whole study, of the best of so many tests within one family of tests.
    static double adjusted(double p, double tests);
    /// Adds the finding if its p-value, which must be adjusted, is low enough. Returns whether it was.
    bool offer(BiasFinding finding, std::optional<BiasPlot> plot = {}) const;
    bool hasFound(std::string_view kind) const;
};

/// "index 7", or "indices 7 to 12", as the user counts them.
std::string describeIndices(IndexRange range);

} // namespace tenscope

#pragma once

#include "core/lab/bias/IndexTally.h"

namespace tenscope {

/// A pattern that repeats along a mode.
struct Period {
    std::uint64_t length;
    /// Not yet adjusted for the other tests of a study.
    double p;
    /// Of the remainder that strays most.
    double ratio;
    /// What follows "In mode 2, " in a sentence.
    std::string description;
    BiasPlot plot;
};

/// The stride that all filled indices keep, or else the period in which some remainders are favored most clearly.
std::optional<Period> findPeriod(const PooledCounts& counts, Noise noise, const std::string& modeName);

} // namespace tenscope

#pragma once

#include "core/analysis/ValueBars.h"
#include "core/lab/bias/BiasReport.h"
#include "core/lab/bias/Significance.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Some numbers that describe a tensor in one respect, such as the profile of a mode.
struct Feature {
    /// One of kBiasKinds.
    std::string_view kind;
    std::vector<std::size_t> modes;
    /// To follow "the" in a sentence: "number of entries".
    std::string name;
    std::vector<double> numbers;
    /// If it has several numbers: which one is meant, such as "at index 7".
    std::function<std::string(std::size_t)> placeOf = {};
    /// Set if it is drawn. It lacks the curves; or has one grid, which lacks the ratios.
    std::optional<BiasPlot> plot = {};
    /// Smaller relative differences are none. Numbers in text files have few digits.
    double tolerance = 1e-5;
};

/// What two generators are compared by. For the same `common` and `bars`, all tensors give the same list, with other
/// numbers. Indices beyond the common shape count as its last ones.
std::vector<Feature> featuresOf(const SparseTensor& tensor, const TensorInfo& common, const ValueBars& bars,
                                const Context& context);

} // namespace tenscope

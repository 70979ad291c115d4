#pragma once

#include "core/analysis/Statistics.h"

namespace tenscope {

/// What a tensor would take in one storage format. docs/analysis.md has the formulas.
struct StorageCost {
    /// "CSF 3,1,2"
    std::string name;
    /// Exact below 2^64.
    long double bytes;
    /// The share of the stored values that only fill up blocks.
    double padding;
    /// TACO's declaration of the format.
    std::string taco;
    /// The side of its blocks, if it has any.
    std::uint64_t blockSide = 0;
};

/// "1,234", or "1.23e+40"
/// What the costs assume.
std::string describeWidths(const SparseTensor& tensor);

std::string describeBytes(const StorageCost& cost);
/// "12.5 %"; never 100 % unless all is padding.

/// The cost of each storage format, from the smallest to the largest.
std::vector<StorageCost> storageCosts(const SparseTensor& tensor, const Statistics& statistics,
                                      const Context& context = {});

} // namespace tenscope

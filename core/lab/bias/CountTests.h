#pragma once

#include "core/lab/bias/SeedRun.h"
#include "core/tensor/ReadReport.h"

namespace tenscope {

/// How many entries a generator was asked for.
struct ExpectedCount {
    double number;
    /// The number is a share of the cells.
    bool isDensity = false;

    /// From "nnz=500" or "density=0.01". Throws a UsageError.
    static ExpectedCount parse(std::string_view text);

    bool operator==(const ExpectedCount&) const = default;
};

/// Looks at how many entries each seed has.
class CountTests {
public:
    void add(const SparseTensor& tensor, const ReadReport& report);
    double meanEntries() const { return m_entries.mean(); }
    void judge(const std::optional<ExpectedCount>& expected, const Judging& judging) const;

private:
    BiasPlot plot() const;

    std::vector<double> m_counts;
    Moments m_entries;
    Moments m_duplicates;
};

} // namespace tenscope

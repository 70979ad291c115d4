#pragma once

#include "core/lab/bias/CountTests.h"
#include "core/lab/bias/DependenceTests.h"
#include "core/lab/bias/IndexTally.h"
#include "core/lab/bias/OverlapTests.h"
#include "core/lab/bias/RepeatTests.h"
#include "core/lab/bias/ValueTests.h"
#include "core/recipe/Loading.h"

namespace tenscope {

/// All tests of one generator's tensors. They see nothing but the tensors, so they work for any command too.
class Battery {
public:
    /// With `isShapeInferred`, the shape grows to hold the largest tensor, and the tensors are kept for that.
    Battery(std::size_t seeds, bool isShapeInferred, const Context& context);

    void add(const LoadedTensor& loaded, std::uint64_t seed);
    bool hasEntries() const { return m_counts.meanEntries() > 0; }

    /// Only the profile of each mode.
    BiasReport partialReport() const;
    BiasReport judge(const std::optional<ExpectedCount>& expected);

private:
    void start(const TensorInfo& info);
    void test(const SeedRun& run);

    std::size_t m_sampleSize;
    bool m_isShapeInferred;
    const Context& m_context;
    std::size_t m_seeds = 0;
    std::vector<SeedRun> m_kept;
    double m_keptBytes = 0;
    TensorInfo m_info;
    CountTests m_counts;
    std::vector<IndexTally> m_indices;
    DependenceTests m_dependence{Shape()};
    OverlapTests m_overlaps;
    RepeatTests m_repeats;
    ValueTests m_values;
};

} // namespace tenscope

#pragma once

#include "core/lab/bias/SeedRun.h"

namespace tenscope {

/// Looks at the values by themselves.
class ValueTests {
public:
    void add(const SeedRun& run);
    void judge(const Judging& judging) const;

private:
    /// A part of each seed's sample.
    std::vector<double> m_values;
    double m_entries = 0;
    double m_nonFinite = 0;
    /// Whether any tensor has two different values.
    bool m_vary = false;
};

} // namespace tenscope

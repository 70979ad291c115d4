#pragma once

#include "core/analysis/Difference.h"

namespace tenscope {

/// Tells differences that are only rounding from real ones.
class RoundingRule {
public:
    /// Allows for single precision after a long sum, or for the last bit where either tensor holds 16-bit floats. A sum
    /// that should cancel leaves a rest in proportion to the usual values of B, the reference.
    RoundingRule(const SparseTensor& a, const SparseTensor& b);

    bool holds(std::complex<double> a, std::complex<double> b) const;
    double relative() const { return m_relative; }

private:
    double m_relative = 1e-5;
    double m_absolute = 0;
};

/// What sort of differences two tensors of one order have.
struct Diagnosis {
    std::uint64_t rounding = 0;
    std::uint64_t real = 0;
    /// Under this, none of those that are rounding would differ.
    Tolerance clearing = {};
    /// Where the real ones gather, such as "all 36 lie in the last 3 columns"; empty if nowhere.
    std::string place = {};
    /// The Frobenius norm of the differences over that of B's entries, as a fit or a pruning is judged. 0 where B has
    /// none.
    double relativeError = 0;

    /// Empty if there is nothing to add to the counts.
    std::string text() const;
};

Diagnosis diagnose(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance,
                   const Context& context = {});

} // namespace tenscope

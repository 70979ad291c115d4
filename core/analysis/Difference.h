#pragma once

#include "core/base/Context.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

struct Tolerance {
    double atol = 0;
    double rtol = 0;
    /// A cell that only one tensor stores differs, even if its value is what the other's absent cells are worth.
    bool strict = false;

    /// Whether a cell's two values count as equal. An absent value is given as the fill value.
    bool accepts(std::complex<double> a, std::complex<double> b, bool storedInBoth) const
    {
        return (storedInBoth || !strict) && (a == b || isClose(a, b, atol, rtol));
    }
    /// Parses atol or rtol: a number from 0 up.
    static double parse(std::string_view text);
    bool operator==(const Tolerance&) const = default;
};

/// How two tensors differ. The four counts share out the cells that either stores.
struct Difference {
    struct Item {
        std::vector<Index> cell;
        /// A value is unset where that tensor does not store the cell.
        std::optional<std::complex<double>> a;
        std::optional<std::complex<double>> b;
    };

    std::uint64_t onlyA = 0;
    std::uint64_t onlyB = 0;
    std::uint64_t changed = 0;
    std::uint64_t equal = 0;
    /// Over all those cells. Infinite where one value is not finite and the other is not the same.
    double maxAbsError = 0;
    bool shapesDiffer = false;
    /// Different fill values count only if some cell is absent from both tensors.
    bool fillsDiffer = false;
    /// The first differences, in row-major order.
    std::vector<Item> first = {};

    bool any() const { return onlyA + onlyB + changed > 0 || shapesDiffer || fillsDiffer; }
};

/// Lists the first `listed` differences. A tensor of lower order counts as having further modes of size 1.
Difference differenceOf(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance, std::size_t listed,
                        const Context& context = {});

/// If `b` is `a` with its modes in another order, or with all its entries moved alike, says so.
std::optional<std::string> explainDifference(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance,
                                             const Context& context = {});

} // namespace tenscope

#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// The same shape, fill value and stored entries. NaN equals NaN; names, labels and the kind do not count.
bool operator==(const SparseTensor& a, const SparseTensor& b);

/// The same shape, and |a - b| <= atol + rtol |b| in every cell, whether it is stored or not. NaN equals NaN.
bool almostEqual(const SparseTensor& a, const SparseTensor& b, double atol = 1e-8, double rtol = 1e-5);

inline constexpr std::size_t kNoEntry = ~std::size_t{0};

/// Calls `visit(inA, inB)` for each coordinate that either has, in order, with its places or kNoEntry.
template <class Visit>
void forEachInEither(const EntryBatch& a, const EntryBatch& b, const Visit& visit)
{
    for (std::size_t i = 0, j = 0; i < a.size || j < b.size;) {
        int side = i == a.size ? 1 : (j == b.size ? -1 : 0);
        for (std::size_t mode = 0; side == 0 && mode < a.order; ++mode) {
            side = int{a.indices[mode][i] > b.indices[mode][j]} - int{a.indices[mode][i] < b.indices[mode][j]};
        }
        visit(side <= 0 ? i : kNoEntry, side >= 0 ? j : kNoEntry);
        i += side <= 0 ? 1 : 0;
        j += side >= 0 ? 1 : 0;
    }
}

struct UniqueValues {
    /// Rising, by real and then imaginary part, with NaN last. The two zeros are one value.
    std::vector<std::complex<double>> values;
    /// For each entry, its value's place among those.
    std::vector<std::size_t> places;
};

UniqueValues unique(const SparseTensor& tensor, const Context& context = {});

} // namespace tenscope

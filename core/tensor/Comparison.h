#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// In these three, NaN equals NaN, and an infinity only itself. Else the error of such a value is infinite.
inline bool isSameValue(std::complex<double> a, std::complex<double> b)
{
    const auto same = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    return same(a.real(), b.real()) && same(a.imag(), b.imag());
}

inline double errorBetween(std::complex<double> a, std::complex<double> b)
{
    const double error =
        isSameValue(a, b) ? 0 : (a.imag() == b.imag() ? std::abs(a.real() - b.real()) : std::abs(a - b));
    return std::isnan(error) ? INFINITY : error;
}

/// |a - b| <= atol + rtol |b|
inline bool isClose(std::complex<double> a, std::complex<double> b, double atol, double rtol)
{
    const double error = errorBetween(a, b);
    return error == 0 || (std::isfinite(error) && error <= atol + (rtol * std::abs(b)));
}

/// The same shape, fill value and stored entries. NaN equals NaN; names, labels and the kind do not count.
bool operator==(const SparseTensor& a, const SparseTensor& b);

/// The same shape, and close values in every cell, whether it is stored or not.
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

#include "core/tensor/Comparison.h"

#include "core/base/ParallelSort.h"

#include <numeric>

namespace tenscope {
namespace {

using Complex = std::complex<double>;

Complex valueOrFill(const SparseTensor& tensor, std::size_t place)
{
    return place == kNoEntry ? tensor.info().fill : valueOf(tensor.entries(), place);
}

/// A total order, in which all NaNs are one value, after the others.
auto rankOf(Complex value)
{
    const auto part = [](double x) { return std::pair(std::isnan(x), std::isnan(x) ? 0 : x); };
    return std::pair(part(value.real()), part(value.imag()));
}

} // namespace

bool operator==(const SparseTensor& a, const SparseTensor& b)
{
    bool same = a.shape() == b.shape() && a.nnz() == b.nnz() && isSameValue(a.info().fill, b.info().fill);
    for (std::size_t mode = 0; same && mode < a.order(); ++mode) {
        same = std::ranges::equal(a.indices(mode), b.indices(mode));
    }
    for (std::size_t i = 0; same && i < a.nnz(); ++i) {
        same = isSameValue(valueOrFill(a, i), valueOrFill(b, i));
    }
    return same;
}

bool almostEqual(const SparseTensor& a, const SparseTensor& b, double atol, double rtol)
{
    if (a.shape() != b.shape()) {
        return false;
    }
    bool close = true;
    std::uint64_t stored = 0;
    const auto compare = [&](std::size_t inA, std::size_t inB) {
        close = close && isClose(valueOrFill(a, inA), valueOrFill(b, inB), atol, rtol);
        ++stored;
    };
    forEachInEither(a.entries(), b.entries(), compare);
    if (stored < a.shape().cells()) {
        compare(kNoEntry, kNoEntry);
    }
    return close;
}

UniqueValues unique(const SparseTensor& tensor, const Context& context)
{
    context.memory.require(32.0 * static_cast<double>(tensor.nnz()), "finding the distinct values");
    std::vector<std::size_t> sorted(tensor.nnz());
    std::iota(sorted.begin(), sorted.end(), 0);
    const auto rankAt = [&](std::size_t place) { return rankOf(valueOf(tensor.entries(), place)); };
    parallelSort(sorted,
                 [&](std::size_t a, std::size_t b) { return std::pair(rankAt(a), a) < std::pair(rankAt(b), b); });
    UniqueValues result{{}, std::vector<std::size_t>(tensor.nnz())};
    for (const std::size_t place : sorted) {
        if (result.values.empty() || rankOf(result.values.back()) != rankAt(place)) {
            result.values.push_back(valueOf(tensor.entries(), place));
        }
        result.places[place] = result.values.size() - 1;
    }
    return result;
}

} // namespace tenscope

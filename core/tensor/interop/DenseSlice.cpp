#include "core/tensor/interop/DenseSlice.h"

#include "core/tensor/Numbering.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

void requireSlice(const Shape& shape, std::size_t rowMode, std::size_t columnMode, const Selection& selection)
{
    if (rowMode == columnMode || std::max(rowMode, columnMode) >= std::max<std::size_t>(shape.order(), 2) ||
        selection.size() != shape.order()) {
        throw UsageError("a slice needs two different modes of the tensor, and a range for each mode");
    }
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        requireRange(shape, mode, selection[mode]);
        if (mode != rowMode && mode != columnMode && selection[mode].size() != 1) {
            throw UsageError(fmt::format("a slice needs a single index in {}", modeLabel(mode)));
        }
    }
}

} // namespace

template <class Scalar>
Eigen::MatrixX<Scalar> denseSlice(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode,
                                  const Selection& selection, const Context& context)
{
    requireSlice(tensor.shape(), rowMode, columnMode, selection);
    const auto sizeOf = [&](std::size_t mode) { return mode < tensor.order() ? selection[mode].size() : 1; };
    const std::uint64_t rows = sizeOf(rowMode);
    const std::uint64_t columns = sizeOf(columnMode);
    context.memory.require(static_cast<double>(rows) * static_cast<double>(columns) * sizeof(Scalar),
                           fmt::format("a dense slice of {}x{}", rows, columns));

    Eigen::MatrixX<Scalar> slice = Eigen::MatrixX<Scalar>::Constant(
        static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(columns), tensor.info().fill);
    const EntryBatch entries = tensor.candidates(selection);
    const SelectionFilter filter(selection, tensor.shape());
    for (std::size_t i = 0; i < entries.size; ++i) {
        if (!filter.passes(entries, i)) {
            continue;
        }
        const auto offset = [&](std::size_t mode) {
            return static_cast<Eigen::Index>(mode < tensor.order() ? entries.indices[mode][i] - selection[mode].begin
                                                                   : 0);
        };
        Scalar& cell = slice(offset(rowMode), offset(columnMode));
        cell = entries.values[i];
        if constexpr (Eigen::NumTraits<Scalar>::IsComplex) {
            cell.imag(entries.imaginary != nullptr ? entries.imaginary[i] : 0);
        }
    }
    return slice;
}

template Eigen::MatrixXd denseSlice(const SparseTensor&, std::size_t, std::size_t, const Selection&, const Context&);
template Eigen::MatrixXcd denseSlice(const SparseTensor&, std::size_t, std::size_t, const Selection&, const Context&);

} // namespace tenscope

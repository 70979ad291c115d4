#pragma once

#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/Selection.h"
#include "core/tensor/build/TensorMaker.h"

#include <memory>

namespace tenscope {

/// A strided array of any type. Copies, and the views that select(), narrow() and transpose() return, share its cells.
template <class T>
class DenseTensor {
public:
    /// Throws a LimitError if the cells do not fit the budget.
    explicit DenseTensor(const Shape& shape, const T& initial = T(), const Context& context = {})
        : m_shape(shape), m_strides(shape.order())
    {
        context.memory.require(static_cast<double>(std::min(shape.cells(), 1e300L)) * sizeof(Slot),
                               "a dense tensor of " + shape.toString());
        std::size_t count = 1;
        for (std::size_t mode = shape.order(); mode-- > 0;) {
            m_strides[mode] = count;
            count *= shape[mode];
        }
        m_cells = std::make_shared<std::vector<Slot>>(count, Slot{initial});
    }

    const Shape& shape() const { return m_shape; }

    /// How many cells apart the neighbors along each mode lie.
    const std::vector<std::size_t>& strides() const { return m_strides; }

    /// Throws a UsageError for a coordinate outside the shape.
    T& at(std::span<const Index> coordinate) const
    {
        if (coordinate.size() != m_shape.order()) {
            throw UsageError("a coordinate needs one index per mode");
        }
        std::size_t place = m_offset;
        for (std::size_t mode = 0; mode < coordinate.size(); ++mode) {
            requireRange(m_shape, mode, IndexRange::only(coordinate[mode]));
            place += coordinate[mode] * m_strides[mode];
        }
        return (*m_cells)[place].value;
    }

    T& at(std::initializer_list<Index> coordinate) const
    {
        return at(std::span(coordinate.begin(), coordinate.size()));
    }

    DenseTensor narrow(std::size_t mode, IndexRange range) const
    {
        requireRange(m_shape, mode, range);
        std::vector<std::uint64_t> sizes = m_shape.sizes();
        sizes[mode] = std::min(range.end, sizes[mode]) - range.begin;
        DenseTensor view = *this;
        view.m_shape = Shape(sizes);
        view.m_offset += range.begin * m_strides[mode];
        return view;
    }

    /// Without that mode. What remains of a vector has the shape 1.
    DenseTensor select(std::size_t mode, Index index) const
    {
        DenseTensor view = narrow(mode, IndexRange::only(index));
        if (std::vector<std::uint64_t> sizes = m_shape.sizes(); sizes.size() > 1) {
            sizes.erase(sizes.begin() + static_cast<std::ptrdiff_t>(mode));
            view.m_strides.erase(view.m_strides.begin() + static_cast<std::ptrdiff_t>(mode));
            view.m_shape = Shape(sizes);
        }
        return view;
    }

    DenseTensor transpose(std::size_t first, std::size_t second) const
    {
        requireMode(m_shape, std::max(first, second));
        std::vector<std::uint64_t> sizes = m_shape.sizes();
        std::swap(sizes[first], sizes[second]);
        DenseTensor view = *this;
        view.m_shape = Shape(sizes);
        std::swap(view.m_strides[first], view.m_strides[second]);
        return view;
    }

    /// Calls `visit(coordinate, value)` for each cell, in row-major order.
    template <class Visit>
    void forEachCell(const Visit& visit) const
    {
        const Selection all = selectAll(m_shape);
        Cell cell{};
        do {
            const std::span<const Index> coordinate(cell.data(), all.size());
            visit(coordinate, at(coordinate));
        } while (advanceInBox(cell, all));
    }

private:
    /// A vector of these gives references even where T is bool.
    struct Slot {
        T value;
    };

    Shape m_shape;
    std::vector<std::size_t> m_strides;
    std::size_t m_offset = 0;
    std::shared_ptr<std::vector<Slot>> m_cells;
};

/// `values[i]` at `coordinates[i]`, and `absent` elsewhere. Of several values for one cell, the last stays.
template <class T>
DenseTensor<T> toDense(const Shape& shape, const std::vector<std::vector<Index>>& coordinates,
                       const std::vector<T>& values, const std::type_identity_t<T>& absent, const Context& context = {})
{
    if (coordinates.size() != values.size()) {
        throw UsageError("there must be one coordinate for each value");
    }
    DenseTensor<T> dense(shape, absent, context);
    for (std::size_t i = 0; i < values.size(); ++i) {
        dense.at(coordinates[i]) = values[i];
    }
    return dense;
}

/// With the fill value in the absent cells. T is double, which takes real parts, or std::complex<double>.
template <class T = double>
DenseTensor<T> toDense(const SparseTensor& tensor, const Context& context = {})
{
    DenseTensor<T> dense(tensor.shape(), tensor.info().fill, context);
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, [[maybe_unused]] double imaginary) {
        T& slot = dense.at(std::span(cell).first(tensor.order()));
        slot = value;
        if constexpr (std::is_class_v<T>) {
            slot.imag(imaginary);
        }
    });
    return dense;
}

/// Cells that equal `fill` become absent. T is a number, or a std::complex.
template <class T>
TensorPtr toSparse(const DenseTensor<T>& dense, double fill = 0, const Context& context = {})
{
    using enum ValueKind;
    const ValueKind whole = std::is_same_v<T, bool> ? Boolean : Integer;
    TensorMaker maker({dense.shape(), std::is_class_v<T> ? Complex : (std::is_integral_v<T> ? whole : Real), fill}, 0,
                      context);
    dense.forEachCell([&](std::span<const Index> coordinate, const T& number) {
        const auto real = static_cast<double>(std::real(number));
        const auto imaginary = static_cast<double>(std::imag(number));
        if (!isSameValue({real, imaginary}, fill)) {
            Cell cell{};
            std::ranges::copy(coordinate, cell.begin());
            maker.add(cell, real, imaginary);
        }
    });
    return maker.finish();
}

} // namespace tenscope

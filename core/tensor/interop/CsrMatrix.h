#pragma once

#include "core/tensor/interop/DenseTensor.h"

#include <Eigen/SparseCore>

namespace tenscope {

/// A matrix in compressed rows, which can be changed. However it was built, it keeps three arrays with each row's
/// columns rising, so matrices that hold the same entries are equal.
class CsrMatrix {
public:
    class View;

    /// From `rows + 1` pointers, or from separate ones to each row's begin and end, which may leave gaps and come in
    /// any order. Throws a UsageError if the arrays do not fit together, or if a row has a column twice.
    CsrMatrix(const Shape& shape, std::span<const std::size_t> pointers, std::span<const Index> columns,
              std::span<const double> values);
    CsrMatrix(const Shape& shape, std::span<const std::size_t> begins, std::span<const std::size_t> ends,
              std::span<const Index> columns, std::span<const double> values);

    /// Of a real tensor of order 2 whose fill value is 0.
    explicit CsrMatrix(const SparseTensor& matrix, const Context& context = {});
    explicit CsrMatrix(const Eigen::SparseMatrix<double, Eigen::RowMajor>& matrix);

    const Shape& shape() const { return m_shape; }
    std::size_t nnz() const { return m_values.size(); }
    std::span<const std::size_t> pointers() const { return m_pointers; }
    std::span<const Index> columns() const { return m_columns; }
    std::span<const double> values() const { return m_values; }

    /// 0 where the cell is absent. Both throw a UsageError outside the shape.
    double get(Index row, Index column) const;

    /// Replaces an entry, or inserts one, which moves all that follow it.
    void put(Index row, Index column, double value);

    View view(IndexRange rows, IndexRange columns) const&;
    View view(IndexRange rows, IndexRange columns) const&& = delete;

    DenseTensor<double> toDense(const Context& context = {}) const;
    TensorPtr toSparse(const Context& context = {}) const;
    Eigen::SparseMatrix<double, Eigen::RowMajor> toEigen() const;

    bool operator==(const CsrMatrix&) const = default;

private:
    /// The place of a row's first entry at or after a column.
    std::size_t lowerBound(std::size_t row, std::uint64_t column) const;

    Shape m_shape;
    std::vector<std::size_t> m_pointers;
    std::vector<Index> m_columns;
    std::vector<double> m_values;
};

/// A part of a matrix, for reading. It has no values of its own, so it sees each put(), and must not outlive the
/// matrix.
class CsrMatrix::View {
public:
    Shape shape() const { return {m_rows.size(), m_columns.size()}; }
    std::size_t nnz() const;
    double get(Index row, Index column) const;

    /// A row's stored values, in the matrix's own memory until its next put().
    std::span<const double> valuesOfRow(Index row) const;

    DenseTensor<double> toDense(const Context& context = {}) const;

private:
    friend class CsrMatrix;
    View(const CsrMatrix& matrix, IndexRange rows, IndexRange columns);

    const CsrMatrix* m_matrix;
    IndexRange m_rows;
    IndexRange m_columns;
};

} // namespace tenscope

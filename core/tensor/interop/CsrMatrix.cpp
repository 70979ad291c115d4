#include "core/tensor/interop/CsrMatrix.h"

#include <numeric>

namespace tenscope {
namespace {

void requireCell(const Shape& shape, Index row, Index column)
{
    requireRange(shape, 0, IndexRange::only(row));
    requireRange(shape, 1, IndexRange::only(column));
}

} // namespace

CsrMatrix::CsrMatrix(const Shape& shape, std::span<const std::size_t> pointers, std::span<const Index> columns,
                     std::span<const double> values)
    : CsrMatrix(shape, pointers.first(pointers.empty() ? 0 : pointers.size() - 1),
                pointers.subspan(pointers.empty() ? 0 : 1), columns, values)
{
}

CsrMatrix::CsrMatrix(const Shape& shape, std::span<const std::size_t> begins, std::span<const std::size_t> ends,
                     std::span<const Index> columns, std::span<const double> values)
    : m_shape(shape), m_pointers{0}
{
    if (shape.order() != 2 || begins.size() != shape[0] || ends.size() != shape[0] || columns.size() != values.size()) {
        throw UsageError("a CSR matrix needs two sizes, a begin and an end for each row, and a column for each value");
    }
    std::vector<std::size_t> places;
    for (std::size_t row = 0; row < shape[0]; ++row) {
        if (begins[row] > ends[row] || ends[row] > values.size()) {
            throw UsageError("a row's pointers must rise, and stay within the values");
        }
        places.resize(ends[row] - begins[row]);
        std::iota(places.begin(), places.end(), begins[row]);
        std::ranges::sort(places, {}, [&](std::size_t place) { return columns[place]; });
        for (const std::size_t place : places) {
            requireRange(shape, 1, IndexRange::only(columns[place]));
            if (nnz() > m_pointers.back() && m_columns.back() == columns[place]) {
                throw UsageError("a row has a column twice");
            }
            m_columns.push_back(columns[place]);
            m_values.push_back(values[place]);
        }
        m_pointers.push_back(nnz());
    }
}

CsrMatrix::CsrMatrix(const SparseTensor& matrix, const Context& context) : m_shape(matrix.shape())
{
    if (matrix.order() != 2 || matrix.info().kind == ValueKind::Complex || matrix.info().fill != 0) {
        throw UsageError("a CSR matrix needs a real tensor of order 2 whose fill value is 0");
    }
    context.memory.require((8.0 * static_cast<double>(m_shape[0])) + (12.0 * static_cast<double>(matrix.nnz())),
                           "the CSR arrays");
    m_columns.assign(matrix.indices(1).begin(), matrix.indices(1).end());
    m_values.assign(matrix.values().begin(), matrix.values().end());
    m_pointers.resize(m_shape[0] + 1);
    for (const std::size_t row : matrix.indices(0)) {
        ++m_pointers[row + 1];
    }
    std::partial_sum(m_pointers.begin(), m_pointers.end(), m_pointers.begin());
}

CsrMatrix::CsrMatrix(const Eigen::SparseMatrix<double, Eigen::RowMajor>& matrix)
    : m_shape{static_cast<std::uint64_t>(matrix.rows()), static_cast<std::uint64_t>(matrix.cols())}, m_pointers{0}
{
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
        for (Eigen::SparseMatrix<double, Eigen::RowMajor>::InnerIterator entry(matrix, row); entry; ++entry) {
            m_columns.push_back(static_cast<Index>(entry.col()));
            m_values.push_back(entry.value());
        }
        m_pointers.push_back(nnz());
    }
}

std::size_t CsrMatrix::lowerBound(std::size_t row, std::uint64_t column) const
{
    const Index* first = m_columns.data();
    return std::lower_bound(first + m_pointers[row], first + m_pointers[row + 1], column) - first;
}

double CsrMatrix::get(Index row, Index column) const
{
    requireCell(m_shape, row, column);
    const std::size_t place = lowerBound(row, column);
    return place < m_pointers[std::size_t{row} + 1] && m_columns[place] == column ? m_values[place] : 0;
}

void CsrMatrix::put(Index row, Index column, double value)
{
    requireCell(m_shape, row, column);
    const std::size_t place = lowerBound(row, column);
    if (place == m_pointers[std::size_t{row} + 1] || m_columns[place] != column) {
        m_columns.insert(m_columns.begin() + static_cast<std::ptrdiff_t>(place), column);
        m_values.insert(m_values.begin() + static_cast<std::ptrdiff_t>(place), value);
        std::for_each(m_pointers.begin() + row + 1, m_pointers.end(), [](std::size_t& pointer) { ++pointer; });
    }
    m_values[place] = value;
}

CsrMatrix::View CsrMatrix::view(IndexRange rows, IndexRange columns) const&
{
    requireRange(m_shape, 0, rows);
    requireRange(m_shape, 1, columns);
    return {*this, {rows.begin, std::min(rows.end, m_shape[0])}, {columns.begin, std::min(columns.end, m_shape[1])}};
}

DenseTensor<double> CsrMatrix::toDense(const Context& context) const
{
    return view({0, kOpenEnd}, {0, kOpenEnd}).toDense(context);
}

TensorPtr CsrMatrix::toSparse(const Context& context) const
{
    TensorMaker maker({m_shape}, nnz(), context);
    for (std::size_t row = 0; row < m_shape[0]; ++row) {
        for (std::size_t place = m_pointers[row]; place < m_pointers[row + 1]; ++place) {
            maker.add({static_cast<Index>(row), m_columns[place]}, m_values[place]);
        }
    }
    return maker.finish();
}

Eigen::SparseMatrix<double, Eigen::RowMajor> CsrMatrix::toEigen() const
{
    if (std::max({m_shape[0], m_shape[1], std::uint64_t{nnz()}}) > INT32_MAX) {
        throw LimitError("Eigen counts rows, columns and entries in 31 bits");
    }
    Eigen::SparseMatrix<double, Eigen::RowMajor> matrix(static_cast<Eigen::Index>(m_shape[0]),
                                                        static_cast<Eigen::Index>(m_shape[1]));
    matrix.resizeNonZeros(static_cast<Eigen::Index>(nnz()));
    const auto narrowed = [](auto number) { return static_cast<int>(number); };
    std::ranges::transform(m_pointers, matrix.outerIndexPtr(), narrowed);
    std::ranges::transform(m_columns, matrix.innerIndexPtr(), narrowed);
    std::ranges::copy(m_values, matrix.valuePtr());
    return matrix;
}

CsrMatrix::View::View(const CsrMatrix& matrix, IndexRange rows, IndexRange columns)
    : m_matrix(&matrix), m_rows(rows), m_columns(columns)
{
}

std::size_t CsrMatrix::View::nnz() const
{
    std::size_t count = 0;
    for (std::uint64_t row = 0; row < m_rows.size(); ++row) {
        count += valuesOfRow(static_cast<Index>(row)).size();
    }
    return count;
}

double CsrMatrix::View::get(Index row, Index column) const
{
    requireCell(shape(), row, column);
    return m_matrix->get(static_cast<Index>(m_rows.begin + row), static_cast<Index>(m_columns.begin + column));
}

std::span<const double> CsrMatrix::View::valuesOfRow(Index row) const
{
    requireCell(shape(), row, 0);
    const std::size_t begin = m_matrix->lowerBound(m_rows.begin + row, m_columns.begin);
    return m_matrix->values().subspan(begin, m_matrix->lowerBound(m_rows.begin + row, m_columns.end) - begin);
}

DenseTensor<double> CsrMatrix::View::toDense(const Context& context) const
{
    const DenseTensor<double> dense(shape(), 0, context);
    for (std::uint64_t row = m_rows.begin; row < m_rows.end; ++row) {
        const std::size_t end = m_matrix->lowerBound(row, m_columns.end);
        for (std::size_t place = m_matrix->lowerBound(row, m_columns.begin); place < end; ++place) {
            dense.at({static_cast<Index>(row - m_rows.begin),
                      static_cast<Index>(m_matrix->m_columns[place] - m_columns.begin)}) = m_matrix->m_values[place];
        }
    }
    return dense;
}

} // namespace tenscope

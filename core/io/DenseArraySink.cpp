#include "core/io/DenseArraySink.h"

namespace tenscope {

void DenseArraySink::begin(const EntryLayout& layout)
{
    m_layout = layout;
    m_cell.assign(m_shape.order(), 0);
    m_cell[0] = layout.symmetry == Symmetry::SkewSymmetric ? 1 : 0;
    m_target.begin(layout);
}

long double DenseArraySink::valueCount() const
{
    if (m_layout.symmetry == Symmetry::General) {
        return m_shape.cells();
    }
    const long double side = m_shape[0];
    return side * (side + (m_layout.symmetry == Symmetry::SkewSymmetric ? -1 : 1)) / 2;
}

EntrySpace DenseArraySink::lend(std::size_t capacity)
{
    const std::scoped_lock lock(m_mutex);
    Loan& loan = m_loans.emplace_back();
    loan.space = loan.buffer.reset(0, m_layout.complex, capacity);
    return loan.space;
}

void DenseArraySink::accept(std::size_t count)
{
    const std::scoped_lock lock(m_mutex);
    const EntrySpace values = m_loans.front().space;
    const EntrySpace entries = m_target.lend(count);
    std::size_t size = 0;
    for (std::size_t i = 0; i < count; ++i, advance()) {
        if (values.isZero(i)) {
            continue;
        }
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            entries.indices[mode][size] = static_cast<Index>(m_cell[mode]);
        }
        entries.values[size] = values.values[i];
        if (m_layout.complex) {
            entries.imaginary[size] = values.imaginary[i];
        }
        ++size;
    }
    m_target.accept(size);
    m_loans.pop_front();
}

void DenseArraySink::advance()
{
    for (std::size_t mode = 0; ++m_cell[mode] >= m_shape[mode] && mode + 1 < m_cell.size(); ++mode) {
        m_cell[mode] = 0;
    }
    if (m_layout.symmetry != Symmetry::General && m_cell[0] == 0) {
        m_cell[0] = m_cell[1] + (m_layout.symmetry == Symmetry::SkewSymmetric ? 1 : 0);
    }
}

} // namespace tenscope

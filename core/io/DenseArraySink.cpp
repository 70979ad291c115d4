#include "core/io/DenseArraySink.h"

#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace tenscope {

DenseArraySink::DenseArraySink(Shape shape, Fastest fastest, EntrySink& target)
    : m_shape(std::move(shape)), m_target(target), m_modes(m_shape.order())
{
    std::iota(m_modes.begin(), m_modes.end(), 0);
    if (fastest == Fastest::Last) {
        std::ranges::reverse(m_modes);
    }
}

void DenseArraySink::begin(const EntryLayout& layout)
{
    m_layout = layout;
    m_cell.assign(m_shape.order(), 0);
    m_cell[0] = layout.symmetry == Symmetry::SkewSymmetric ? 1 : 0;
    m_target.begin(layout);
}

std::uint64_t DenseArraySink::valueCount() const
{
    if (m_shape.cells() > kMaxDenseCells) {
        throw LimitError(
            fmt::format("the file declares a dense array of {}, and the limit is 2^36 cells", m_shape.toString()));
    }
    if (m_layout.symmetry == Symmetry::General) {
        return static_cast<std::uint64_t>(m_shape.cells());
    }
    const std::uint64_t side = m_shape[0];
    return side * (m_layout.symmetry == Symmetry::SkewSymmetric ? side - 1 : side + 1) / 2;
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
    for (std::size_t k = 0; ++m_cell[m_modes[k]] >= m_shape[m_modes[k]] && k + 1 < m_modes.size(); ++k) {
        m_cell[m_modes[k]] = 0;
    }
    if (m_layout.symmetry != Symmetry::General && m_cell[0] == 0) {
        m_cell[0] = m_cell[1] + (m_layout.symmetry == Symmetry::SkewSymmetric ? 1 : 0);
    }
}

void noteOrderOfValues(const Shape& shape, Fastest assumed, std::string_view reason, std::string_view other,
                       std::vector<Note>& notes)
{
    if (std::ranges::count_if(shape.sizes(), [](std::uint64_t size) { return size > 1; }) < 2) {
        return;
    }
    std::vector<std::uint64_t> modes(shape.order());
    std::iota(modes.rbegin(), modes.rend(), toUser(0));
    const std::string reverse = fmt::format("permute {}", fmt::join(modes, ","));
    const Shape reversed(std::vector(shape.sizes().rbegin(), shape.sizes().rend()));
    const std::string steps = assumed == Fastest::First
                                  ? fmt::format("'{}' and 'reshape {}'", reverse, shape.toString())
                                  : fmt::format("'reshape {}' and '{}'", reversed.toString(), reverse);
    notes.push_back(
        {Note::Topic::Layout, fmt::format("the values are taken {}, {}; {} {}, and such a file needs the steps {}",
                                          assumed == Fastest::First ? "column-major" : "row-major", reason, other,
                                          assumed == Fastest::First ? "row-major" : "column-major", steps)});
}

} // namespace tenscope

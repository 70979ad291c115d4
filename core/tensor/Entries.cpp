#include "core/tensor/Entries.h"

#include "core/platform/Vectorized.h"

#include <algorithm>
#include <cstring>

namespace tenscope {

TENSCOPE_VECTORIZED Index highestOf(std::span<const Index> indices)
{
    Index highest = 0;
    for (const Index index : indices) {
        highest = std::max(highest, index);
    }
    return highest;
}

void copyEntries(const EntryBatch& from, const EntrySpace& to)
{
    const auto copy = [size = from.size](const auto* source, auto* target) {
        if (size > 0 && source != target) {
            std::memmove(target, source, size * sizeof(*source));
        }
    };
    for (std::size_t mode = 0; mode < from.order; ++mode) {
        copy(from.indices[mode], to.indices[mode]);
    }
    copy(from.values, to.values);
    if (from.imaginary != nullptr) {
        copy(from.imaginary, to.imaginary);
    }
}

EntryColumns::EntryColumns(std::size_t order, bool complex, std::size_t capacity, const std::optional<Spill>& spill)
    : EntryColumns(order, complex, [&](std::size_t width) { return PageBlock(capacity * width, spill); })
{
}

EntryColumns::EntryColumns(std::size_t order, bool complex, const std::function<PageBlock(std::size_t)>& next)
{
    for (std::size_t mode = 0; mode < order; ++mode) {
        m_indices.emplace_back(next(sizeof(Index)));
    }
    m_values = Column<double>(next(sizeof(double)));
    m_imaginary = complex ? Column<double>(next(sizeof(double))) : Column<double>();
}

EntrySpace EntryColumns::grow(std::size_t size)
{
    for (auto& column : m_indices) {
        column.grow(size);
    }
    m_values.grow(size);
    if (m_imaginary.data() != nullptr) {
        m_imaginary.grow(size);
    }
    return first(size);
}

EntrySpace EntryColumns::truncate(std::size_t size)
{
    for (auto& column : m_indices) {
        column.truncate(size);
    }
    m_values.truncate(size);
    m_imaginary.truncate(size);
    return first(size);
}

void EntryColumns::discard(std::size_t size)
{
    for (auto& column : m_indices) {
        column.discard(size);
    }
    m_values.discard(size);
    m_imaginary.discard(size);
}

EntrySpace EntryColumns::first(std::size_t size)
{
    EntrySpace space{m_indices.size(), size, {}, m_values.data(), m_imaginary.data()};
    for (std::size_t mode = 0; mode < space.order; ++mode) {
        space.indices[mode] = m_indices[mode].data();
    }
    return space;
}

EntrySpace EntryBuffer::reset(std::size_t order, bool complex, std::size_t size)
{
    m_indices.resize(order * size);
    m_values.resize((complex ? 2 : 1) * size);
    EntrySpace space{order, size, {}, m_values.data(), complex ? m_values.data() + size : nullptr};
    for (std::size_t mode = 0; mode < order; ++mode) {
        space.indices[mode] = m_indices.data() + (mode * size);
    }
    return space;
}

} // namespace tenscope

#include "core/io/text/WrittenExtent.h"

#include <algorithm>

namespace tenscope {

void WrittenExtent::add(const EntryBatch& entries)
{
    if (entries.size == 0) {
        return;
    }
    const auto cellIfZero = [&](std::size_t i) {
        return entries.values[i] == 0 ? entries.coordinate(i) : std::vector<Index>();
    };
    m_firstZero = m_count == 0 ? cellIfZero(0) : m_firstZero;
    m_lastZero = cellIfZero(entries.size - 1);
    m_count += entries.size;
    m_highest.resize(entries.order);
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        m_highest[mode] = std::max(m_highest[mode], highestOf({entries.indices[mode], entries.size}));
    }
}

bool WrittenExtent::needsShapeLine(const Shape& shape) const
{
    // The two lines "2 0" and "7 3" are the header of an empty 7 x 3 matrix.
    const bool looksLikeHeader = m_count == 2 && m_firstZero == std::vector<Index>{1};
    return looksLikeHeader || m_lastZero == m_highest ||
           !std::ranges::equal(m_highest, shape.sizes(), {}, [](Index index) { return index + std::uint64_t{1}; });
}

} // namespace tenscope

#pragma once

#include "core/tensor/Entries.h"

#include <vector>

namespace tenscope {

/// What a reader would conclude from the lines of a .tns file so far, which has no header to state its shape.
class WrittenExtent {
public:
    void add(const EntryBatch& entries);
    std::uint64_t count() const { return m_count; }

    /// Whether those lines would read back as another tensor, unless a line with the shape follows them.
    bool needsShapeLine(const Shape& shape) const;

private:
    std::uint64_t m_count = 0;
    std::vector<Index> m_highest;
    /// The coordinates of the first and the last entry, if their value is 0; else empty.
    std::vector<Index> m_firstZero;
    std::vector<Index> m_lastZero;
};

} // namespace tenscope

#pragma once

#include "core/tensor/Entries.h"

#include <span>
#include <vector>

namespace tenscope {

/// A box of cells: one range per mode.
using Selection = std::vector<IndexRange>;

Selection selectAll(const Shape& shape);

/// The box of one cell.
Selection cellsAt(std::span<const Index> coordinate);
/// Its first cell.
std::vector<Index> cornerOf(const Selection& cells);

/// Tells whether entries lie in a selection, testing only the modes that it narrows.
class SelectionFilter {
public:
    SelectionFilter(const Selection& selection, const Shape& shape);

    bool passesAll() const { return m_tests.empty(); }
    bool passes(const EntryBatch& entries, std::size_t entry) const
    {
        bool inside = true;
        for (const Test& test : m_tests) {
            inside &= test.range.contains(entries.indices[test.mode][entry]);
        }
        return inside;
    }

    /// The same for a whole batch, and much faster: sets all bits of `marks[i]` for each entry that does not pass.
    void markOutside(const EntryBatch& entries, std::uint32_t* marks) const;

private:
    struct Test {
        std::size_t mode;
        IndexRange range;
    };

    std::vector<Test> m_tests;
};

} // namespace tenscope

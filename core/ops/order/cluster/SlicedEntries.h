#pragma once

#include "core/analysis/structure/IndexLists.h"
#include "core/analysis/structure/RankedEntries.h"

namespace tenscope {

/// Entries, slice by slice in each mode.
class SlicedEntries {
public:
    /// The columns must outlive it.
    SlicedEntries(const IndexColumns& entries, const Context& context)
    {
        m_lists.resize(entries.order());
        for (std::size_t mode = 0; mode < entries.order(); ++mode) {
            for (std::size_t other = 0; other < entries.order(); ++other) {
                if (other != mode) {
                    m_lists[mode].emplace_back(entries.columns[mode], entries.columns[other], entries.lengths[mode],
                                               context);
                }
            }
        }
    }

    /// For each slice of one mode, the indices that its entries have in another. All of a mode's lists run parallel.
    const IndexLists& lists(std::size_t sliced, std::size_t listed) const
    {
        return m_lists[sliced][listed - (listed > sliced ? 1 : 0)];
    }
    /// One of them, for the sizes and the places of the slices.
    const IndexLists& slices(std::size_t mode) const { return m_lists[mode].front(); }

private:
    std::vector<std::vector<IndexLists>> m_lists;
};

} // namespace tenscope

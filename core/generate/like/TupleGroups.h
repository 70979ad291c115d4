#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tenscope {

/// Entries, by their numbers, in groups that follow each other.
struct Grouping {
    std::vector<std::uint32_t> entries = {};
    /// Where each group ends.
    std::vector<std::uint32_t> ends = {};

    /// From each entry's group.
    static Grouping of(std::span<const std::uint32_t> groupOf, std::size_t groups);

    std::uint32_t beginOf(std::size_t group) const { return group == 0 ? 0 : ends[group - 1]; }
    std::span<const std::uint32_t> operator[](std::size_t group) const
    {
        return std::span(entries).subspan(beginOf(group), ends[group] - beginOf(group));
    }
};

/// Numbers the distinct index tuples that the entries have in some modes.
struct TupleGroups {
    std::vector<std::uint32_t> tupleOf;
    std::uint32_t count = 1;

    /// The tuples with one more mode, whose slices are given. `perSlice` gets how many each slice has.
    TupleGroups within(const Grouping& slices, std::vector<std::uint32_t>* perSlice = nullptr) const;
};

/// The tuples of the subsets of the modes so far, from the empty one on, in the order of Sketch::subsetsAt().
class SubsetTuples {
public:
    SubsetTuples(std::size_t entries, bool keepsAll)
        : m_subsets{{std::vector<std::uint32_t>(entries)}}, m_keepsAll(keepsAll)
    {
    }

    const std::vector<TupleGroups>& subsets() const { return m_subsets; }
    void addMode(const Grouping& slices);

private:
    std::vector<TupleGroups> m_subsets;
    bool m_keepsAll;
};

} // namespace tenscope

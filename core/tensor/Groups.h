#pragma once

#include "core/tensor/Shape.h"

#include <optional>

namespace tenscope {

/// A run of a mode's indices that an ordering has put together.
struct Group {
    enum class Role : std::uint8_t {
        Cluster,
        Component,
        /// The parts of a block triangular form. The unmatched columns belong to the underdetermined block.
        Block,
        Underdetermined,
        Overdetermined,
        UnmatchedColumns,
        /// The parts of a nested dissection.
        Part,
        Separator,
    };

    /// It starts where the group before it ends.
    Index end;
    Role role;
    /// For a separator: the first index of the two parts that it separates.
    Index partsBegin = 0;
};

/// The groups of a mode, from its first index on. The empty indices after them belong to none.
struct ModeGroups {
    std::vector<Group> groups;

    IndexRange indicesOf(std::size_t group) const { return {group > 0 ? groups[group - 1].end : 0, groups[group].end}; }

    /// The first group that ends after the index; the number of groups if none does.
    std::size_t firstAfter(std::uint64_t index) const;
    std::optional<std::size_t> groupOf(std::uint64_t index) const;

    bool areClusters() const { return groups.front().role == Group::Role::Cluster; }

    /// Whether each group belongs with the one of the same number in the other mode, as blocks on a diagonal do.
    /// Clusters never do: each of them meets all those of the other modes.
    bool pairsWith(const ModeGroups& other) const;

    /// "6 groups", "1,541 blocks", "31 separators"
    std::string describe() const;
};

/// "group", "underdetermined block"
std::string_view nounFor(Group::Role role);

} // namespace tenscope

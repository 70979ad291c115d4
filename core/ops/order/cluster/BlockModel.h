#pragma once

#include "core/ops/order/cluster/SpectralGroups.h"

namespace tenscope {

/// How each of a mode's groups spreads its entries over the contexts. A context is one group in each of the other
/// modes, numbered with the first mode running fastest.
struct GroupProfiles {
    std::size_t groups;
    std::size_t contexts;
    /// Group by group.
    std::vector<std::uint64_t> counts;

    std::span<const std::uint64_t> operator[](std::size_t group) const
    {
        return std::span(counts).subspan(group * contexts, contexts);
    }
    std::uint64_t entriesOf(std::size_t group) const;
};

/// A degree-corrected stochastic block model: groups in every mode, and the number of entries in each block that they
/// make. An index may have any number of entries, but spreads them as the rest of its group does.
///
/// Models are judged by their description length, in nats: that of the groups, of the blocks' counts, and of the
/// entries given those. More groups describe the entries more closely, but take longer to describe themselves.
class BlockModel {
public:
    struct Merge {
        /// What it adds to the description length.
        double cost;
        std::uint8_t first;
        std::uint8_t second;

        auto operator<=>(const Merge&) const = default;
    };

    BlockModel(std::vector<GroupNumbers> groups, const SlicedEntries& entries, const Context& context);

    std::size_t groupsIn(std::size_t mode) const { return m_sizes[mode].size(); }
    const GroupNumbers& groupsOf(std::size_t mode) const { return m_groups[mode]; }
    std::size_t blocks() const;

    /// Moves each of a mode's indices to the group that fits it best, unless that would leave fewer than `least`
    /// groups. The second is for entries that are gone through only once.
    void reassign(std::size_t mode, std::size_t least, const SlicedEntries& entries, const Context& context);
    void reassign(std::size_t mode, std::size_t least, const IndexColumns& entries, const Context& context);

    /// A group that is the second of one merge may be in no other.
    void merge(std::size_t mode, std::span<const Merge> merges);

    /// Makes all of a mode one group.
    void mergeAll(std::size_t mode);

    double descriptionLength() const;
    GroupProfiles profilesOf(std::size_t mode) const;
    /// One for each pair of a mode's groups, the cheapest first.
    std::vector<Merge> mergesIn(std::size_t mode, const Context& context) const;

private:
    using Columns = std::function<std::span<const Index>(std::size_t mode)>;
    /// Gives the contexts of some of the slices' entries. It may put them in the vector.
    using Contexts = std::function<std::span<const Index>(IndexRange entries, std::vector<Index>&)>;

    void writeContexts(std::size_t mode, const Columns& columns, IndexRange entries, Index* contexts) const;
    Contexts contextsIn(std::size_t mode, const SlicedEntries& entries) const;
    /// One pass that counts the blocks' entries. With `moves`, each index first goes to the group that fits it best.
    void sweep(std::size_t mode, bool moves, std::size_t least, const IndexLists& slices, const Contexts& contexts,
               const Context& context);
    /// Drops the groups that are empty. Changes nothing if that leaves fewer than `least`.
    void adopt(std::size_t mode, GroupNumbers groups, const GroupProfiles& profiles, std::size_t least);
    /// The blocks that one step along a mode skips.
    std::size_t strideOf(std::size_t mode) const;

    std::vector<GroupNumbers> m_groups;
    /// The number of indices in each group of each mode.
    std::vector<std::vector<std::uint64_t>> m_sizes;
    /// The entries of each block, with the first mode running fastest.
    std::vector<std::uint64_t> m_blockCounts;
};

} // namespace tenscope

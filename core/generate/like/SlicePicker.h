#pragma once

#include "core/generate/like/Dealer.h"
#include "core/generate/like/TupleGroups.h"

namespace tenscope {

/// Fills the slices of one mode with entries whose indices in the earlier modes are settled. For each subset of those
/// modes, a pick either repeats a tuple that its slice has, or adds one. Picks are steered so that each subset gets
/// as many tuples as it should, which sets the sizes of CSF's levels.
class SlicePicker {
public:
    /// `bins` groups the entries by their bin in this mode. In the last mode, no slice may repeat a tuple of all
    /// earlier modes, as that would be a cell twice.
    SlicePicker(const SubsetTuples& tuples, const Grouping& bins, bool isLastMode, Dealer& dealer);

    /// Keeps a slice from taking more entries of one block and one tuple of all earlier modes than that block's later
    /// modes have cells for.
    void limitCrowds(const TupleGroups& tuples, const Grouping& blocks, std::span<const std::uint32_t> roomOfBlock);

    /// Appends that many entries of the bin, which must have them left. `rates` has for each subset but the empty one
    /// how many tuples each pick should add.
    void fillSlice(std::uint32_t bin, std::uint64_t count, std::span<const double> rates,
                   std::vector<std::uint32_t>& picks);

    /// How many tuples a subset should have so far, and how many of those it lacks.
    double askedOf(std::size_t subset) const { return m_subsets[subset].asked; }
    double owedOf(std::size_t subset) const { return m_subsets[subset].owed; }

private:
    /// The entries of one bin that share a tuple. Some of those from `begin` to `end` may have been picked.
    struct Pool {
        std::uint32_t begin;
        std::uint32_t end;
        /// The last one that has an entry of it, counted from 1.
        std::uint32_t slice = 0;
    };

    struct Subset {
        std::vector<std::uint32_t> members;
        std::vector<Pool> pools;
        /// Those of the current slice that may have entries left.
        std::vector<std::uint32_t> open = {};
        /// How many tuples are missing so far; and how many were asked for, which makes that an error's measure.
        double owed = 0;
        double asked = 1;
    };

    struct Crowd {
        std::uint32_t room;
        /// How many of it the slice of that number has.
        std::uint32_t count = 0;
        std::uint32_t slice = 0;
    };

    struct Candidate {
        std::uint32_t entry = kNone;
        double loss = INFINITY;
    };

    static constexpr std::uint32_t kNone = UINT32_MAX;

    std::uint32_t poolOf(std::uint32_t entry, std::size_t subset) const
    {
        return m_poolOf[(entry * m_subsets.size()) + subset];
    }
    bool isNewIn(std::uint32_t entry, std::size_t subset) const
    {
        return m_subsets[subset].pools[poolOf(entry, subset)].slice != m_slice;
    }

    std::uint32_t drawFrom(Subset& subset, std::uint32_t pool);
    std::uint32_t drawRepeating(Subset& subset);
    void consider(std::uint32_t entry, Candidate& best) const;
    std::uint32_t choose(std::uint32_t bin);

    Dealer& m_dealer;
    bool m_isLastMode;
    /// The first is the empty one, whose pools are the bins.
    std::vector<Subset> m_subsets;
    std::vector<std::uint32_t> m_poolOf;
    std::vector<bool> m_isPicked;
    std::vector<std::uint32_t> m_crowdOf;
    std::vector<Crowd> m_crowds;
    /// For each subset, what a new tuple is worth to the next pick; a repeated one if that is negative.
    std::vector<double> m_wishes;
    std::uint32_t m_slice = 0;
    /// Each bin's pools of the last subset end here. The search for a new tuple has got as far as the cursor.
    std::vector<std::uint32_t> m_poolsPerBin;
    std::uint32_t m_cursor = 0;
};

} // namespace tenscope

#pragma once

#include "core/base/Context.h"
#include "core/tensor/Entries.h"

#include <functional>
#include <vector>

namespace tenscope {

/// What one pass over entries, in the order they came, finds in them.
struct EntrySurvey {
    struct Tally {
        std::uint64_t count = 0;
        /// The places of the first few, and the coordinate of the very first.
        std::vector<std::size_t> first;
        std::vector<Index> firstCell;
    };

    /// Entries with an index outside the shape.
    Tally outside;
    /// Entries that belong before their predecessor, and those that have its coordinate.
    Tally descents;
    Tally repeats;
    Tally zeros;
    Tally nonFinite;
    bool areAllOnes = false;
};

/// Changes the entries from one place up to another.
using EntryPreparer = std::function<void(std::size_t, std::size_t)>;

/// Each entry goes through `prepare` once, just before it is looked at, which spares a pass through memory.
EntrySurvey surveyEntries(const EntryBatch& entries, const Shape& shape, const Context& context,
                          const EntryPreparer& prepare = {});

} // namespace tenscope

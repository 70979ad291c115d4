#pragma once

#include "core/base/Context.h"
#include "core/tensor/Entries.h"
#include "core/tensor/Shape.h"

#include <limits>

namespace tenscope {

/// What the values of some entries add up to. Minimum, maximum and sum cover the finite real parts.
struct Summary {
    std::uint64_t entries = 0;
    std::uint64_t storedZeros = 0;
    std::uint64_t nonFinite = 0;
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    double sum = 0;
    /// They come from the rows of a table with words or dates, and so are there to be added up.
    bool areAmounts = false;

    /// The share of a shape's cells that they take.
    double densityIn(const Shape& shape) const { return static_cast<double>(entries / shape.cells()); }
    bool hasFiniteValues() const { return min <= max; }

    /// Makes this the summary of both, as when entries come in batches.
    void merge(const Summary& other);
};

/// The result is the same, to the last bit, on any number of threads.
Summary summarize(const EntryBatch& entries, const Context& context = {});

} // namespace tenscope

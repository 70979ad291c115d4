#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

#include <optional>

namespace tenscope {

/// What a tensor's pattern is made of. Stored zeros count as entries.
struct Structure {
    /// Of a square matrix, those of the graph of A + Aᵀ, where an index without entries is one of its own. Of any other
    /// tensor, the sets of entries that are linked by shared indices.
    std::uint64_t components = 0;
    /// Those that have entries.
    std::uint64_t componentsWithEntries = 0;
    /// For a matrix. See BlockTriangularForm.
    std::optional<std::uint64_t> structuralRank = {};
    std::optional<std::uint64_t> blocks = {};
    std::optional<std::uint64_t> largestBlock = {};
    /// For a square matrix. See choleskyEntriesOf().
    std::optional<std::uint64_t> choleskyEntries = {};
};

/// A row of the table of these figures, from which JSON, captions and the inspector are derived.
struct StructureFigure {
    /// The part of the work that gives it.
    enum class Stage : std::uint8_t { Components, Blocks, Factor };

    std::string_view name;
    std::string_view title;
    std::string_view help;
    Stage stage;
    std::optional<std::uint64_t> (*of)(const Structure&);
};

std::span<const StructureFigure> structureFigures();

/// With `only`, the figures of the other stages are left out.
Structure structureOf(const SparseTensor& tensor, const Context& context,
                      std::optional<StructureFigure::Stage> only = {});

} // namespace tenscope

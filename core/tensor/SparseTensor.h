#pragma once

#include "core/base/Table.h"
#include "core/tensor/Entries.h"
#include "core/tensor/Labels.h"

#include <memory>
#include <optional>
#include <string>

namespace tenscope {

/// What the values were in their source. In memory they are always doubles; a pattern's entries are worth 1.
enum class ValueKind : std::uint8_t { Pattern, Boolean, Integer, Real, Complex };

inline constexpr auto kValueKinds = std::to_array<Named<ValueKind>>({{"pattern", ValueKind::Pattern},
                                                                     {"boolean", ValueKind::Boolean},
                                                                     {"integer", ValueKind::Integer},
                                                                     {"real", ValueKind::Real},
                                                                     {"complex", ValueKind::Complex}});

/// What the indices of a mode that a step made stand for: each is `width` indices of the tensor before.
struct ModeOrigins {
    std::size_t width;
    std::vector<Index> indices;

    std::span<const Index> of(Index index) const { return std::span(indices).subspan(index * width, width); }
};

/// What is known about a mode besides its size. Steps carry it along with the mode.
struct ModeInfo {
    std::string name;
    std::shared_ptr<const ModeOrigins> origins = {};
    LabelsPtr labels = {};

    /// Empty where there is none.
    std::string_view labelOf(std::uint64_t index) const { return labels ? (*labels)[index] : std::string_view(); }

    bool operator==(const ModeInfo&) const = default;
};

/// All there is to a tensor but its entries.
struct TensorInfo {
    Shape shape;
    ValueKind kind = ValueKind::Real;
    /// What absent cells are worth.
    double fill = 0;
    /// One per mode. A builder adds those that are missing.
    std::vector<ModeInfo> modes = {};

    /// The mode's name, or else "mode 3".
    std::string modeName(std::size_t mode) const;

    bool operator==(const TensorInfo&) const = default;
};

/// A tensor in coordinate form: sorted row-major, without duplicates, and immutable, so threads share it freely.
/// Stored zeros stay stored, and NaN and the infinities are values like any other. TensorBuilder makes them.
class SparseTensor {
public:
    const TensorInfo& info() const { return m_info; }
    const Shape& shape() const { return m_info.shape; }
    std::size_t order() const { return shape().order(); }
    std::size_t nnz() const { return m_entries.size; }
    const EntryBatch& entries() const { return m_entries; }
    std::span<const Index> indices(std::size_t mode) const { return {m_entries.indices[mode], nnz()}; }
    std::span<const double> values() const { return {m_entries.values, nnz()}; }

    /// The share of the cells that are stored.
    double density() const;
    std::size_t memoryBytes() const;
    std::string modeName(std::size_t mode) const { return m_info.modeName(mode); }

    /// The coordinate that a cell had before any steps made new modes.
    std::vector<Index> originOf(std::span<const Index> coordinate) const;

    /// The shortest run of entries that the sort order shows to hold all those within `ranges`, one per mode.
    EntryBatch candidates(std::span<const IndexRange> ranges) const;

    /// The entry at a coordinate, as a batch of one; of none where the cell is absent.
    EntryBatch at(std::span<const Index> coordinate) const;

private:
    friend class TensorBuilder;
    SparseTensor(TensorInfo info, EntryColumns columns, std::size_t nnz);

    TensorInfo m_info;
    EntryColumns m_columns;
    EntryBatch m_entries;
};

using TensorPtr = std::shared_ptr<const SparseTensor>;

} // namespace tenscope

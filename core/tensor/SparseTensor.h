#pragma once

#include "core/base/Context.h"
#include "core/base/Table.h"
#include "core/tensor/Entries.h"
#include "core/tensor/Labels.h"

#include <complex>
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

/// What an index of a mode that a step made or renumbered stands for: one index of the source, or several.
using ModeOrigins = std::function<std::vector<Index>(Index)>;

struct ModeGroups;

/// What is known about a mode besides its size. Steps carry it along with the mode.
struct ModeInfo {
    std::string name;
    std::shared_ptr<const ModeOrigins> origins = {};
    LabelsPtr labels = {};
    /// What the ordering that last renumbered the mode has found; null if nothing.
    std::shared_ptr<const ModeGroups> groups = {};

    /// Empty where there is none.
    std::string_view labelOf(std::uint64_t index) const { return labels ? (*labels)[index] : std::string_view(); }

    std::vector<Index> originOf(Index index) const { return origins ? (*origins)(index) : std::vector{index}; }

    /// For a mode of that size whose indices stand for those that `oldOf` gives. Labels and origins follow.
    ModeInfo renumbered(std::uint64_t size, std::function<Index(Index)> oldOf, const Context& context) const;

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

inline std::complex<double> valueOf(const EntryBatch& entries, std::size_t entry)
{
    return {entries.values[entry], entries.imaginary != nullptr ? entries.imaginary[entry] : 0};
}

/// The values of a Cholesky factor's entries. They are bits, so that a bin of a picture can tell which kinds it holds.
namespace factor {
inline constexpr unsigned kOriginal = 1;
inline constexpr unsigned kFill = 2;
} // namespace factor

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

    /// The coordinate that a cell had before any steps joined or renumbered modes.
    std::vector<Index> originOf(std::span<const Index> coordinate) const;

    /// The shortest run of entries that the sort order shows to hold all those within `ranges`, one per mode.
    EntryBatch candidates(std::span<const IndexRange> ranges) const;

    /// The entry at a coordinate, as a batch of one; of none where the cell is absent.
    EntryBatch at(std::span<const Index> coordinate) const;

    /// The value of a cell, which is the fill value if it is absent. Throws a UsageError outside the shape.
    std::complex<double> valueAt(std::span<const Index> coordinate) const;

    /// The same entries, which are shared and not copied, with another fill value.
    std::shared_ptr<const SparseTensor> withFill(double fill) const;
    /// Likewise with other names and labels, one per mode.
    std::shared_ptr<const SparseTensor> withModes(std::vector<ModeInfo> modes) const;

    /// Whether it is as the step `cholesky` made it, so that its values tell the fill from the original entries.
    bool isFactor() const { return m_isFactor; }
    std::shared_ptr<const SparseTensor> asFactor() const;

private:
    friend class CacheEntry;
    friend class TensorBuilder;
    SparseTensor(TensorInfo info, EntryColumns columns, std::size_t nnz);

    TensorInfo m_info;
    std::shared_ptr<EntryColumns> m_columns;
    EntryBatch m_entries;
    bool m_isFactor = false;
};

using TensorPtr = std::shared_ptr<const SparseTensor>;

/// 0, 1, and so on, without `dropped`.
std::vector<std::size_t> modesBut(const SparseTensor& tensor, std::span<const std::size_t> dropped = {});

} // namespace tenscope

#pragma once

#include "core/analysis/Diagnosis.h"
#include "core/analysis/Slices.h"
#include "core/analysis/Summary.h"
#include "core/base/Table.h"

namespace tenscope {

/// How a tensor is held against its reference.
struct CompareOptions {
    enum class Show : std::uint8_t { Kinds, Error, RelativeError, SideBySide };

    Show show = Show::Kinds;
    Tolerance tolerance = {};

    bool showsErrors() const { return show == Show::Error || show == Show::RelativeError; }
    bool operator==(const CompareOptions&) const = default;
};

inline constexpr auto kComparisons =
    std::to_array<Named<CompareOptions::Show>>({{"kinds", CompareOptions::Show::Kinds},
                                                {"error", CompareOptions::Show::Error},
                                                {"relative", CompareOptions::Show::RelativeError},
                                                {"sides", CompareOptions::Show::SideBySide}});

/// The ways in which a cell differs, as bits, so that a bin can hold several.
namespace differs {
inline constexpr unsigned kOnlyA = 1;
inline constexpr unsigned kOnlyB = 2;
inline constexpr unsigned kChanged = 4;
/// In place of the others.
inline constexpr unsigned kRounding = 8;
} // namespace differs

/// Two tensors of one order, and how they differ.
struct Compared {
    TensorPtr a;
    TensorPtr b;
    /// The summary of the values of both tensors.
    Summary summary;
    CompareOptions options;
    Difference difference;
    std::optional<std::string> explanation;
    Diagnosis diagnosis = {};
};

using ComparedPtr = std::shared_ptr<const Compared>;

/// An entry for each cell that either stores, in a shape that holds both. It is 0 where they are equal, and else one of
/// `differs`, a - b, or that over |b|. The error between complex values is its magnitude.
TensorPtr differenceTensor(const SparseTensor& a, const SparseTensor& b, const CompareOptions& options,
                           const Context& context = {});

/// The columns of a list of a comparison's entries.
enum class ComparedColumn : std::uint8_t { A, B, Error };

/// The same cells, with the real part of A's or B's value, or with the magnitude of the error.
TensorPtr comparedColumn(const Compared& compared, ComparedColumn column, const Context& context = {});
/// For a cell. Unset where that tensor does not store it; the error is 0 or a - b.
std::optional<std::complex<double>> comparedValue(const Compared& compared, ComparedColumn column,
                                                  std::span<const Index> cell);

/// "3 only in A, 0 only in B, 1 changed, 1,200 equal"
std::string describeCounts(const Difference& difference);
/// The counts, the greatest error, and what else sets the two apart.
std::string describeVerdict(const Compared& compared);
/// "2.5", "1-2i" or "absent"
std::string describeValue(const std::optional<std::complex<double>>& value);

} // namespace tenscope

#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

// Steps that give indices new numbers. Labels follow, and each mode remembers the numbers that its indices had.
namespace tenscope {

/// Drops the indices that have no entries, in one mode or in all.
TensorPtr compact(const SparseTensor& tensor, std::optional<std::size_t> mode = {}, const Context& context = {});

/// Drops the indices that have entries in none of these modes, which so stay aligned. They must be equally long.
TensorPtr compactTogether(const SparseTensor& tensor, const std::vector<std::size_t>& modes,
                          const Context& context = {});

enum class Ordering : std::uint8_t { Degree, Rcm, Amd, Random };

inline constexpr auto kOrderings = std::to_array<Named<Ordering>>(
    {{"degree", Ordering::Degree}, {"rcm", Ordering::Rcm}, {"amd", Ordering::Amd}, {"random", Ordering::Random}});

/// A square matrix's rows and columns get the same order. In any other tensor each mode gets its own, and an entry
/// links its index in one mode to that in the next. Unless the order is random, empty indices come last.
TensorPtr reorder(const SparseTensor& tensor, Ordering ordering, std::uint64_t seed = 1, const Context& context = {});

enum class SortKey : std::uint8_t { Entries, Sum, Label };

inline constexpr auto kSortKeys =
    std::to_array<Named<SortKey>>({{"entries", SortKey::Entries}, {"sum", SortKey::Sum}, {"label", SortKey::Label}});

/// Sorts one mode: by falling number of entries or sum of values, with the empty indices last; or by rising label, with
/// numbers first and by their value. Ties keep their order.
TensorPtr sortMode(const SparseTensor& tensor, std::size_t mode, SortKey key, const Context& context = {});

} // namespace tenscope

#pragma once

#include "core/base/Table.h"
#include "core/tensor/Entries.h"
#include "core/tensor/ReadReport.h"

#include <functional>

namespace tenscope {

/// What becomes of entries that share a coordinate. Among complex values, Max and Min go by magnitude.
enum class Duplicates : std::uint8_t { Sum, Last, Max, Error, Mean, Min };

inline constexpr auto kDuplicateRules = std::to_array<Named<Duplicates>>({{"sum", Duplicates::Sum},
                                                                          {"last", Duplicates::Last},
                                                                          {"max", Duplicates::Max},
                                                                          {"error", Duplicates::Error},
                                                                          {"mean", Duplicates::Mean},
                                                                          {"min", Duplicates::Min}});

/// Merges equal neighbors among sorted entries and closes the gaps, so that the first `size - count` remain.
/// `lineAt` tells the line of the entry at a place, or 0.
Finding mergeDuplicates(const EntrySpace& entries, Duplicates rule,
                        const std::function<std::uint64_t(std::size_t)>& lineAt);

/// The same for real entries whose values are all 1, which then need not move.
Finding mergeDuplicateOnes(const EntrySpace& entries, Duplicates rule,
                           const std::function<std::uint64_t(std::size_t)>& lineAt);

/// "412 duplicates summed (lines 7, 9, ...)"
Note duplicatesNote(const Finding& duplicates, Duplicates rule);

} // namespace tenscope

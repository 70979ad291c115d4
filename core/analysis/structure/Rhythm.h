#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Periods are looked for within so many of a mode's indices, from the first that has an entry.
inline constexpr std::size_t kMaxRhythmLength = std::size_t{1} << 18U;

/// The lengths after which a series repeats, rising; none for noise, a trend or a few spikes. Each repeats at least
/// three times. Mere harmonics, such as 12 for a day of two rush hours, are left out.
std::vector<std::uint64_t> periodsOf(std::span<const double> series, const Context& context);

/// For each mode, those of its entries per index or of its sums per index, whichever repeat more exactly.
std::vector<std::vector<std::uint64_t>> periodsOfModes(const SparseTensor& tensor, const Context& context);

/// "24 and 168", or "none".
std::string describePeriods(std::span<const std::uint64_t> periods);

} // namespace tenscope

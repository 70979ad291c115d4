#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

enum class ModeReduction : std::uint8_t { Sum, Min, Max, Count };

inline constexpr auto kModeReductions = std::to_array<Named<ModeReduction>>({{"sum", ModeReduction::Sum},
                                                                             {"min", ModeReduction::Min},
                                                                             {"max", ModeReduction::Max},
                                                                             {"count", ModeReduction::Count}});

/// Drops a mode. Count counts stored entries; for the others, absent cells are worth the fill value, and a NaN wins.
/// A cell of the result is stored if any entry went into it.
TensorPtr reduceMode(const SparseTensor& tensor, ModeReduction reduction, std::size_t mode,
                     const Context& context = {});

} // namespace tenscope

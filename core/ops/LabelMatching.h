#pragma once

#include "core/base/Context.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Two tensors in which the same label has the same index, so that they can be compared cell by cell.
struct MatchedTensors {
    /// Null for one that stays as it is.
    TensorPtr a;
    TensorPtr b;
    /// They tell of the modes whose labels differ.
    std::vector<Note> notes;
};

/// In each mode that both have labels for, A's indices stay, and the labels that only B has come after them. A mode in
/// which labels repeat or are missing is left as it is.
MatchedTensors matchLabels(const SparseTensor& a, const SparseTensor& b, const Context& context);

/// Likewise for two modes of one tensor, the first of which keeps its indices. Null if their labels cannot be matched.
TensorPtr withSharedLabels(const SparseTensor& tensor, std::size_t first, std::size_t second, const Context& context);

} // namespace tenscope

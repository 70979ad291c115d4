#pragma once

#include "core/base/Context.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

// Steps that work out each entry on its own. docs/steps.md lists what an expression may hold.
namespace tenscope {

/// The entries for which an expression of `v` and the indices is not 0.
TensorPtr filterEntries(const SparseTensor& tensor, std::string_view expression, const Context& context = {});

/// These two also apply to the fill value. If the expression uses indices, absent cells would no longer have one value;
/// they then keep theirs, and `notes` says so.
TensorPtr mapValues(const SparseTensor& tensor, std::string_view expression, const Context& context = {},
                    std::vector<Note>* notes = nullptr);

/// An expression of `a` and `b`, in each cell that either tensor stores.
TensorPtr zipValues(const SparseTensor& a, const SparseTensor& b, std::string_view expression,
                    const Context& context = {}, std::vector<Note>* notes = nullptr);

/// Integers are cut toward zero, and imaginary parts are dropped. A pattern's entries are worth 1, and the rest 0.
TensorPtr castValues(const SparseTensor& tensor, ValueKind kind, const Context& context = {});

TensorPtr dropZeros(const SparseTensor& tensor, const Context& context = {});

} // namespace tenscope

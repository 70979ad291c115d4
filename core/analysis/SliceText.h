#pragma once

#include "core/base/Context.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

struct SliceTextOptions {
    /// What stands in absent cells; the fill value if it is unset.
    std::optional<std::string> absent = {};
    char separator = ',';
    /// A header row and a first column, if either mode has labels.
    bool labels = true;
};

/// The cells of a slice, one row to a line, as CSV. `cells` has a single index in all modes but the two; the mode that
/// a vector lacks is given as 1. Throws a LimitError beyond kMaxTableCells.
std::string sliceAsText(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode, Selection cells,
                        const SliceTextOptions& options, const Context& context = {});

} // namespace tenscope

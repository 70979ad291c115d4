#pragma once

#include "core/analysis/structure/Structure.h"
#include "core/tensor/Selection.h"

namespace tenscope {

/// Something that stands out in a tensor, and a way to see it.
struct Highlight {
    std::string sentence;
    /// The words on the button.
    std::string action;
    /// The button adds this step, which counts from 1; or else it zooms to these cells; or else it transposes the view.
    std::string step = {};
    Selection cells = {};
};

std::vector<Highlight> highlightsOf(const SparseTensor& tensor, const Structure& structure, const Context& context);

} // namespace tenscope

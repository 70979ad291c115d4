#pragma once

#include "core/analysis/Statistics.h"
#include "core/tensor/Selection.h"

namespace tenscope {

/// The statistics of a part of a tensor, whose indices count from the selection's start.
struct SelectionStatistics {
    TensorInfo info;
    Selection selection;
    bool isWhole;
    /// The selected entries, as a tensor of the selection's shape.
    TensorPtr excerpt;
    Summary summary;
    /// It has the square's figures if the two axes are equally long.
    Statistics statistics;
};

SelectionStatistics statisticsWithin(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode,
                                     std::size_t columnMode, const Context& context = {});

} // namespace tenscope

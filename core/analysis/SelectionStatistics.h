#pragma once

#include "core/analysis/Statistics.h"
#include "core/analysis/ValueBars.h"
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
    ValueBars bars;
    std::vector<std::uint64_t> barCounts = {};
};

SelectionStatistics statisticsWithin(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode,
                                     std::size_t columnMode, const Context& context = {});

/// Those of another tensor within the same selection. A mode that is selected whole is so in both. Nothing if its order
/// differs, or if the selection lies outside it.
std::optional<SelectionStatistics> statisticsBeside(const SelectionStatistics& first, const TensorPtr& other,
                                                    std::size_t rowMode, std::size_t columnMode,
                                                    const Context& context = {});

} // namespace tenscope

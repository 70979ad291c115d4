#include "core/analysis/SelectionStatistics.h"

#include "core/analysis/Excerpt.h"

namespace tenscope {

SelectionStatistics statisticsWithin(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode,
                                     std::size_t columnMode, const Context& context)
{
    const TensorPtr excerpt = excerptOf(tensor, selection, context);
    const Summary summary = summarize(excerpt->entries(), context);
    SelectionStatistics found{tensor->info(), selection, excerpt == tensor,
                              excerpt,        summary,   statisticsOf(*excerpt, summary, context)};
    const bool known = tensor->order() == 2 && rowMode == 0;
    if (!known && tensor->order() > 1 && selection[rowMode].size() == selection[columnMode].size()) {
        found.statistics.square = squareStatisticsOf(*excerpt, rowMode, columnMode, context);
    }
    return found;
}

} // namespace tenscope

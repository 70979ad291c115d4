#include "core/analysis/SelectionStatistics.h"

#include "core/analysis/Excerpt.h"

namespace tenscope {

SelectionStatistics statisticsWithin(const TensorPtr& tensor, const Selection& selection, std::size_t rowMode,
                                     std::size_t columnMode, const Context& context)
{
    const TensorPtr excerpt = excerptOf(tensor, selection, context);
    const Summary summary = summarize(excerpt->entries(), context);
    SelectionStatistics found{tensor->info(),
                              selection,
                              excerpt == tensor,
                              excerpt,
                              summary,
                              statisticsOf(*excerpt, summary, context),
                              ValueBars(excerpt->values())};
    found.barCounts = found.bars.counts(excerpt->values());
    const bool known = tensor->order() == 2 && rowMode == 0;
    if (!known && tensor->order() > 1 && selection[rowMode].size() == selection[columnMode].size()) {
        found.statistics.square = squareStatisticsOf(*excerpt, rowMode, columnMode, context);
    }
    return found;
}

std::optional<SelectionStatistics> statisticsBeside(const SelectionStatistics& first, const TensorPtr& other,
                                                    std::size_t rowMode, std::size_t columnMode, const Context& context)
{
    Selection selection = first.selection;
    if (selection.size() != other->order()) {
        return std::nullopt;
    }
    for (std::size_t mode = 0; mode < selection.size(); ++mode) {
        IndexRange& range = selection[mode];
        range.end =
            range.size() == first.info.shape[mode] ? other->shape()[mode] : std::min(range.end, other->shape()[mode]);
        if (range.begin >= range.end) {
            return std::nullopt;
        }
    }
    return statisticsWithin(other, selection, rowMode, columnMode, context);
}

} // namespace tenscope

#include "core/recipe/GenerationWatch.h"

#include "core/render/bins/StreamSupply.h"
#include "core/render/view/ViewEdits.h"

#include <chrono>

namespace tenscope {
namespace {

LoadedTensor asPartial(const EntryBatch& entries, const Shape& shape, bool hasRepeats)
{
    const ReadResult result{emptyTensor({shape}),
                            {.format = {}, .notes = {}, .streamed = true, .mayHideDuplicates = hasRepeats}};
    const auto handOn = [entries, result](const Context&, const Overflow& overflow) {
        overflow.open()(entries);
        return ReadResult(result);
    };
    LoadedTensor partial{result.tensor, result.report, {.entries = entries.size}};
    partial.stream = std::make_shared<StreamSupply>(std::vector<BinGrid>(), EntryPass(handOn, true));
    return partial;
}

} // namespace

bool isSlowToGenerate(const Input& input)
{
    constexpr double kLeastEntries = 2e6;
    const auto estimate = input.steps.empty() && input.source.isTunable() ? input.source->estimate() : std::nullopt;
    return estimate && estimate->entries >= kLeastEntries && input.source->tuning().value_or(Tuning()).shape;
}

BatchVisitor watchGeneration(const Input& input, PartialVisitor show)
{
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    return [show = std::move(show), shape = input.source->tuning().value_or(Tuning()).shape.value_or(Shape()),
            hasRepeats = input.source->estimate().value_or(SourceKind::Estimate()).hasRepeats,
            due = Clock::now() + 25ms](const EntryBatch& entries) mutable {
        if (const auto start = Clock::now(); start >= due && entries.size > 0) {
            show(asPartial(entries, shape, hasRepeats));
            // Pictures take at most a tenth of the time.
            due = Clock::now() + std::max<Clock::duration>(9 * (Clock::now() - start), 100ms);
        }
    };
}

View viewWhileGenerating(View view, const Plane& before, const LoadedTensor& partial)
{
    for (std::size_t mode = 0; mode < std::min(view.choices.size(), before.selection.size()); ++mode) {
        view.choices[mode] = view.choices[mode].fullest ? ModeChoice{before.selection[mode]} : view.choices[mode];
    }
    if (partial.tensor->shape() != before.shape) {
        view.viewport.reset();
    }
    const Show show = partial.report.mayHideDuplicates ? Show::Count : Show::Density;
    if (view.colors.show != Show::Pattern && view.colors.show != show) {
        view.colors = {.show = show, .colorMap = view.colors.colorMap, .binPixels = view.colors.binPixels};
    }
    view.overlays.clear();
    view.kernelOverlay = {};
    return streamable(asSinglePicture(fittedTo(view, partial.tensor->shape())));
}

} // namespace tenscope

#include "core/recipe/TypedView.h"

#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"

#include <utility>

namespace tenscope {
namespace {

View withTypedAxes(const View& old, const std::vector<std::size_t>& axes, bool keepsViewport)
{
    if (axes.empty() || axes.size() > 3 || (axes.size() == 3 && std::ranges::count(axes, axes[2]) > 1)) {
        throw UsageError("give two modes, the rows and the columns, like 1,3, and perhaps a third");
    }
    if (axes.size() == 3 && !old.arrangement.hasDepth()) {
        throw UsageError("a third mode goes with --layout montage or 3d");
    }
    // Slices of the old view may lie on the new axes, so they go. With one axis given, the columns are the first other
    // mode.
    View view = old.styleAlone();
    view.rowMode = axes[0];
    view.columnMode = axes.size() > 1 ? axes[1] : std::size_t{axes[0] == 0};
    view.arrangement.depth = axes.size() > 2 ? std::optional(axes[2]) : std::nullopt;
    view.arrangement.page = old.arrangement.page;
    view.viewport = keepsViewport ? old.viewport : std::nullopt;
    return view;
}

/// `rangeOf(mode, text)` gives the range of a piece that is not `fullest`.
template <class RangeOf>
std::vector<ModeChoice> typedChoices(std::string_view select, const RangeOf& rangeOf)
{
    std::vector<ModeChoice> choices;
    for (const std::string_view piece : splitList(select)) {
        choices.push_back(lowercased(piece) == "fullest" ? ModeChoice{.fullest = true}
                                                         : ModeChoice{rangeOf(choices.size(), piece)});
    }
    return choices;
}

} // namespace

View TypedView::appliedTo(View view, const TensorInfo& info) const
{
    if (!axes.empty()) {
        atPlace("--axes", [&] {
            const std::vector<std::size_t> modes = findModes(info, axes, numbering);
            view = withTypedAxes(view, modes, keepsViewport);
            std::ranges::for_each(modes, [&](std::size_t mode) { requireMode(info.shape, mode); });
        });
    }
    if (!select.empty()) {
        // requireFit() refuses a selection of another length, and says so.
        const bool fits = splitList(select).size() == info.shape.order();
        view.choices = typedChoices(select, [&](std::size_t mode, std::string_view text) {
            return fits ? atPlace("--select", [&] { return findRange(info, mode, text, numbering); })
                        : ModeChoice().range;
        });
    }
    if (!along.empty()) {
        atPlace("--along", [&] {
            const std::size_t mode = findMode(info, along, numbering);
            requireMode(info.shape, mode);
            if (view.isAxis(mode) && (!axes.empty() || info.shape.order() < 3)) {
                throw UsageError(info.modeName(mode) + " is an axis of the picture; slices run along a third mode");
            }
            const View before = std::exchange(view, withRole(view, info.shape.order(), mode, ModeRole::Depth));
            if (before.isAxis(mode)) {
                // The other modes keep their order, and what was selected.
                view.choices = before.choices;
                std::tie(view.rowMode, view.columnMode) =
                    std::pair<std::size_t, std::size_t>(std::minmax(view.rowMode, view.columnMode));
                view = withAxes(view, info.shape.order(), view.rowMode, view.columnMode);
                view.arrangement.layout = before.arrangement.layout;
            }
        });
    }
    return view;
}

std::vector<Note> TypedView::notesFor(const TensorInfo& info) const
{
    std::vector<Note> notes;
    if (!select.empty()) {
        typedChoices(select, [&](std::size_t mode, std::string_view text) {
            noteIfLabelToo(info, mode, text, notes, numbering);
            return IndexRange();
        });
    }
    return notes;
}

View TypedView::guessedFor(View view) const
{
    if (!axes.empty()) {
        const bool areNumbers = std::ranges::all_of(splitList(axes), isDigits);
        view = atPlace("--axes", [&] {
            return withTypedAxes(view, areNumbers ? parseModes(axes, numbering) : std::vector<std::size_t>{0},
                                 keepsViewport);
        });
    }
    if (!select.empty()) {
        view.choices = typedChoices(select, [&](std::size_t, std::string_view text) {
            try {
                return parseRange(text, numbering);
            } catch (const UsageError&) {
                return ModeChoice().range;
            }
        });
    }
    return view;
}

} // namespace tenscope

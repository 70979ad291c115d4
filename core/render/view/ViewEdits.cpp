#include "core/render/view/ViewEdits.h"

#include <utility>

namespace tenscope {

ModeRole roleOf(const View& view, std::size_t mode)
{
    if (view.isAxis(mode)) {
        return mode == view.rowMode ? ModeRole::Rows : ModeRole::Columns;
    }
    return view.choice(mode).isSlice() ? ModeRole::Slice : ModeRole::Projected;
}

View withRole(View view, std::size_t order, std::size_t mode, ModeRole role)
{
    if (role == ModeRole::Depth) {
        view = view.isAxis(mode) ? withRole(view, order, mode, ModeRole::Projected) : view;
        view.arrangement.depth = mode;
        view.arrangement.page.reset();
        return view;
    }
    const ModeRole old = roleOf(view, mode);
    const bool toAxis = role == ModeRole::Rows || role == ModeRole::Columns;
    if (role == old || (!toAxis && order < 3)) {
        return view;
    }
    if (toAxis && view.isAxis(mode)) {
        return transposed(view);
    }
    view.choices.resize(order);
    std::size_t leaving = mode;
    if (toAxis || view.isAxis(mode)) {
        std::size_t entering = toAxis ? mode : 0;
        while (view.isAxis(entering)) {
            ++entering;
        }
        leaving = std::exchange((toAxis ? role : old) == ModeRole::Rows ? view.rowMode : view.columnMode, entering);
        view.choices[entering] = {};
        view.viewport.reset();
    }
    // Most slices of a sparse tensor are empty, so a new slice starts where there is most to see.
    view.choices[leaving] = {.fullest = (toAxis ? old : role) == ModeRole::Slice};
    return view;
}

View withChoice(View view, std::size_t order, std::size_t mode, ModeChoice choice)
{
    view.choices.resize(order);
    view.choices[mode] = choice;
    if (mode == view.depthMode()) {
        view.arrangement.page.reset();
    }
    if (view.isAxis(mode)) {
        view.viewport.reset();
    }
    return view;
}

View withoutOutdatedRange(View view, const View& before, std::size_t order)
{
    for (std::size_t mode = 0; mode < order; ++mode) {
        if ((roleOf(view, mode) == ModeRole::Projected) != (roleOf(before, mode) == ModeRole::Projected)) {
            view.colors.range.reset();
        }
    }
    return view;
}

View withLayout(View view, Layout layout)
{
    view.arrangement.layout = layout;
    return view;
}

View withAxes(View view, std::size_t order, std::size_t rowMode, std::size_t columnMode)
{
    view.rowMode = rowMode;
    view.columnMode = columnMode;
    for (const std::size_t mode : {rowMode, columnMode}) {
        view = withChoice(view, order, mode, view.choice(mode).isSlice() ? ModeChoice() : view.choice(mode));
    }
    return asSinglePicture(view);
}

View withVectorAcross(const View& view, const Shape& shape)
{
    return shape.order() == 1 && view.rowMode == 0 ? transposed(view) : view;
}

IndexRange rangeBetween(double first, double last, std::uint64_t size)
{
    const auto indexAt = [size](double share) {
        return std::min(static_cast<std::uint64_t>(std::clamp(share, 0.0, 1.0) * static_cast<double>(size)), size - 1);
    };
    return {indexAt(std::min(first, last)), indexAt(std::max(first, last)) + 1};
}

View sliced(View view, std::size_t order)
{
    view.choices.resize(order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        view.choices[mode].fullest = view.choices[mode].fullest || roleOf(view, mode) == ModeRole::Projected;
    }
    return view;
}

View asSinglePicture(View view)
{
    return withLayout(std::move(view), Layout::Single);
}

View withModeReplaced(const View& view, std::size_t order, std::size_t mode, std::size_t count)
{
    const View before = withRole(view, order, mode, ModeRole::Projected);
    View after = asSinglePicture(view.styleAlone());
    for (std::size_t old = 0; old < order; ++old) {
        after.choices.insert(after.choices.end(), old == mode ? count : 1,
                             old == mode ? ModeChoice() : before.choice(old));
    }
    if (count >= 2) {
        after.rowMode = mode + count - 2;
        after.columnMode = mode + count - 1;
    } else if (order > 2) {
        after.rowMode = before.rowMode - (before.rowMode > mode ? 1 : 0);
        after.columnMode = before.columnMode - (before.columnMode > mode ? 1 : 0);
    }
    return after;
}

View transposed(View view)
{
    std::swap(view.rowMode, view.columnMode);
    if (view.viewport) {
        std::swap(view.viewport->rows, view.viewport->columns);
    }
    return view;
}

View centeredOn(View view, const Shape& shape, std::span<const Index> coordinate)
{
    if (coordinate.size() != shape.order()) {
        throw UsageError("give " + counted(shape.order(), "index", "indices") + ", one per mode");
    }
    view.choices.assign(shape.order(), {});
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        requireRange(shape, mode, IndexRange::only(coordinate[mode]));
        if (!view.isAxis(mode)) {
            view.choices[mode].range = IndexRange::only(coordinate[mode]);
        }
    }
    const auto around = [&](std::size_t mode, double reach) {
        const double index = mode < shape.order() ? coordinate[mode] : 0;
        return Interval{index - reach, index + reach + 1};
    };
    view.viewport = Viewport{around(view.rowMode, 4), around(view.columnMode, 5)};
    return asSinglePicture(view);
}

View showing(View view, const Shape& shape, const Selection& cells)
{
    if (cells == cellsAt(cornerOf(cells))) {
        return centeredOn(view, shape, cornerOf(cells));
    }
    view.choices.assign(shape.order(), {});
    view.viewport.reset();
    Viewport viewport{{}, {}, false};
    bool zoomed = false;
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        const bool whole = cells[mode].size() == shape[mode];
        if (view.isAxis(mode)) {
            constexpr double kMargin = 24;
            const Interval wanted = Interval::of(cells[mode]);
            const Interval around = Interval{wanted.begin - kMargin, wanted.end + kMargin}.within({0, shape[mode]});
            (mode == view.rowMode ? viewport.rows : viewport.columns) = around;
            zoomed = zoomed || around != Interval::of({0, shape[mode]});
        } else if (!whole) {
            view.choices[mode].range = cells[mode];
        }
    }
    view.viewport = zoomed ? std::optional(viewport) : std::nullopt;
    return asSinglePicture(view);
}

View fullestSliceView(std::size_t order)
{
    if (order < 3) {
        return {};
    }
    View view{order - 2, order - 1, std::vector(order - 2, ModeChoice{.fullest = true})};
    view.choices.resize(order);
    return view;
}

View streamable(View view)
{
    for (ModeChoice& choice : view.choices) {
        choice = choice.fullest ? ModeChoice{IndexRange::only(choice.range.begin)} : choice;
    }
    view.arrangement.skipEmpty = false;
    return view;
}

View fittedTo(View view, const Shape& shape)
{
    if ((!view.choices.empty() && view.choices.size() != shape.order()) ||
        std::max(view.rowMode, view.columnMode) >= std::max<std::size_t>(shape.order(), 2)) {
        view = view.styleAlone();
    }
    if (view.arrangement.depth >= shape.order()) {
        view.arrangement.depth.reset();
    }
    if (shape.order() < view.arrangement.kind().leastOrder) {
        view.arrangement.layout = Layout::Single;
    }
    for (std::size_t mode = 0; mode < view.choices.size(); ++mode) {
        IndexRange& range = view.choices[mode].range;
        range.begin = std::min(range.begin, shape[mode] - 1);
        range.end = range.end == kOpenEnd ? kOpenEnd : std::min(range.end, shape[mode]);
    }
    return withVectorAcross(view, shape);
}

} // namespace tenscope

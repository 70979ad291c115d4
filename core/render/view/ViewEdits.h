#pragma once

#include "core/render/view/View.h"

#include <span>

// The changes that a user makes to a view, each of which leaves it valid.
namespace tenscope {

enum class ModeRole : std::uint8_t { Rows, Columns, Slice, Projected, Depth };

/// It never returns Depth, since the depth mode is also a slice or projected.
ModeRole roleOf(const View& view, std::size_t mode);

/// Gives a mode a role. A mode that becomes an axis trades roles with the one that was; an axis that becomes something
/// else is replaced by another mode. Without a third mode, that is impossible and nothing changes.
View withRole(View view, std::size_t order, std::size_t mode, ModeRole role);

View withChoice(View view, std::size_t order, std::size_t mode, ModeChoice choice);
View withLayout(View view, Layout layout);
View asSinglePicture(View view);

/// The view for the tensor in which `count` modes stand in the place of one: none if it was dropped, several if it was
/// folded. If it was folded, the last two of those become the axes.
View withModeReplaced(const View& view, std::size_t order, std::size_t mode, std::size_t count);

View transposed(View view);

/// The single picture of two modes. Their ranges stay, unless they are slices.
View withAxes(View view, std::size_t order, std::size_t rowMode, std::size_t columnMode);

/// A vector's indices run across, as in its stem plot.
View withVectorAcross(const View& view, const Shape& shape);

/// The indices between two shares of a mode's length; at least one.
IndexRange rangeBetween(double first, double last, std::uint64_t size);

/// A slice in each mode that is no axis: the fullest, where it is projected.
View sliced(View view, std::size_t order);

/// The slice through a cell, zoomed in on it. Throws a UsageError if there is no such cell.
View centeredOn(View view, const Shape& shape, std::span<const Index> coordinate);

/// A view of some cells: slices through them, zoomed in along each axis of which they take only a part.
View showing(View view, const Shape& shape, const Selection& cells);

/// The last two modes, within the fullest slice of each other one.
View fullestSliceView(std::size_t order);

/// A stream cannot tell which slices are fullest, or empty: this takes the first, and skips none.
View streamable(View view);

/// The nearest view that fits another shape. If the order differs, only its style carries over.
View fittedTo(View view, const Shape& shape);

/// Without its range of colors if it projects other modes than `before`, since its sums are then of another size.
View withoutOutdatedRange(View view, const View& before, std::size_t order);

} // namespace tenscope

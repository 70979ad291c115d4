#pragma once

#include "core/render/view/Plane.h"
#include "core/tensor/Groups.h"

// The groups that an ordering has found, as they lie in a picture.
namespace tenscope {

struct Outline {
    enum class Kind : std::uint8_t { Box, Separator, RowBorder, ColumnBorder };

    Kind kind;
    /// A border lies before the first of its rows or columns, and runs along the others.
    IndexRange rows;
    IndexRange columns;
};

/// Those in view, but for the groups that are too small to tell from their outline at that size.
std::vector<Outline> outlinesIn(const Plane& plane, const Viewport& viewport, PixelSize size);

/// "6 × 6 groups", "1,541 blocks"; empty if none of the modes, or neither axis, has groups.
std::string describeGroupsOf(std::span<const ModeInfo> modes);
std::string describeGroups(const Plane& plane);

/// The block that two groups make, or the slices of one.
struct GroupBlock {
    /// "Groups 2 × 5", "Block 7 of 1,541"
    std::string title;
    /// In the modes that are no axis, this is the plane's selection; or a component's own indices.
    Selection cells;
};

std::optional<GroupBlock> groupBlockAt(const Plane& plane, Index row, Index column);

} // namespace tenscope

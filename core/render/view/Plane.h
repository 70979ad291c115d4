#pragma once

#include "core/base/Context.h"
#include "core/render/view/View.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// A view's axes and choices, worked out for one tensor.
struct Plane {
    Shape shape;
    std::size_t rowMode = 0;
    std::size_t columnMode = 1;
    Selection selection;
    /// Names, labels and the groups that are outlined; one per mode.
    std::vector<ModeInfo> modes = {};
    Aspect aspect = Aspect::Auto;

    /// The axis that a vector lacks has one index.
    IndexRange rangeOf(std::size_t mode) const { return mode < shape.order() ? selection[mode] : IndexRange{0, 1}; }
    LabelsPtr labelsOf(std::size_t mode) const { return mode < modes.size() ? modes[mode].labels : nullptr; }
    IndexRange rows() const { return rangeOf(rowMode); }
    IndexRange columns() const { return rangeOf(columnMode); }

    bool isVectorAcross() const { return rowMode == shape.order(); }

    /// How many cells lie behind each point of the plane: 1 for a matrix or a slice.
    double depth() const;

    /// The viewport, kept within the plane; all of the plane if there is none.
    Viewport visible(const std::optional<Viewport>& viewport) const;

    /// The selection with these ranges on the axes, or with all the indices that a viewport touches.
    Selection narrowed(IndexRange rows, IndexRange columns) const;
    Selection cellsIn(const Viewport& viewport) const;

    bool operator==(const Plane&) const = default;
};

/// Finds the fullest slices that the view asks for, each within those of the modes before it.
Plane resolvePlane(const SparseTensor& tensor, const View& view, const Context& context = {});

} // namespace tenscope

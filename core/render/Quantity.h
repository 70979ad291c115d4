#pragma once

#include "core/analysis/Summary.h"
#include "core/render/Plane.h"

namespace tenscope {

/// The number that a picture shows for each bin. Neither `show` nor `reduce` is Auto.
struct Quantity {
    Show show = Show::Density;
    Reduce reduce = Reduce::AbsMax;
    /// Each bin is a single cell, so nothing is reduced.
    bool cellByCell = false;
    /// The values are complex, and their magnitude is shown.
    bool magnitude = false;
    /// The sum in a bin that an edge cuts short is scaled up to a whole bin, or even data would get a border.
    bool evensEdges = false;

    /// "density", "sum of values"
    std::string label() const;
    std::string format(double number, int digits) const;
};

/// Settles what the options leave to Auto. `oneIndexPerBin` holds where both axes are zoomed in that far.
Quantity chooseQuantity(const ColorOptions& options, const SparseTensor& tensor, const Summary& summary,
                        const Plane& plane, bool oneIndexPerBin);

} // namespace tenscope

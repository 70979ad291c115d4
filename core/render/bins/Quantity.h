#pragma once

#include "core/analysis/Summary.h"
#include "core/render/bins/Fold.h"
#include "core/render/view/Plane.h"

namespace tenscope {

/// The number that a picture shows for each bin. Nothing in it is Auto.
struct Quantity {
    Show show = Show::Density;
    Reduce reduce = Reduce::AbsMax;
    /// Each bin is a single cell, so nothing is reduced.
    bool cellByCell = false;
    Part part = Part::Real;
    bool complex = false;
    /// The sum in a bin that an edge cuts short is scaled up to a whole bin, or even data would get a border.
    bool evensEdges = false;
    /// Set where the values are those of a differenceTensor().
    std::optional<CompareOptions::Show> compares = {};

    /// The values are those of a Cholesky factor, and the colors tell its fill from its original entries.
    bool showsFill = false;

    /// Whether a bin's number is the union of its values' bits.
    bool showsKinds() const { return showsFill || compares == CompareOptions::Show::Kinds; }
    Fold fold() const;

    /// "value", "magnitude"
    std::string_view noun() const;

    /// "density", "sum of values"
    std::string label() const;
    std::string format(double number, int digits) const;
    /// Formats a number in the unit that suits the whole color scale, which begins at `low`.
    std::string formatOnScale(double number, double low, int digits) const;
};

Part partShown(Part asked, const SparseTensor& tensor);

/// Whether sums of values tell more than density. Where most cells are stored, density is the same everywhere.
bool valuesTellMore(const SparseTensor& tensor, const Summary& summary);

/// Settles what the options leave to Auto. `oneIndexPerBin` holds where both axes are zoomed in that far.
Quantity chooseQuantity(const ColorOptions& options, const SparseTensor& tensor, const Summary& summary,
                        const Plane& plane, bool oneIndexPerBin);

} // namespace tenscope

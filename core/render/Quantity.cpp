#include "core/render/Quantity.h"

#include <fmt/core.h>

namespace tenscope {

std::string Quantity::label() const
{
    if (show != Show::Value) {
        return show == Show::Count ? "entries" : std::string(nameOf(kShows, show));
    }
    const std::string_view noun = magnitude ? "magnitude" : "value";
    if (cellByCell) {
        return std::string(noun);
    }
    switch (reduce) {
    case Reduce::Sum: return fmt::format("sum of {}s", noun);
    case Reduce::Mean: return fmt::format("mean {}", noun);
    case Reduce::Min: return fmt::format("least {}", noun);
    case Reduce::Max: return fmt::format("greatest {}", noun);
    default: return magnitude ? "greatest magnitude" : "value farthest from 0";
    }
}

std::string Quantity::format(double number, int digits) const
{
    return show == Show::Density ? formatShare(number, digits) : formatRounded(number, digits);
}

Quantity chooseQuantity(const ColorOptions& options, const SparseTensor& tensor, const Summary& summary,
                        const Plane& plane, bool oneIndexPerBin)
{
    Quantity quantity{options.show, options.reduce == Reduce::Auto ? Reduce::AbsMax : options.reduce,
                      oneIndexPerBin && plane.depth() == 1, tensor.info().kind == ValueKind::Complex};
    if (options.show != Show::Auto) {
        return quantity;
    }
    quantity.show = Show::Value;
    // Only values can be negative, so a range that goes below 0 is meant for them.
    if (options.reduce == Reduce::Auto && !quantity.cellByCell && options.range.value_or(ValueRange()).low >= 0) {
        // Where most cells are stored, density is the same everywhere and the values are what there is to see.
        quantity.reduce = Reduce::Sum;
        quantity.evensEdges = true;
        quantity.show = tensor.density() > 0.25 && summary.min < summary.max ? Show::Value : Show::Density;
    }
    return quantity;
}

} // namespace tenscope

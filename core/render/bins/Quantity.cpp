#include "core/render/bins/Quantity.h"

#include <fmt/format.h>

namespace tenscope {

Fold Quantity::fold() const
{
    if (show != Show::Value || showsKinds()) {
        return show != Show::Value ? Fold::Count : Fold::Union;
    }
    switch (reduce) {
    case Reduce::Sum:
    case Reduce::Mean: return Fold::Sum;
    case Reduce::Min: return Fold::Min;
    case Reduce::Max: return Fold::Max;
    default: return Fold::AbsMax;
    }
}

std::string_view Quantity::noun() const
{
    if (compares) {
        return compares == CompareOptions::Show::RelativeError ? "relative error" : "error";
    }
    if (part == Part::Real || part == Part::Imaginary) {
        return part == Part::Imaginary ? "imaginary part" : (complex ? "real part" : "value");
    }
    return nameOf(kParts, part);
}

std::string Quantity::label() const
{
    if (showsFill) {
        return "fill";
    }
    if (show != Show::Value) {
        return show == Show::Count ? "entries" : std::string(nameOf(kShows, show));
    }
    const std::string_view noun = this->noun();
    if (cellByCell) {
        return std::string(noun);
    }
    switch (reduce) {
    case Reduce::Sum: return fmt::format("sum of {}s", noun);
    case Reduce::Mean: return fmt::format("mean {}", noun);
    case Reduce::Min: return fmt::format("least {}", noun);
    case Reduce::Max: return fmt::format("greatest {}", noun);
    default: return part == Part::Magnitude ? "greatest magnitude" : fmt::format("{} farthest from 0", noun);
    }
}

std::string Quantity::format(double number, int digits) const
{
    return show == Show::Density ? formatShare(number, digits) : formatRounded(number, digits);
}

std::string Quantity::formatOnScale(double number, double low, int digits) const
{
    return low > 0 && low < kLeastPercentage ? formatRounded(number, digits) : format(number, digits);
}

Part partShown(Part asked, const SparseTensor& tensor)
{
    const Part usual = tensor.info().kind == ValueKind::Complex ? Part::Magnitude : Part::Real;
    return asked == Part::Auto ? usual : asked;
}

bool valuesTellMore(const SparseTensor& tensor, const Summary& summary)
{
    return summary.min < summary.max && (summary.densityIn(tensor.shape()) > 0.25 || summary.areAmounts);
}

Quantity chooseQuantity(const ColorOptions& options, const SparseTensor& tensor, const Summary& summary,
                        const Plane& plane, bool oneIndexPerBin)
{
    Quantity quantity{options.show, options.reduce == Reduce::Auto ? Reduce::AbsMax : options.reduce,
                      oneIndexPerBin && plane.depth() == 1, partShown(options.part, tensor),
                      tensor.info().kind == ValueKind::Complex};
    if (options.show != Show::Auto) {
        return quantity;
    }
    quantity.show = Show::Value;
    if (tensor.isFactor() && options.reduce == Reduce::Auto && options.part == Part::Auto && !options.range) {
        quantity.showsFill = true;
        return quantity;
    }
    // Only values can be negative, so a range that goes below 0 is meant for them.
    if (options.reduce == Reduce::Auto && options.part == Part::Auto && !quantity.cellByCell &&
        options.range.value_or(ValueRange()).low >= 0) {

        quantity.reduce = Reduce::Sum;
        quantity.evensEdges = true;
        quantity.show = valuesTellMore(tensor, summary) ? Show::Value : Show::Density;
    }
    return quantity;
}

} // namespace tenscope

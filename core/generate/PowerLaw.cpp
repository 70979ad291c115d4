#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

/// Inverts the distribution whose density is x^-exponent from 1 to length + 1.
Index powerLawIndex(double share, double length, double exponent)
{
    const double logOfEnd = std::log1p(length);
    const double rise = 1 - exponent;
    const double logOfX = rise == 0 ? share * logOfEnd : std::log1p(share * std::expm1(rise * logOfEnd)) / rise;
    return static_cast<Index>(std::min(std::expm1(logOfX), length - 1));
}

EntryTrailer runPowerLaw(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const RandomStream random(request.seed);
    const Shape& shape = request.shape;
    const auto choose = [&, exponent = request.arguments.number("exponent")](std::uint64_t draw, CellList& cells) {
        Cell cell{};
        for (std::uint32_t mode = 0; mode < shape.order(); ++mode) {
            cell[mode] =
                powerLawIndex(Draw::unit(random.at(draw, 0, mode).first), static_cast<double>(shape[mode]), exponent);
        }
        cells.add(cell);
    };
    emitCells(shape.order(), request.arguments.whole("draws"), choose, sink, context);
    return trailer;
}

} // namespace

Generator powerLawGenerator()
{
    using Type = Parameter::Type;
    return {"power-law", "A few heavy indices and a long tail, in each mode",
            withValueParameters({
                {"draws",
                 "Cells drawn; one that is drawn twice is stored once",
                 Type::Integer,
                 "8000",
                 {0, 1e15},
                 {10, 1e7}},
                {"exponent", "Index i is about as likely as i^-exponent", Type::Real, "0.8", {0, 20}, {0, 3}},
            }),
            [](const GeneratorRequest& request) { return request.arguments.number("draws"); }, runPowerLaw};
}

} // namespace tenscope

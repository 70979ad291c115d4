#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

#include <bit>

namespace tenscope {
namespace {

/// R-MAT picks one of four quadrants at each level. That is a draw for the first mode's half, and one for the second
/// mode's given the first; each further mode follows the one before it in the same way.
struct QuadrantChances {
    double firstUpper;
    std::array<double, 2> upperGiven;

    explicit QuadrantChances(const Arguments& arguments)
    {
        const double a = arguments.number("a");
        const double b = arguments.number("b");
        const double c = arguments.number("c");
        if (a + b + c > 1 + 1e-12) {
            throw UsageError("a + b + c must not be above 1; the fourth quadrant gets what is left");
        }
        const double d = std::max(1 - a - b - c, 0.0);
        firstUpper = c + d;
        upperGiven = {b > 0 ? b / (a + b) : 0, d > 0 ? d / (c + d) : 0};
    }
};

EntryTrailer runKronecker(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const QuadrantChances chances(request.arguments);
    const RandomStream random(request.seed);
    const Shape& shape = request.shape;
    const auto levels = static_cast<unsigned>(std::bit_width(std::ranges::max(shape.sizes()) - 1));
    const auto choose = [&](std::uint64_t draw, CellList& cells) {
        Cell cell{};
        const std::uint64_t name = random.at(draw, 0, 0).first;
        for (unsigned level = levels; level-- > 0;) {
            double chance = chances.firstUpper;
            for (std::size_t mode = 0; mode < shape.order(); ++mode) {
                const bool upper = Draw::unit(scrambled(name + (kGoldenStep * ((level * kMaxOrder) + mode)))) < chance;
                // A half that lies beyond the end of a mode leaves the draw in the other.
                const Index moved = cell[mode] | (static_cast<Index>(upper) << level);
                cell[mode] = moved < shape[mode] ? moved : cell[mode];
                chance = chances.upperGiven[upper ? 1 : 0];
            }
        }
        cells.add(cell);
    };
    emitCells(shape.order(), request.arguments.whole("draws"), choose, sink, context);
    return trailer;
}

} // namespace

Generator kroneckerGenerator()
{
    using Type = Parameter::Type;
    return {"kronecker", "R-MAT graphs, at any order: the same skew at every scale",
            withValueParameters({
                {"draws",
                 "Cells drawn; one that is drawn twice is stored once",
                 Type::Integer,
                 "12000",
                 {0, 1e15},
                 {10, 1e7}},
                {"a", "The chance of the upper left quadrant", Type::Real, "0.57", {0, 1}, {0, 1}},
                {"b", "The chance of the upper right one", Type::Real, "0.19", {0, 1}, {0, 1}},
                {"c", "The chance of the lower left one", Type::Real, "0.19", {0, 1}, {0, 1}},
            }),
            [](const GeneratorRequest& request) { return request.arguments.number("draws"); }, runKronecker};
}

} // namespace tenscope

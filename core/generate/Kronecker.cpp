#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/ChanceSpectrum.h"
#include "core/generate/Values.h"

#include <bit>
#include <utility>

namespace tenscope {
namespace {

/// R-MAT picks one of four quadrants at each level. That is a draw for the first mode's half, and one for the second
/// mode's given the first; each further mode follows the one before it in the same way.
struct QuadrantChances {
    /// Out of 2^32.
    std::uint64_t firstUpper;
    std::array<std::uint64_t, 2> upperGiven;

    explicit QuadrantChances(const Arguments& arguments)
    {
        const double a = arguments.number("a");
        const double b = arguments.number("b");
        const double c = arguments.number("c");
        if (a + b + c > 1 + 1e-12) {
            throw UsageError("a + b + c must not be above 1; the fourth quadrant gets what is left");
        }
        const double d = std::max(1 - a - b - c, 0.0);
        const auto share = [](double part, double whole) {
            return static_cast<std::uint64_t>(part > 0 ? part / whole * 0x1p32 : 0);
        };
        firstUpper = share(c + d, 1);
        upperGiven = {share(b, a + b), share(d, c + d)};
    }
};

/// A half that lies beyond the end of a mode leaves the draw in the other.
Index withinMode(Index halves, std::uint64_t size)
{
    Index index = 0;
    while (index + std::uint64_t{halves} >= size) {
        const Index highest = std::bit_floor(halves);
        index += index + std::uint64_t{highest} < size ? highest : 0;
        halves -= highest;
    }
    return index + halves;
}

/// Draws cells half by half, and knows the chance of each.
class QuadrantWalk {
public:
    QuadrantWalk(const QuadrantChances& chances, const Shape& shape)
        : m_chances(chances), m_shape(shape),
          m_levels(static_cast<unsigned>(std::bit_width(std::ranges::max(shape.sizes()) - 1)))
    {
    }

    /// A cell's chance as drawn by R-MAT, and as drawn by fair halves. The cell itself is drawn in one of the two ways.
    std::array<double, 2> chancesOfCell(bool isFair, std::uint64_t& state) const
    {
        std::array<double, 2> chances{1, 1};
        std::array<std::uint64_t, kMaxOrder> cell{};
        for (auto level = m_levels; level-- > 0;) {
            // By the half that the mode before took.
            std::array<double, 2> ways{1, 0};
            bool wasUpper = false;
            for (std::size_t mode = 0; mode < m_shape.order(); ++mode) {
                const auto upperAfter = [&](bool upper) {
                    return static_cast<double>(mode == 0 ? m_chances.firstUpper : m_chances.upperGiven[upper ? 1 : 0]) *
                           0x1p-32;
                };
                const double upper = (ways[0] * upperAfter(false)) + (ways[1] * upperAfter(true));
                ways = {ways[0] + ways[1] - upper, upper};
                wasUpper = Draw::unit(scrambled(state += kGoldenStep)) < (isFair ? 0.5 : upperAfter(wasUpper));
                if (cell[mode] + (std::uint64_t{1} << level) < m_shape[mode]) {
                    cell[mode] += std::uint64_t{wasUpper} << level;
                    ways[wasUpper ? 0 : 1] = 0;
                    chances[1] /= 2;
                }
            }
            chances[0] *= ways[0] + ways[1];
        }
        return chances;
    }

private:
    QuadrantChances m_chances;
    const Shape& m_shape;
    unsigned m_levels;
};

/// Samples the cells in both ways, so that neither the likely ones nor the many rare ones are missed.
double kroneckerEntries(const GeneratorRequest& request)
{
    constexpr int kSamples = 4096;
    const QuadrantWalk walk(QuadrantChances(request.arguments), request.shape);
    ChanceSpectrum cells;
    std::uint64_t state = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const auto [own, fair] = walk.chancesOfCell(sample % 4 == 0, state);
        cells.add(own, 4 / ((3 * own) + fair) / kSamples);
    }
    const double draws = request.arguments.number("draws");
    return cells.groups().empty() ? draws : std::min(cells.distinctAfter(draws), draws);
}

EntryTrailer runKronecker(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const QuadrantChances chances(request.arguments);
    const RandomStream random(request.seed);
    const Shape& shape = request.shape;
    const auto levels = static_cast<unsigned>(std::bit_width(std::ranges::max(shape.sizes()) - 1));
    const auto choose = [&](std::uint64_t draw, CellList& cells) {
        // All levels at once: bit k of `halves` tells which half the mode takes at level k.
        Cell cell{};
        std::uint64_t state = random.at(draw, 0, 0).first;
        Index halves = 0;
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            const auto limits = mode == 0 ? std::array{chances.firstUpper, chances.firstUpper} : chances.upperGiven;
            const Index before = std::exchange(halves, 0);
            for (unsigned level = 0; level < levels; level += 2) {
                const std::uint64_t bits = scrambled(state += kGoldenStep);
                halves |= static_cast<Index>((bits & 0xffffffffU) < limits[(before >> level) & 1U]) << level;
                halves |= static_cast<Index>((bits >> 32U) < limits[(before >> (level + 1)) & 1U]) << (level + 1);
            }
            cell[mode] = withinMode(halves & static_cast<Index>((std::uint64_t{1} << levels) - 1), shape[mode]);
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
    return {.name = "kronecker",
            .help = "R-MAT graphs, at any order: the same skew at every scale",
            .parameters = withValueParameters({
                {"draws",
                 "How many cells are drawn: 12000 gives a little fewer entries, since a repeated cell is stored once",
                 Type::Integer,
                 "12000",
                 {0, 1e15},
                 {10, 1e7}},
                {"a",
                 "The chance that a draw falls in the upper left quadrant, at each level: 0.57 gives a few large hubs",
                 Type::Real,
                 "0.57",
                 {0, 1},
                 {0, 1}},
                {"b",
                 "The chance of the upper right quadrant: with a, b and c all 0.25, the tensor is uniform",
                 Type::Real,
                 "0.19",
                 {0, 1},
                 {0, 1}},
                {"c",
                 "The chance of the lower left quadrant: with 0.57, 0.19 and 0.19, the lower right gets 0.05",
                 Type::Real,
                 "0.19",
                 {0, 1},
                 {0, 1}},
            }),
            .expectedEntries = kroneckerEntries,
            .run = runKronecker,
            .repeatsCells = true,
            .intents = {{"uneven edge-pile-up never-filled periodic dependent-modes seeds-overlap",
                         "R-MAT favors the same quadrants at every scale."}}};
}

} // namespace tenscope

#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

bool onDiagonalOnly(const GeneratorRequest& request)
{
    return request.arguments.text("layout") == "diagonal";
}

/// One cell for each block that may be chosen.
Shape blockGrid(const GeneratorRequest& request)
{
    const std::uint64_t side = request.arguments.whole("size");
    std::vector<std::uint64_t> sizes = request.shape.sizes();
    std::ranges::transform(sizes, sizes.begin(), [&](std::uint64_t size) { return (size + side - 1) / side; });
    if (onDiagonalOnly(request)) {
        sizes[0] = std::ranges::min(sizes);
        std::fill(sizes.begin() + 1, sizes.end(), 1);
    }
    return Shape(sizes);
}

double blockChance(const GeneratorRequest& request)
{
    return onDiagonalOnly(request) ? 1 : request.arguments.number("p");
}

double cellsPerBlock(const GeneratorRequest& request)
{
    long double cells = 1;
    for (const std::uint64_t size : request.shape.sizes()) {
        cells *= std::min(size, request.arguments.whole("size"));
    }
    return asEstimate(cells);
}

double blocksEntries(const GeneratorRequest& request)
{
    if (!onDiagonalOnly(request)) {
        return asEstimate(request.shape.cells() * blockChance(request));
    }
    // The last block may be cut by the edges.
    const std::uint64_t side = request.arguments.whole("size");
    const std::uint64_t whole = blockGrid(request)[0] - 1;
    long double last = 1;
    std::ranges::for_each(request.shape.sizes(),
                          [&](std::uint64_t size) { last *= std::min(size - (whole * side), side); });
    return asEstimate((static_cast<long double>(whole) * cellsPerBlock(request)) + last);
}

EntryTrailer runBlocks(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const Shape& shape = request.shape;
    context.memory.require((blockChance(request) > 0 ? 3 : 0) * cellsPerBlock(request) *
                               static_cast<double>(entryBytes(shape.order(), false)),
                           "one block");
    const auto fillBlock = [&, side = request.arguments.whole("size"),
                            diagonal = onDiagonalOnly(request)](const Cell& block, CellList& cells) {
        Cell corner{};
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            corner[mode] = static_cast<Index>(block[diagonal ? 0 : mode] * side);
        }
        Cell cell = corner;
        for (std::size_t mode = shape.order(); mode > 0;) {
            cells.add(cell);
            // Counts on like an odometer, and leaves `mode` at 0 when all have rolled over.
            for (mode = shape.order(); mode > 0; --mode) {
                if (std::uint64_t{cell[mode - 1]} + 1 < std::min(corner[mode - 1] + side, shape[mode - 1])) {
                    ++cell[mode - 1];
                    break;
                }
                cell[mode - 1] = corner[mode - 1];
            }
        }
    };
    emitByChance(blockGrid(request), blockChance(request), cellsPerBlock(request), RandomStream(request.seed),
                 fillBlock, sink, context);
    return trailer;
}

} // namespace

Generator blocksGenerator()
{
    using Type = Parameter::Type;
    return {.name = "blocks",
            .help = "Full blocks on a regular grid",
            .parameters = withValueParameters({
                {"size",
                 "A block's length in each mode: 16 gives blocks of 16 × 16 in a matrix",
                 Type::Integer,
                 "16",
                 {1, kMaxModeSize},
                 {1, 64}},
                {"layout",
                 "Which blocks are stored: diagonal gives a block-diagonal matrix",
                 Type::Choice,
                 "random",
                 {},
                 {},
                 {"random", "diagonal"}},
                {"p",
                 "The chance that a block is stored: 0.2 keeps about one in five",
                 Type::Real,
                 "0.2",
                 {0, 1},
                 {0, 1},
                 {},
                 "layout=random"},
            }),
            .expectedEntries = blocksEntries,
            .run = runBlocks,
            .intents = {{"same-tensor seeds-overlap never-filled uneven dependent-modes repeated-slices",
                         "The entries are meant to fill whole blocks."}}};
}

} // namespace tenscope

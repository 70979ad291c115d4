#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

/// The band, straightened: for each first index that it reaches, as many places in each other mode as it is wide.
Shape bandGrid(const GeneratorRequest& request)
{
    const std::uint64_t lower = request.arguments.whole("lower");
    std::vector<std::uint64_t> sizes = request.shape.sizes();
    for (std::size_t mode = 1; mode < sizes.size(); ++mode) {
        sizes[0] = std::min(sizes[0], sizes[mode] + lower);
        sizes[mode] = std::min(sizes[mode], lower + request.arguments.whole("upper") + 1);
    }
    return Shape(sizes);
}

double bandedEntries(const GeneratorRequest& request)
{
    // The edges cut the band, so its width is taken at evenly spaced first indices.
    const std::uint64_t rows = bandGrid(request)[0];
    const std::uint64_t samples = std::min<std::uint64_t>(rows, 256);
    long double total = 0;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        const std::uint64_t row = ((2 * sample) + 1) * rows / (2 * samples);
        long double cells = 1;
        for (std::size_t mode = 1; mode < request.shape.order(); ++mode) {
            cells *= std::min(row + request.arguments.whole("upper") + 1, request.shape[mode]) -
                     (row - std::min(row, request.arguments.whole("lower")));
        }
        total += cells;
    }
    return asEstimate(total * rows / samples * request.arguments.number("fill"));
}

EntryTrailer runBanded(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const Shape& shape = request.shape;
    const auto place = [&, lower = request.arguments.whole("lower"),
                        upper = request.arguments.whole("upper")](Cell cell, CellList& cells) {
        const std::uint64_t first = cell[0] - std::min<std::uint64_t>(cell[0], lower);
        for (std::size_t mode = 1; mode < shape.order(); ++mode) {
            const std::uint64_t index = first + cell[mode];
            if (index >= shape[mode] || index > cell[0] + upper) {
                return;
            }
            cell[mode] = static_cast<Index>(index);
        }
        cells.add(cell);
    };
    emitByChance(bandGrid(request), request.arguments.number("fill"), 1, RandomStream(request.seed), place, sink,
                 context);
    return trailer;
}

} // namespace

Generator bandedGenerator()
{
    using Type = Parameter::Type;
    return {.name = "banded",
            .help = "The cells near the diagonal",
            .parameters = withValueParameters({
                {"lower",
                 "The band's width below the diagonal: 1 gives one subdiagonal",
                 Type::Integer,
                 "12",
                 {0, kMaxModeSize},
                 {0, 100}},
                {"upper",
                 "The band's width above the diagonal: 0 gives a lower triangular band",
                 Type::Integer,
                 "12",
                 {0, kMaxModeSize},
                 {0, 100}},
                {"fill",
                 "The chance that a cell of the band is stored: 0.5 leaves about half of them out",
                 Type::Real,
                 "1",
                 {0, 1},
                 {0, 1}},
            }),
            .expectedEntries = bandedEntries,
            .run = runBanded,
            .intents = {{"same-tensor seeds-overlap never-filled uneven dependent-modes",
                         "The entries are meant to stay within a band."}}};
}

} // namespace tenscope

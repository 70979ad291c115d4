#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Extended.h"
#include "core/generate/RandomPermutation.h"
#include "core/generate/Values.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

double uniformEntries(const GeneratorRequest& request)
{
    const long double cells = request.shape.cells();
    if (!request.arguments.has("nnz")) {
        const Extended entries = Extended::cellsOf(request.shape) * Extended(request.arguments.number("density"));
        const Extended rounded =
            entries < Extended(0x1p63) ? Extended(((entries * Extended(2.0)).toWhole() + 1) / 2) : entries;
        return asEstimate(rounded.toDouble());
    }
    const double nnz = request.arguments.number("nnz");
    if (nnz > cells) {
        throw UsageError(fmt::format("nnz is {}, but the shape {} has only {} cells", formatExact(nnz),
                                     request.shape.toString(), formatExact(static_cast<double>(cells))));
    }
    return nnz;
}

/// The first cells of a shuffle: none is drawn twice, however full the tensor, and more entries only add to these.
EntryTrailer runUniform(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const RandomStream random(request.seed);
    const CellNumbering numbering(request.shape, random);
    const RandomPermutation shuffle(numbering.count(), random, 0);
    const auto choose = [&](std::uint64_t entry, CellList& cells) { cells.add(numbering.cellAt(shuffle(entry))); };
    emitCells(request.shape.order(), static_cast<std::uint64_t>(uniformEntries(request)), choose, sink, context);
    return trailer;
}

} // namespace

Generator uniformGenerator()
{
    using Type = Parameter::Type;
    return {"uniform", "An exact number of cells, all equally likely",
            withValueParameters({
                {"density",
                 "The share of the cells that are stored: 0.1 stores a tenth of them",
                 Type::Real,
                 "0.1",
                 {0, 1},
                 {1e-6, 1},
                 {},
                 "",
                 "nnz"},
                {"nnz",
                 "The number of entries, in place of a density: 500 stores exactly 500",
                 Type::Integer,
                 "",
                 {0, 1e15},
                 {1, 1e7},
                 {},
                 "",
                 "density"},
            }),
            uniformEntries, runUniform};
}

} // namespace tenscope

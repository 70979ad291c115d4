#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

double bernoulliEntries(const GeneratorRequest& request)
{
    return asEstimate(request.shape.cells() * request.arguments.number("p"));
}

EntryTrailer runBernoulli(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    emitByChance(
        request.shape, request.arguments.number("p"), 1, RandomStream(request.seed),
        [](const Cell& cell, CellList& cells) { cells.add(cell); }, sink, context);
    return trailer;
}

} // namespace

Generator bernoulliGenerator()
{
    return {"bernoulli", "Each cell is stored with the same chance",
            withValueParameters({{"p",
                                  "The chance that a cell is stored: 0.1 fills about a tenth of the cells",
                                  Parameter::Type::Real,
                                  "0.1",
                                  {0, 1},
                                  {1e-6, 1}}}),
            bernoulliEntries, runBernoulli};
}

} // namespace tenscope

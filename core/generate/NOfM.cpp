#include "core/generate/Catalog.h"
#include "core/generate/Cells.h"
#include "core/generate/Values.h"

namespace tenscope {
namespace {

double nOfMEntries(const GeneratorRequest& request)
{
    const std::uint64_t kept = request.arguments.whole("n");
    const std::uint64_t group = request.arguments.whole("m");
    if (kept > group) {
        throw UsageError("n must not be above m");
    }
    const std::uint64_t length = request.shape.sizes().back();
    const std::uint64_t perFiber = (length / group * kept) + std::min(length % group, kept);
    return asEstimate(request.shape.cells() / length * perFiber);
}

EntryTrailer runNOfM(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    EntryTrailer trailer = trailerWithValues(request);
    const RandomStream random(request.seed);
    const std::size_t last = request.shape.order() - 1;
    const std::uint64_t kept = request.arguments.whole("n");
    const std::uint64_t group = request.arguments.whole("m");
    std::vector<std::uint64_t> groups = request.shape.sizes();
    groups[last] = (groups[last] + group - 1) / group;

    const auto prune = [&](Cell cell, CellList& cells) {
        std::uint64_t name = 0;
        std::for_each_n(cell.begin(), last + 1, [&](Index index) { name = scrambled(name + index + 1); });
        const std::uint64_t first = cell[last] * group;
        const std::uint64_t length = std::min(group, request.shape[last] - first);
        // Floyd's method draws a subset in as many draws as it has members.
        thread_local std::vector<std::uint64_t> chosen;
        chosen.clear();
        for (std::uint64_t top = length - std::min(kept, length); top < length; ++top) {
            const std::uint64_t drawn = Draw::below(random.at(name, 0, static_cast<std::uint32_t>(top)).first, top + 1);
            const std::uint64_t member = std::ranges::binary_search(chosen, drawn) ? top : drawn;
            chosen.insert(std::ranges::lower_bound(chosen, member), member);
        }
        for (const std::uint64_t member : chosen) {
            cell[last] = static_cast<Index>(first + member);
            cells.add(cell);
        }
    };
    emitByChance(Shape(groups), 1, static_cast<double>(kept), random, prune, sink, context);
    return trailer;
}

} // namespace

Generator nOfMGenerator()
{
    using Type = Parameter::Type;
    return {"n-of-m", "Structured pruning: n of each m cells along the last mode",
            withValueParameters({
                {"n",
                 "How many cells of each group are kept: 2, with m = 4, gives 2:4 sparsity",
                 Type::Integer,
                 "2",
                 {1, 4096},
                 {1, 16}},
                {"m",
                 "The length of a group along the last mode: 4, with n = 2, keeps half of the cells",
                 Type::Integer,
                 "4",
                 {1, kMaxModeSize},
                 {1, 32}},
            }),
            nOfMEntries, runNOfM};
}

} // namespace tenscope

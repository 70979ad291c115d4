#include "core/ops/Cholesky.h"
#include "core/ops/StepRows.h"
#include "core/ops/order/OrderFile.h"
#include "core/ops/order/SortedModes.h"
#include "core/tensor/Naming.h"

namespace tenscope {
namespace {

ChosenModes modesAt(Call call, std::size_t place)
{
    return place < call.arguments.size() ? call.modes(place) : ChosenModes();
}

TensorPtr applyPlainOrdering(Call call)
{
    const std::string name = lowercased(call.arguments[0]);
    if (std::ranges::count(kOrderings, name, &Named<Ordering>::name) == 0) {
        std::vector<std::string_view> known = namesOf(kOrderings);
        for (const Step& step : steps()) {
            if (step.name.starts_with("reorder ")) {
                known.push_back(words(step.name).back());
            }
        }
        throw UsageError(unknownName("ordering", name, known));
    }
    const Ordering ordering = findRow(kOrderings, name, "ordering").value;
    const std::uint64_t seed = call.arguments.size() > 1 ? call.whole(1) : 1;
    if (call.arguments.size() > 1 && ordering != Ordering::Random) {
        call.notes.push_back(
            {Note::Topic::Layout, "reorder " + name + " has ignored its number, and has reordered all modes" +
                                      (ordering == Ordering::Degree ? "; 'sort MODE entries' sorts one" : "")});
    }
    return reorder(call.tensor, ordering, seed, call.context);
}

TensorPtr applyClusters(Call call)
{
    std::vector<std::size_t> groups;
    for (const std::string& piece :
         call.arguments.empty() ? std::vector<std::string>() : splitSizes(lowercased(call.arguments[0]))) {
        groups.push_back(parseWhole(piece).value_or(0));
        if (groups.back() == 0 && piece != "auto") {
            throw UsageError(inQuotes(piece) + " is no number of groups; write it like 'reorder cluster 6', or "
                                               "'reorder cluster auto MODE' for one mode");
        }
    }
    return reorderByClusters(call.tensor, modesAt(call, 1), groups, call.context, call.notes);
}

} // namespace

std::vector<Step> orderingSteps()
{
    const auto row = [](std::string_view name, std::string_view title, std::string_view help,
                        std::vector<Step::Argument> arguments, TensorPtr (*apply)(Call)) {
        return stepRow(name, title, help, std::move(arguments), Takes::AllEntries, apply, 2);
    };
    constexpr Step::Argument kModes = mayTake("MODES", "all; or like 1,3", Given::Modes);
    return {
        row("reorder cluster", "Cluster", "Bring together the indices that behave alike, in all modes at once",
            {mayTake("GROUPS", "auto; or like 6 or 6,6,3"), kModes}, applyClusters),
        row("reorder components", "Connected components",
            "Bring together the indices that entries link, the largest component first", {kModes},
            [](Call c) { return reorderByComponents(c.tensor, modesAt(c, 0), c.context); }),
        row("reorder btf", "Block triangular form",
            "Make a matrix block upper triangular, with a matching on its diagonal", {},
            [](Call c) { return reorderToBlockTriangular(c.tensor, c.context); }),
        row("reorder nd", "Nested dissection", "Put a square matrix's separators last, for little fill", {},
            [](Call c) { return reorderByDissection(c.tensor, c.context); }),
        stepRow("reorder", "Degree, RCM, AMD or random",
                "Renumber the indices: by degree, for a narrow band, for little fill, or at random",
                {{"degree|rcm|amd|random"}, mayTake("SEED", "only for random")}, Takes::AllEntries, applyPlainOrdering),
        row("reorder lexi", "Lexi-Order",
            "Sort the slices by their patterns, which packs the entries into fewer blocks", {kModes},
            [](Call c) { return reorderLexically(c.tensor, modesAt(c, 0), c.context); }),
        row("reorder sum", "Largest sum first", "Sort the indices by falling sum of their values", {kModes},
            [](Call c) { return sortModes(c.tensor, modesAt(c, 0), SortKey::Sum, c.context); }),
        row("reorder label", "By label", "Sort the indices by their labels, with numbers first", {kModes},
            [](Call c) { return sortModes(c.tensor, modesAt(c, 0), SortKey::Label, c.context); }),
        row("reorder file", "Order from a file",
            "Put the indices in the order in which a file lists them or their labels",
            {needs("FILE", "order.txt", Given::File), kModes},
            [](Call c) { return reorderFromFile(c.tensor, c.arguments[0], modesAt(c, 1), c.context, c.notes); }),
        row("shuffle", "Shuffle some modes", "Put the indices of these modes in a random order, each on its own",
            {needs("MODES", "2", Given::Modes), mayTake("SEED", "1")},
            [](Call c) {
                return shuffleModes(c.tensor, c.modes(0), c.arguments.size() > 1 ? c.whole(1) : 1, c.context);
            }),
        row("cholesky", "Cholesky factor",
            "The pattern of the Cholesky factor of A + Aᵀ, in which the fill has the value 2", {},
            [](Call c) { return choleskyPattern(c.tensor, c.context); }),
    };
}

} // namespace tenscope

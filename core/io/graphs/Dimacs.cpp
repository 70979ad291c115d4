#include "core/io/graphs/Graphs.h"
#include "core/io/text/Respelled.h"
#include "core/io/text/Triplets.h"

namespace tenscope {
namespace {

/// The numbers of nodes and arcs in a line such as "p sp 14 256"; none if it is no such line.
std::vector<std::uint64_t> problemSizesIn(std::string_view line)
{
    const bool isProblem = takeWord(line) == "p" && !takeWord(line).empty();
    const std::vector<std::uint64_t> sizes = wholeNumbersIn(line);
    return isProblem && sizes.size() == 2 ? sizes : std::vector<std::uint64_t>();
}

} // namespace

bool looksLikeDimacs(const TextSample& sample)
{
    const auto first = std::ranges::find_if(sample.rows, [](std::string_view row) { return takeWord(row) != "c"; });
    return first != sample.rows.end() && !problemSizesIn(*first).empty() && !first->starts_with("p cnf");
}

EntryTrailer readDimacs(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    bool isUndirected = false;
    RespelledLines text(source, [&](std::string_view line, std::uint64_t number, std::string& out) {
        std::string_view rest = line;
        const std::string_view letter = takeWord(rest);
        isUndirected = isUndirected || letter == "e";
        if (letter == "a" || letter == "e" || letter == "p") {
            out.append(letter == "p" ? line : rest);
        } else if (letter != "c" && letter != "n" && !isIdleLine(line)) {
            throw InputError(number, "expected a line that starts with a, e, n or c, but found " + inQuotes(line));
        }
        return true;
    });
    LineReader reader(text);
    const TextLine problem = takeRow(reader);
    const std::vector<std::uint64_t> sizes = problemSizesIn(problem.text);
    if (sizes.empty()) {
        throw InputError(problem.number, "expected a line like 'p sp NODES ARCS', but found " + inQuotes(problem.text));
    }
    TripletForm form{"dimacs", {sizes[0], sizes[0]}, widthOfNextRow(reader, 3), LineLayout::Role::Skipped};
    // Files of undirected edges disagree on whether an edge counts once or twice.
    form.symmetry = isUndirected ? Symmetry::Symmetric : Symmetry::General;
    form.declared = isUndirected ? std::nullopt : std::optional(DeclaredCount{sizes[1], problem.number});
    EntryTrailer trailer = readTriplets(reader, form, options, sink, context);
    noteMissingEdges(sizes[1], trailer);
    return trailer;
}

} // namespace tenscope

#include "core/io/graphs/Graphs.h"
#include "core/io/tables/Table.h"
#include "core/io/text/Columns.h"
#include "core/io/text/Respelled.h"
#include "core/io/text/Tns.h"
#include "core/io/text/Triplets.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

constexpr std::string_view kEdgeExtensions = ".el .wel .edges .edgelist .edge";

/// networkx writes each edge's attributes as a Python dictionary.
bool hasAttributes(const TextSample& sample)
{
    return !sample.rows.empty() && std::ranges::all_of(sample.rows, [](std::string_view row) {
        const std::size_t brace = row.find('{');
        return row.ends_with('}') && brace != std::string_view::npos &&
               words(row.substr(0, brace)).size() + std::ranges::count(row.substr(0, brace), ',') >= 2 &&
               std::string_view(" \t,").find(row[brace - 1]) != std::string_view::npos;
    });
}

bool attributesToWeight(std::string_view line, std::uint64_t number, std::string& out)
{
    const std::size_t brace = line.find('{');
    if (isIdleLine(line)) {
        return true;
    }
    if (brace == 0 || brace == std::string_view::npos || !trimmed(line).ends_with('}') ||
        splitOutsideQuotes(line.substr(0, brace), line.substr(brace - 1, 1)).size() != 2) {
        throw InputError(number, "expected two nodes and their edge's attributes in braces, but found " +
                                     inQuotes(line) + "; nodes with blanks in their names need tabs between them");
    }
    std::string_view weight = "1";
    for (const std::string_view key : {"'weight':", "\"weight\":"}) {
        if (const std::size_t at = line.find(key, brace); at != std::string_view::npos) {
            weight = line.substr(at + key.size());
            weight = weight.substr(0, weight.find_first_of(",})"));
            weight = trimmed(weight.substr(weight.find('(') + 1)); // NumPy's numbers are written like np.float64(2.5).
        }
    }
    out.append(line.substr(0, brace)).append(weight);
    return true;
}

bool speaksOfGraph(std::string_view text)
{
    constexpr auto kWords = std::to_array<std::string_view>(
        {"graph", "edge", "edges", "edgelist", "nodes", "fromnodeid", "network", "vertices", "src", "target", "dst"});
    const std::string lower = lowercased(text);
    return std::ranges::any_of(split(lower, " \t\n,;:._-#%\""),
                               [&](std::string_view word) { return std::ranges::count(kWords, word) > 0; });
}

std::optional<std::uint64_t> nodeIn(std::string_view field)
{
    field = field.size() > 2 && field.starts_with('"') ? field.substr(1, field.size() - 2) : field;
    return isDigits(field) ? parseWhole(field).value_or(UINT64_MAX) : parseWhole(field);
}

/// Whether the nodes are words, or numbers that are too long to be indices.
bool hasNamedNodes(const TextSample& sample)
{
    const auto isNamed = [](std::string_view row) {
        const auto fields = splitOutsideQuotes(row, " \t,;");
        return fields.size() > 1 &&
               std::max(nodeIn(fields[0]).value_or(UINT64_MAX), nodeIn(fields[1]).value_or(UINT64_MAX)) > kMaxModeSize;
    };
    return 2 * std::ranges::count_if(sample.rows, isNamed) > std::ssize(sample.rows) && !speaksOfGraph(sample.rows[0]);
}

/// A vector has each index once. Only its line of sizes, or its shape line, may repeat one.
bool firstColumnRepeats(const TextSample& sample)
{
    std::vector<std::array<std::uint64_t, 2>> pairs;
    for (std::string_view rest = sample.text; !rest.empty();) {
        const auto fields = splitOutsideQuotes(takeLine(rest), " \t,;");
        const auto first = fields.size() == 2 ? nodeIn(fields[0]) : std::nullopt;
        if (first) {
            const auto second = nodeIn(fields[1]);
            if (!second) {
                return false;
            }
            pairs.push_back({*first, *second});
        }
        // Most lists of edges show at once what they are.
        if (pairs.size() > 3 && pairs[pairs.size() - 2][0] == pairs[pairs.size() - 3][0]) {
            return true;
        }
    }
    const std::uint64_t highest = pairs.empty() ? 0 : std::ranges::max(pairs)[0];
    if (sample.isWhole && pairs.size() > 1 && pairs.back() == std::array<std::uint64_t, 2>{highest, 0} &&
        std::ranges::min(pairs)[0] > 0) {
        pairs.pop_back();
    } else if (sample.isWhole && !pairs.empty() &&
               pairs.front() == std::array<std::uint64_t, 2>{highest, pairs.size() - 1}) {
        pairs.erase(pairs.begin());
    }
    std::ranges::sort(pairs);
    return std::ranges::adjacent_find(pairs, {}, [](const auto& pair) { return pair[0]; }) != pairs.end();
}

} // namespace

bool looksLikeEdgeList(const TextSample& sample)
{
    const ReadOptions& options = sample.options;
    if (hasAttributes(sample)) {
        return true;
    }
    if (!options.value.empty() || !options.skip.empty() || (options.shape && options.shape->order() != 2)) {
        return false;
    }
    if (sample.hasExtension(kEdgeExtensions) && (hasNamedNodes(sample) || looksLikeTable(sample))) {
        return hasNamedNodes(sample);
    }
    const auto fieldsOf = [](std::string_view row) {
        return splitOutsideQuotes(row.substr(0, row.find('#')), " \t,;");
    };
    const auto isEdge = [&](std::string_view row) {
        const auto fields = fieldsOf(row);

        return fields.empty() ||
               ((fields.size() == 2 || (fields.size() == 3 && sample.hasExtension(kEdgeExtensions))) &&
                nodeIn(fields[0]) && nodeIn(fields[1]));
    };
    const auto first =
        std::ranges::find_if(sample.rows, [&](std::string_view row) { return isEdge(row) && !fieldsOf(row).empty(); });
    const std::string_view header = first == sample.rows.begin() ? "" : *(first - 1);
    if (first == sample.rows.end() || !std::all_of(first, sample.rows.end(), isEdge) ||
        !wholeNumbersIn(header).empty() ||
        (usualValueColumn(split(header, " \t,;\"")).value_or(0) > 0 && fieldsOf(*first).size() == 2)) {
        return false;
    }
    return sample.hasExtension(kEdgeExtensions) || speaksOfGraph(sample.name) || speaksOfGraph(sample.comments) ||
           speaksOfGraph(header) || firstColumnRepeats(sample);
}

EntryTrailer readEdgeList(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    std::optional<RespelledLines> weighted;
    if (hasAttributes({source.peek(TextSample::kBytes), {}, options})) {
        weighted.emplace(source, attributesToWeight);
    }
    ByteSource& text = weighted ? *weighted : source;
    if (const TextSample sample(text.peek(TextSample::kBytes), {}, options);
        hasNamedNodes(sample) || (weighted && looksLikeTable(sample))) {
        return readTableOfEdges(text, options, sink, context);
    }
    LineReader reader(text);
    const std::vector<Row> rows = peekRows(reader, kSampleRows);
    const bool hasRowNumbers = !rows.empty() && rows.front().fields.front().empty();
    const bool hasWeights = !rows.empty() && rows.back().fields.size() == (hasRowNumbers ? 4 : 3);
    TnsHeader header = readTnsHeader(reader, hasWeights ? TnsVariant::Weighted : TnsVariant::Pattern, options);
    if (header.layout.order() != 2) {
        throw InputError(0, fmt::format("an edge has two nodes and perhaps a weight, but the lines have {} fields",
                                        header.layout.roles.size()));
    }
    EntryTrailer trailer = readTnsBody(reader, std::move(header), options, sink, context);
    makeSquare(trailer);
    trailer.format = "edges";
    if (options.format.empty() && !hasWeights) {
        trailer.notes.push_back({Note::Topic::Layout, "read as the edges of a graph, each worth 1; if the second "
                                                      "column holds the values of a vector, use --format tns"});
    }
    trailer.areEvents = true;
    return trailer;
}

} // namespace tenscope

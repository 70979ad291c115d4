#include "core/io/graphs/Graphs.h"
#include "core/io/text/Triplets.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <set>

namespace tenscope {
namespace {

constexpr std::string_view kMetisExtensions = ".graph .mgraph .metis .chaco";

struct MetisHeader {
    std::uint64_t vertices;
    std::uint64_t edges;
    /// How many numbers about the vertex itself start each line.
    std::uint64_t passed;
    bool hasEdgeWeights;

    static std::optional<MetisHeader> in(std::string_view line)
    {
        std::vector<std::uint64_t> numbers = wholeNumbersIn(line);
        const std::size_t given = numbers.size();
        numbers.resize(4);
        const std::uint64_t flags = numbers[2];
        if (given < 2 || given > 4 || numbers[0] == 0 || flags > 111 || flags % 10 > 1 || flags / 10 % 10 > 1) {
            return std::nullopt;
        }
        const std::uint64_t weights =
            flags / 10 % 10 == 1 ? std::clamp<std::uint64_t>(numbers[3], 1, kMaxLineBytes) : 0;
        return MetisHeader{numbers[0], numbers[1], (flags / 100) + weights, flags % 10 == 1};
    }

    /// Calls `visit(neighbor, weight)`, with neighbors from 1. Throws an InputError.
    template <class Visit>
    void forEachNeighbor(std::string_view line, std::uint64_t number, const Visit& visit) const
    {
        for (std::uint64_t field = 0; field < passed && !line.empty(); ++field) {
            takeWord(line);
        }
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
            const std::uint64_t neighbor = parseWhole(word).value_or(0);
            if (neighbor == 0 || neighbor > vertices) {
                throw InputError(number,
                                 fmt::format("{} is no vertex; they run from 1 to {}", inQuotes(word), vertices));
            }
            visit(neighbor, hasEdgeWeights ? requireValue(takeWord(line), {}, number) : 1);
        }
    }
};

bool isMetisComment(std::string_view line)
{
    return isIdleLine(line) && !trimmed(line).empty();
}

/// Whether the lines after the header are those of an undirected graph without loops, and agree with its counts.
bool fitsMetisHeader(const TextSample& sample, const MetisHeader& header)
{
    std::string_view rest(sample.rows[0].end(), sample.text.end());
    takeLine(rest);
    std::set<std::pair<std::uint64_t, std::uint64_t>> awaited;
    std::uint64_t vertex = 0;
    std::uint64_t ends = 0;
    bool fits = true;
    while (!rest.empty() && fits) {
        if (const std::string_view line = takeLine(rest); !isMetisComment(line)) {
            ++vertex;
            header.forEachNeighbor(line, 0, [&](std::uint64_t neighbor, double) {
                ++ends;
                fits = fits && vertex <= header.vertices &&
                       (neighbor > vertex ? awaited.emplace(neighbor, vertex).second
                                          : awaited.erase({vertex, neighbor}) == 1);
            });
            fits = fits && (awaited.empty() || awaited.begin()->first > vertex);
        }
    }
    // The reader will say that such a file is cut short, perhaps within its last line.
    if (vertex > 3 && ends > 1 && rest.empty() && sample.hasExtension(kMetisExtensions)) {
        return true;
    }
    return fits && ends > 0 &&
           (sample.isWhole ? awaited.empty() && ends == 2 * header.edges : ends <= 2 * header.edges);
}

} // namespace

bool looksLikeMetis(const TextSample& sample)
{
    const auto header = sample.rows.empty() ? std::nullopt : MetisHeader::in(sample.rows[0]);
    if (!header) {
        return false;
    }
    const bool isRagged = std::ranges::adjacent_find(sample.rows, std::not_equal_to(), [](std::string_view row) {
                              return words(row).size();
                          }) != sample.rows.end();
    try {
        return (isRagged && sample.hasExtension(kMetisExtensions)) || fitsMetisHeader(sample, *header);
    } catch (const InputError&) {
        return false;
    }
}

EntryTrailer readMetis(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    const TextLine first = takeRow(reader);
    const auto header = MetisHeader::in(first.text);
    if (!header) {
        throw InputError(first.number, "expected the numbers of vertices and edges, but found " + inQuotes(first.text));
    }
    EntryTrailer trailer{.info = {shapeOnLine({header->vertices, header->vertices}, first.number),
                                  header->hasEdgeWeights ? ValueKind::Real : ValueKind::Pattern},
                         .format = "metis"};
    EntryFeed feed(sink, {2}, context);
    LineCursor lines(reader);
    std::uint64_t vertex = 0;
    std::uint64_t ends = 0;
    std::uint64_t bytes = 0;
    while (const auto line = lines.next()) {
        refuseIdleText(bytes += line->size() + 1, ends + std::min(vertex, header->vertices), lines.number());
        if (isMetisComment(*line)) {
            continue;
        }
        if (++vertex > header->vertices && !trimmed(*line).empty()) {
            throw InputError(lines.number(), fmt::format("too many lines: line {} declares {}", first.number,
                                                         counted(header->vertices, "vertex", "vertices")));
        }
        header->forEachNeighbor(*line, lines.number(), [&](std::uint64_t neighbor, double weight) {
            feed.add(std::array{static_cast<Index>(vertex - 1), static_cast<Index>(neighbor - 1)}.data(), weight);
            ++ends;
        });
        context.checkpoint();
    }
    feed.flush();
    // A directed graph lists each edge once.
    if (ends != 2 * header->edges && (ends != header->edges || vertex < header->vertices)) {
        throw InputError(
            first.number,
            fmt::format("{} declared, but the lines list {}, and not twice as many; the file may be cut short",
                        counted(header->edges, "edge", "edges"), counted(ends, "neighbor", "neighbors")));
    }
    return trailer;
}

} // namespace tenscope

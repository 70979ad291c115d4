#include "core/io/TextBody.h"

#include "core/base/Pipeline.h"

#include <fmt/core.h>

#include <utility>

namespace tenscope {
namespace {

struct BodyChunk {
    TextChunk text;
    EntrySpace space;
    ParsedChunk parsed;
};

void learnFrom(const BodyChunk& chunk, BodyFacts& facts)
{
    const std::size_t count = chunk.parsed.lines.entries();
    if (count == 0) {
        return;
    }
    if (facts.count() == 0) {
        facts.first = chunk.parsed.extents;
        facts.firstValue = chunk.space.values[0];
    } else {
        for (std::size_t mode = 0; mode < chunk.space.order; ++mode) {
            facts.others[mode].include(chunk.parsed.extents[mode]);
        }
    }
    facts.lastCoordinate = chunk.space.coordinate(count - 1);
    facts.lastValue = chunk.space.values[count - 1];
    facts.lineOfLimit = facts.lineOfLimit != 0 ? facts.lineOfLimit : chunk.parsed.lineOfLimit;
    facts.lines.append(chunk.parsed.lines);
}

} // namespace

BodyFacts readBody(LineReader& reader, const LineLayout& layout, EntrySink& sink, std::size_t chunkBytes,
                   const Context& context)
{
    BodyFacts facts;
    // The first entry is a chunk of its own, so that its extents stay apart.
    std::size_t nextBytes = 1;
    const auto fetch = [&](BodyChunk& chunk) {
        if (!reader.nextChunk(chunk.text, std::exchange(nextBytes, chunkBytes))) {
            return false;
        }
        // A field takes two bytes at least; the one extra place is for a faulty line that is parsed in part.
        chunk.space = sink.lend(std::min(chunk.text.lines, (chunk.text.text.size() / (2 * layout.roles.size())) + 1));
        if (const auto share = reader.progress()) {
            context.reportProgress(*share);
        }
        return true;
    };
    runPipeline<BodyChunk>(
        context, fetch, [&](BodyChunk& chunk) { chunk.parsed = parseChunk(chunk.text, layout, chunk.space); },
        [&](const BodyChunk& chunk) {
            learnFrom(chunk, facts);
            sink.accept(chunk.parsed.lines.entries());
        });
    return facts;
}

void requireCount(const BodyFacts& body, std::uint64_t declared, std::uint64_t declaredOn)
{
    if (body.count() < declared) {
        throw InputError(declaredOn, fmt::format("{} declared, but only {} found; the file may be cut short",
                                                 counted(declared, "entry", "entries"), formatCount(body.count())));
    }
    if (body.count() > declared) {
        throw InputError(body.lines.lineOf(declared),
                         fmt::format("too many entries: {} declared on line {}, but {} found", formatCount(declared),
                                     declaredOn, formatCount(body.count())));
    }
}

Shape shapeOnLine(std::vector<std::uint64_t> sizes, std::uint64_t line)
{
    try {
        return Shape(std::move(sizes));
    } catch (const LimitError& error) {
        throw InputError(line, error.what());
    }
}

} // namespace tenscope

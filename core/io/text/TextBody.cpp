#include "core/io/text/TextBody.h"

#include "core/base/Pipeline.h"

#include <fmt/format.h>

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
    facts.lineOfRounding = facts.lineOfRounding != 0 ? facts.lineOfRounding : chunk.parsed.lineOfRounding;
    facts.lines.append(chunk.parsed.lines);
}

} // namespace

BodyFacts readBody(LineReader& reader, const LineLayout& layout, const std::optional<DeclaredCount>& declared,
                   EntrySink& sink, std::size_t chunkBytes, const Context& context)
{
    BodyFacts facts;
    std::uint64_t bytes = 0;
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
    const bool mustWriteOnes = !layout.has(LineLayout::Role::Value) && !sink.presetOnes();
    const auto parse = [&](BodyChunk& chunk) {
        chunk.parsed = parseChunk(chunk.text, layout, chunk.space);
        std::fill_n(chunk.space.values, mustWriteOnes ? chunk.parsed.lines.entries() : 0, 1.0);
    };
    runPipeline<BodyChunk>(context, fetch, parse, [&](const BodyChunk& chunk) {
        learnFrom(chunk, facts);
        if (declared && facts.count() > declared->count) {
            throw InputError(
                facts.lines.lineOf(declared->count),
                fmt::format("too many entries: line {} declares {}", declared->line, formatCount(declared->count)));
        }
        if (chunk.parsed.failure) {
            std::rethrow_exception(chunk.parsed.failure);
        }
        bytes += chunk.text.text.size();
        refuseIdleText(bytes, facts.count(), chunk.text.firstLine);
        sink.accept(chunk.parsed.lines.entries());
    });
    if (declared && facts.count() < declared->count) {
        throw InputError(declared->line,
                         fmt::format("{} declared, but only {} found; the file may be cut short",
                                     counted(declared->count, "entry", "entries"), formatCount(facts.count())));
    }
    return facts;
}

void refuseIdleText(std::uint64_t bytes, std::uint64_t entries, std::uint64_t line)
{
    if (bytes > kMaxIdleBytes + (entries * kMaxTextPerEntry)) {
        throw InputError(line, fmt::format("over {} of blanks and comments among the entries; the file may never end",
                                           formatBytes(kMaxIdleBytes)));
    }
}

void noteRounding(const BodyFacts& body, std::vector<Note>& notes)
{
    if (body.lineOfRounding != 0) {
        notes.push_back({Note::Topic::Values, fmt::format("integers from 2^53 up are rounded to the nearest double, "
                                                          "first on line {}",
                                                          body.lineOfRounding)});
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

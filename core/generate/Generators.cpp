#include "core/generate/Generators.h"

#include "core/generate/Catalog.h"
#include "core/generate/Values.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/build/SpillingSink.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

GeneratorRequest requestOf(const GeneratorSource& source)
{
    return {source.shape, source.seed, Arguments(findGenerator(source.name).parameters, source.settings)};
}

double bytesOfEntries(double entries, const GeneratorSource& source)
{
    return entries * static_cast<double>(entryBytes(source.shape.order(), false));
}

} // namespace

std::span<const Generator> generators()
{
    static const std::array kGenerators{minmaxGenerator(),   uniformGenerator(),   bernoulliGenerator(),
                                        bandedGenerator(),   blocksGenerator(),    nOfMGenerator(),
                                        powerLawGenerator(), kroneckerGenerator(), permutationGenerator(),
                                        imageGenerator(),    likeGenerator()};
    return kGenerators;
}

const Generator& findGenerator(std::string_view name)
{
    return findRow(generators(), name, "generator");
}

ReadResult generateTensor(const GeneratorSource& source, const Context& context, Overflow overflow)
{
    const Generator& generator = findGenerator(source.name);
    return atPlace(generator.name, [&] {
        const GeneratorRequest request = requestOf(source);
        // All draws are held until those that repeat are merged.
        const double expected =
            generator.repeatsCells ? request.arguments.number("draws") : generator.expectedEntries(request);
        const bool unstreamable = overflow.open && !context.spill && generator.repeatsCells;
        overflow.open =
            generator.repeatsCells || generator.isWhole || expected > kMaxStreamedEntries ? nullptr : overflow.open;
        overflow.atOnce = overflow.open && (overflow.atOnce || outgrows(source, context.memory));
        requireRoomForColumns(context, overflow.atOnce ? 0 : bytesOfEntries(expected, source),
                              fmt::format("about {} entries{}", formatRounded(expected, 2),
                                          unstreamable ? ", which cannot be streamed since they may repeat," : ""));
        SpillingSink sink(overflow,
                          {Duplicates::Last,
                           {1},
                           request.arguments.has("values") ? trailerWithValues(request).assignValues : nullptr},
                          context);
        EntryTrailer trailer = generator.run(request, sink, context);
        trailer.format = generator.name;
        ReadResult result = sink.finish(std::move(trailer));
        // Two draws for one cell are part of a generator's definition, and no fault of a file.
        ReadReport& report = result.report;
        report.duplicates = report.disorder = report.storedZeros = report.nonFinite = Finding();
        report.shapeInferred = report.mayHideDuplicates = false;

        std::erase_if(result.report.notes, [](const Note& note) { return note.topic == Note::Topic::Duplicates; });
        return result;
    });
}

double expectedEntries(const GeneratorSource& source)
{
    return findGenerator(source.name).expectedEntries(requestOf(source));
}

bool outgrows(const GeneratorSource& source, const MemoryBudget& budget)
{
    const double expected = atPlace(findGenerator(source.name).name, [&] { return expectedEntries(source); });
    return bytesOfEntries(expected, source) > static_cast<double>(budget.bytes());
}

std::shared_ptr<const Trace> traceOf(const GeneratorSource& source)
{
    const Generator& generator = findGenerator(source.name);
    return generator.trace != nullptr ? generator.trace(requestOf(source)) : nullptr;
}

std::uint64_t parseSeed(std::string_view text)
{
    const auto seed = parseWhole(trimmed(text));
    if (!seed) {
        throw UsageError(fmt::format("{} is no seed; give a whole number from 0 to 2^64 - 1", inQuotes(text)));
    }
    return *seed;
}

} // namespace tenscope

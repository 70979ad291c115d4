#include "core/generate/Generators.h"

#include "core/generate/Minmax.h"

#include <fmt/core.h>

namespace tenscope {

std::span<const Generator> generators()
{
    static const std::array kGenerators{minmaxGenerator()};
    return kGenerators;
}

ReadResult generateTensor(const GeneratorSource& source, const Context& context)
{
    const Generator& generator = findRow(generators(), source.name, "generator");
    return atPlace(generator.name, [&] {
        const GeneratorRequest request{source.shape, source.seed, Arguments(generator.parameters, source.settings)};
        const double expected = generator.expectedEntries(request);
        context.memory.require(expected * static_cast<double>(entryBytes(source.shape.order(), false)),
                               fmt::format("about {} entries", formatRounded(expected, 2)));
        TensorBuilder builder(context);
        EntryTrailer trailer = generator.run(request, builder, context);
        trailer.format = generator.name;
        return builder.finish(std::move(trailer));
    });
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

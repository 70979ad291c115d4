#pragma once

#include "core/base/Parameter.h"
#include "core/tensor/TensorBuilder.h"

namespace tenscope {

/// Everything that decides a generated tensor.
struct GeneratorSource {
    std::string name;
    Shape shape;
    std::uint64_t seed = 1;
    Settings settings = {};

    bool operator==(const GeneratorSource&) const = default;
};

/// A GeneratorSource whose settings were checked.
struct GeneratorRequest {
    Shape shape;
    std::uint64_t seed;
    Arguments arguments;
};

/// A row of the table of generators. Its form in the window, `--set` and the help are derived from it.
/// What a released generator makes of a request never changes, and never depends on the number of threads.
struct Generator {
    std::string_view name;
    std::string_view help;
    std::span<const Parameter> parameters;
    Shape defaultShape;
    /// Its structure shows best in the last two modes, within one index of each other mode.
    bool opensOnSlice;
    /// About how many entries it would make. Throws for a request that it cannot serve.
    double (*expectedEntries)(const GeneratorRequest&);
    EntryTrailer (*run)(const GeneratorRequest&, EntrySink&, const Context&);
};

std::span<const Generator> generators();

/// Refuses at once what is not expected to fit the memory budget.
ReadResult generateTensor(const GeneratorSource& source, const Context& context = {});

/// From a whole number, 0 or more.
std::uint64_t parseSeed(std::string_view text);

} // namespace tenscope

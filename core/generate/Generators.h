#pragma once

#include "core/base/Parameter.h"
#include "core/tensor/Trace.h"
#include "core/tensor/build/EntryStream.h"
#include "core/tensor/build/TensorBuilder.h"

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
    struct Preset {
        std::string_view name;
        Settings settings;
    };

    /// Patterns that a study of its bias would find, and that are its purpose.
    struct Intent {
        /// Kinds of finding, between blanks.
        std::string_view kinds;
        std::string_view reason;
    };

    std::string_view name;
    std::string_view help;
    std::vector<Parameter> parameters;
    /// About how many entries it would make. Throws for a request that it cannot serve.
    double (*expectedEntries)(const GeneratorRequest&);
    EntryTrailer (*run)(const GeneratorRequest&, EntrySink&, const Context&);

    Shape defaultShape{256, 256};
    /// Set if the settings suggest a better default, as a picture's size does.
    Shape (*naturalShape)(const Arguments&, const Context&) = nullptr;
    /// Its structure shows best in the last two modes, within one index of each other mode.
    bool opensOnSlice = false;
    std::vector<Preset> presets = {};
    /// Set if it can explain its tensors.
    std::shared_ptr<const Trace> (*trace)(const GeneratorRequest&) = nullptr;
    /// It makes as many draws as its parameter "draws" says. It may draw a cell twice, which only a sort finds; so it
    /// cannot stream.
    bool repeatsCells = false;
    std::vector<Intent> intents = {};
    /// It makes all entries before it hands on the first, so it gains nothing by streaming.
    bool isWhole = false;
    /// Its entries depend on a file that expectedEntries() does not read.
    bool isEstimateRough = false;
    /// Its trace has tallies, but neither stories nor marks.
    bool tracesOnlyTallies = false;
    /// The version of the recipe format that first knew it.
    int since = 1;
};

std::span<const Generator> generators();
const Generator& findGenerator(std::string_view name);

/// What is not expected to fit the memory budget goes to `overflow` if it can, and is else refused at once.
ReadResult generateTensor(const GeneratorSource& source, const Context& context = {}, Overflow overflow = {});

double expectedEntries(const GeneratorSource& source);
/// Whether those would not fit.
bool outgrows(const GeneratorSource& source, const MemoryBudget& budget);

/// Null if the generator has none.
std::shared_ptr<const Trace> traceOf(const GeneratorSource& source);

/// From a whole number, 0 or more.
std::uint64_t parseSeed(std::string_view text);

} // namespace tenscope

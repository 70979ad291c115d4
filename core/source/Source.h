#pragma once

#include "core/generate/Generators.h"
#include "core/tensor/EntryPass.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <optional>

namespace tenscope {

using Json = nlohmann::ordered_json;

class Source;
struct CommandSource;
struct TensorFileSource;

/// What can be tuned about a source, and how it is tuned now.
struct Tuning {
    std::vector<Parameter> parameters;
    Settings settings;
    std::uint64_t seed = 1;
    /// Set if the shape can be chosen too.
    std::optional<Shape> shape = {};
    std::vector<Generator::Preset> presets = {};
    /// What the source makes, in a line.
    std::string_view help = {};
};

/// What every kind of source answers about itself. A kind overrides what applies to it, in a file of its own, and has
/// a row in the table of Source::fromJson().
class SourceKind : public std::enable_shared_from_this<SourceKind> {
public:
    struct Estimate {
        double entries;
        std::size_t order;
        /// It serves to plan memory, and is too rough to be shown.
        bool isRough = false;
        /// The source may give a cell several times, and only the finished tensor has each once.
        bool hasRepeats = false;
    };

    SourceKind() = default;
    SourceKind(const SourceKind&) = delete;
    SourceKind& operator=(const SourceKind&) = delete;
    virtual ~SourceKind() = default;

    /// The name of the file without its folder, of the generator, or of the command's script.
    virtual std::string name() const = 0;
    /// What else tells it from sources of the same name: the member of an archive, or the column of values.
    virtual std::string part() const { return {}; }

    virtual EntryPass entries() const = 0;
    virtual Duplicates duplicateRule() const { return Duplicates::Sum; }
    /// Whether its modes may turn out to have labels, which a stream learns only at its end.
    virtual bool mayHaveLabels() const { return false; }
    /// The files whose content decides the tensor: they are watched, and no figure may replace them.
    virtual std::vector<std::filesystem::path> files() const = 0;
    /// As a recipe in that folder holds it.
    virtual Json toJson(const std::filesystem::path& folder) const = 0;
    /// Whether another program has sent it, so that no recipe can hold it.
    virtual bool isSent() const { return false; }
    /// The version of the recipe format that first knew such a source.
    virtual int since() const { return 1; }
    virtual bool equals(const SourceKind& other) const = 0;

    /// The same source with another shape. If it does not choose its shape, this one must bound every index.
    virtual Source withShape(const Shape& shape) const = 0;

    /// Unset for a source that has neither parameters nor a seed.
    virtual std::optional<Tuning> tuning() const { return {}; }
    /// The same source with these settings and this seed. One that cannot be tuned stays as it is.
    virtual Source tuned(const Settings& settings, std::uint64_t seed) const;

    /// Set if it knows beforehand about how many entries it has. Throws an Error for settings that it would refuse.
    virtual std::optional<Estimate> estimate() const { return {}; }
    /// Whether it can explain its entries, and the trace that does; one that cannot may still have a trace for its
    /// tallies. Making that may throw, as estimate() does.
    virtual bool hasTrace() const { return false; }
    virtual std::shared_ptr<const Trace> trace() const { return nullptr; }
    /// What a study of its bias would find, but is meant.
    virtual std::vector<Generator::Intent> intents() const { return {}; }
    /// Whether its structure shows best in the last two modes, within one index of each other mode.
    virtual bool opensOnSlice() const { return false; }

    /// The file that it reads, with the options that Read As and the flags for reading can change; or null.
    virtual const TensorFileSource* file() const { return nullptr; }
    /// The command that it runs, which the user must have approved and can edit; or null.
    virtual const CommandSource* command() const { return nullptr; }
};

/// Where a tensor's entries come from. It is a value that never changes, and is cheap to copy.
class Source {
public:
    Source();
    Source(TensorFileSource file);
    Source(GeneratorSource generator);
    Source(CommandSource command);
    explicit Source(std::shared_ptr<const SourceKind> kind) : m_kind(std::move(kind)) {}

    /// Paths are relative to `folder`.
    static Source fromJson(const Json& json, const std::filesystem::path& folder);

    const SourceKind* operator->() const { return m_kind.get(); }
    bool operator==(const Source& other) const { return m_kind->equals(*other.m_kind); }

    bool isTunable() const { return m_kind->tuning().has_value(); }
    /// Empty for a source that is not tunable.
    Tuning tuning() const { return m_kind->tuning().value_or(Tuning()); }
    Source withSeed(std::uint64_t seed) const { return m_kind->tuned(tuning().settings, seed); }
    Source withSettings(const Settings& settings) const { return m_kind->tuned(settings, tuning().seed); }
    /// Sets a parameter as the user types it, or the seed under the key "seed". Throws a UsageError for a key or a
    /// value that does not fit.
    Source withValue(std::string_view key, std::string_view value) const;

    /// The seed, and the settings that differ from the defaults: "seed 2, spread 5". Empty if it is not tunable.
    std::string describeTuning() const;
    /// "minmax 64 × 64 × 64, seed 2, spread 5", or a file's name with the member that is read.
    std::string title() const;

private:
    std::shared_ptr<const SourceKind> m_kind;
};

} // namespace tenscope

#include "core/source/JsonFields.h"
#include "core/source/SourceKinds.h"

namespace tenscope {
namespace {

class GeneratorKind final : public SourceKind {
public:
    explicit GeneratorKind(GeneratorSource source) : m_source(std::move(source)), m_row(findGenerator(m_source.name)) {}

    std::string name() const override { return m_source.name; }
    std::vector<std::filesystem::path> files() const override { return filesIn(ownTuning()); }
    std::optional<Tuning> tuning() const override { return ownTuning(); }
    int since() const override { return m_row.since; }
    bool hasTrace() const override { return m_row.trace != nullptr && !m_row.tracesOnlyTallies; }
    std::shared_ptr<const Trace> trace() const override { return traceOf(m_source); }
    bool opensOnSlice() const override { return m_row.opensOnSlice; }

    std::vector<Generator::Intent> intents() const override
    {
        std::vector<Generator::Intent> all = m_row.intents;
        if (const auto values = m_source.settings.find("values");
            values != m_source.settings.end() && (values->second == "range" || values->second == "window")) {
            all.push_back(
                {"value-position value-spike seeds-overlap", "These values are a function of the entry's place."});
        }
        return all;
    }

    EntryPass entries() const override
    {
        return {[source = m_source](const Context& context, const Overflow& overflow) {
                    return generateTensor(source, context, overflow);
                },
                true};
    }

    std::optional<Estimate> estimate() const override
    {
        return Estimate{atPlace(m_row.name, [&] { return expectedEntries(m_source); }), m_source.shape.order(),
                        m_row.isEstimateRough, m_row.repeatsCells};
    }

    bool equals(const SourceKind& other) const override
    {
        const auto* same = dynamic_cast<const GeneratorKind*>(&other);
        return same != nullptr && same->m_source == m_source;
    }

    Source withShape(const Shape& shape) const override
    {
        return GeneratorSource{m_source.name, shape, m_source.seed, m_source.settings};
    }

    Source tuned(const Settings& settings, std::uint64_t seed) const override
    {
        return GeneratorSource{m_source.name, m_source.shape, seed, settings};
    }

    Json toJson(const std::filesystem::path& folder) const override
    {
        return withTuningJson({{"generator", m_source.name}, {"shape", m_source.shape.sizes()}}, ownTuning(), folder);
    }

private:
    Tuning ownTuning() const
    {
        return {m_row.parameters, m_source.settings, m_source.seed, m_source.shape, m_row.presets, m_row.help};
    }

    GeneratorSource m_source;
    const Generator& m_row;
};

} // namespace

Source::Source(GeneratorSource generator) : m_kind(std::make_shared<GeneratorKind>(std::move(generator))) {}

Source generatorFromJson(const Json& json, const std::filesystem::path& folder)
{
    requireKeys(json, {"generator", "shape", "seed", "parameters"});
    const Generator& generator = findGenerator(textOf(json.at("generator")));
    return tunedAsInJson(
        GeneratorSource{std::string(generator.name), shapeInJson(json).value_or(generator.defaultShape)}, json, folder);
}

} // namespace tenscope

#include "core/source/SentSource.h"

#include <nlohmann/json.hpp>

namespace tenscope {
namespace {

/// It lives only as long as the window.
class SentKind : public SourceKind {
public:
    explicit SentKind(std::string name) : m_name(std::move(name)) {}

    std::string name() const override { return m_name; }
    bool isSent() const override { return true; }
    std::vector<std::filesystem::path> files() const override { return {}; }
    Json toJson(const std::filesystem::path& /*folder*/) const override
    {
        throw UsageError("a recipe cannot hold a tensor that was sent, as " + inQuotes(name()) +
                         " was; save it to a file first");
    }
    Source withShape(const Shape& /*shape*/) const override
    {
        throw UsageError("a tensor that was sent keeps its shape");
    }

private:
    std::string m_name;
};

class SentTensorKind final : public SentKind {
public:
    SentTensorKind(std::string name, std::uint64_t version, ReadResult tensor)
        : SentKind(std::move(name)), m_version(version), m_tensor(std::move(tensor))
    {
    }

    std::string part() const override { return m_version > 1 ? "version " + std::to_string(m_version) : ""; }
    bool equals(const SourceKind& other) const override { return this == &other; }
    EntryPass entries() const override { return EntryPass(m_tensor); }
    std::optional<Estimate> estimate() const override { return Estimate{0, m_tensor.tensor->order(), true}; }

private:
    std::uint64_t m_version;
    ReadResult m_tensor;
};

class SentFunctionKind final : public SentKind {
public:
    SentFunctionKind(std::string name, Tuning tuning, std::shared_ptr<const SentFunction> function)
        : SentKind(std::move(name)), m_tuning(std::move(tuning)), m_function(std::move(function))
    {
    }

    std::optional<Tuning> tuning() const override { return m_tuning; }

    bool equals(const SourceKind& other) const override
    {
        const auto* same = dynamic_cast<const SentFunctionKind*>(&other);
        return same != nullptr && std::tie(m_function, m_tuning.settings, m_tuning.seed) ==
                                      std::tie(same->m_function, same->m_tuning.settings, same->m_tuning.seed);
    }

    Source tuned(const Settings& settings, std::uint64_t seed) const override
    {
        return Source(std::make_shared<SentFunctionKind>(
            name(), Tuning{m_tuning.parameters, settings, seed, {}, {}, m_tuning.help}, m_function));
    }

    EntryPass entries() const override
    {
        return {[function = m_function, tuning = m_tuning, name = name()](const Context& context, const Overflow&) {
                    return atPlace(name, [&] {
                        return (*function)(Arguments(tuning.parameters, tuning.settings).all(), tuning.seed, context);
                    });
                },
                true};
    }

private:
    Tuning m_tuning;
    std::shared_ptr<const SentFunction> m_function;
};

} // namespace

Source sentSource(std::string name, std::uint64_t version, ReadResult tensor)
{
    return Source(std::make_shared<SentTensorKind>(std::move(name), version, std::move(tensor)));
}

Source sentFunctionSource(std::string name, std::vector<Parameter> parameters, SentFunction function)
{
    const Tuning tuning{
        .parameters = std::move(parameters), .settings = {}, .help = "A function of your running program"};
    return Source(std::make_shared<SentFunctionKind>(std::move(name), tuning,
                                                     std::make_shared<const SentFunction>(std::move(function))));
}

} // namespace tenscope

#include "core/lab/bias/Bias.h"

#include "core/generate/Shapes.h"
#include "core/lab/bias/Battery.h"
#include "core/lab/bias/FeatureComparison.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace tenscope {
namespace {

using ShowPartial = std::function<void(const BiasReport&)>;

/// Makes an input's tensors, each with the next seed.
class SeedSeries {
public:
    SeedSeries(Input input, Context context) : m_input(std::move(input)), m_context(std::move(context))
    {
        m_context.onProgress = {};
    }

    std::uint64_t seedOf(std::size_t run) const { return m_input.source.tuning().seed + run; }

    LoadedTensor load(std::size_t run) const
    {
        if (!m_input.source.isTunable()) {
            return loadInput(m_input, m_context);
        }
        Input input{m_input.source.withSeed(seedOf(run)), m_input.steps};
        for (std::string& step : input.steps) {
            // With one seed for all runs, sampling would favor the same cells in each.
            if (const auto parts = words(step); parts.size() == 2 && parts[0] == "sample") {
                step += " " + std::to_string(seedOf(run));
            }
        }
        return atPlace(fmt::format("seed {}", seedOf(run)), [&] { return loadInput(input, m_context); });
    }

    std::size_t usualCount(const LoadedTensor& first) const
    {
        const std::size_t entries = first.tensor->nnz();
        const bool isUsersOwn = m_input.source->command() != nullptr || m_input.source->isSent();
        return isUsersOwn || entries >= 20'000 ? 32 : (entries >= 8000 ? 256 : 512);
    }

private:
    Input m_input;
    Context m_context;
};

/// Calls `add` for each run, and now and then shows what `partial` returns.
void forEachRun(std::size_t count, const Context& context, const ShowPartial& show,
                const std::function<void(std::size_t)>& add, const std::function<BiasReport()>& partial)
{
    for (std::size_t run = 0; run < count; ++run) {
        context.checkpoint();
        add(run);
        context.reportProgress(static_cast<double>(run + 1) / static_cast<double>(count));
        if (show && run % ((count + 15) / 16) == 0) {
            show(partial());
        }
    }
}

/// Looks for the modes that are too short: it doubles all until there are entries, and then takes each back.
std::vector<BiasFinding> explainEmptiness(const Input& input, const Context& context)
{
    const std::optional<Shape> own = input.source.tuning().shape;
    const auto hasEntries = [&](const Shape& shape) {
        const Source larger = input.source->withShape(shape);
        const auto estimate = larger->estimate();
        return (estimate && estimate->entries > 1e6) || larger->entries().read(context).tensor->nnz() > 0;
    };
    std::vector<BiasFinding> findings;
    try {
        for (double factor = 2; own && findings.empty() && factor <= 4096; factor *= 2) {
            const Shape larger = scaledShape(*own, {}, factor);
            for (std::size_t mode = 0; mode < larger.order() && hasEntries(larger); ++mode) {
                if (!hasEntries(scaledShape(*own, {mode}, factor))) {
                    findings.push_back({"empty",
                                        {mode},
                                        fmt::format("Every seed gives an empty tensor, because {} is too short: at "
                                                    "length {} there are no entries, and at {} there are.",
                                                    modeLabel(mode), (*own)[mode], larger[mode]),
                                        "a count per mode that is rounded down to 0."});
                }
            }
        }
    } catch (const LimitError&) {
        findings.clear(); // The search has outgrown what can be tried.
    }
    if (findings.empty()) {
        findings.push_back({"empty", {}, "Every seed gives an empty tensor.", "a count that is rounded down to 0."});
    }
    return findings;
}

void setIntendedApart(BiasReport& report, const Source& source)
{
    for (const Generator::Intent& intent : source->intents()) {
        const auto isOther = [&](const BiasFinding& finding) {
            return std::ranges::count(words(intent.kinds), finding.kind) == 0;
        };
        const auto intended = std::ranges::stable_partition(report.findings, isOther);
        for (const BiasFinding& finding : intended) {
            report.intended.emplace_back(finding).cause = intent.reason;
        }
        report.findings.erase(intended.begin(), intended.end());
    }
}

BiasReport findFaults(const BiasStudy& study, const Context& context, const ShowPartial& show)
{
    const SeedSeries series(study.input, context);
    LoadedTensor first = series.load(0);
    const std::size_t count = study.seeds.value_or(series.usualCount(first));
    // Steps such as compact give each seed another shape.
    const bool isInferred = first.report.shapeInferred && study.input.source->command() != nullptr &&
                            !study.input.source->command()->currentShape();
    Battery battery(count, isInferred || !study.input.steps.empty(), context);
    forEachRun(
        count, context, show,
        [&](std::size_t run) {
            battery.add(run == 0 ? std::exchange(first, {}) : series.load(run), series.seedOf(run));
        },
        [&] { return battery.partialReport(); });
    BiasReport report = battery.hasEntries() ? battery.judge(study.expected) : battery.partialReport();
    if (!battery.hasEntries()) {
        report.findings = explainEmptiness(study.input, {context.memory, context.stop, {}, context.host});
    }
    setIntendedApart(report, study.input.source);
    if (isInferred) {
        report.limits.emplace_back(
            "The shape was taken from the output, which can hide an unused last index. Give the shape to check that.");
    }
    return report;
}

BiasReport compareDistributions(const BiasStudy& study, const Input& against, const Context& context,
                                const ShowPartial& show)
{
    using Side = FeatureComparison::Side;
    const SeedSeries a(study.input, context);
    const SeedSeries b(against, context);
    const LoadedTensor firstOfA = a.load(0);
    const LoadedTensor firstOfB = b.load(0);
    const auto [shapeOfA, shapeOfB] = std::tie(firstOfA.tensor->shape(), firstOfB.tensor->shape());
    const BiasFinding otherShape{
        "counts", {}, fmt::format("The shape is {} in A, and {} in B.", shapeOfA.toString(), shapeOfB.toString()), {}};
    if (shapeOfA.order() != shapeOfB.order()) {
        return {.seeds = 1, .findings = {otherShape}};
    }
    FeatureComparison comparison(*firstOfA.tensor, *firstOfB.tensor);
    const Context quiet{context.memory, context.stop};
    const auto add = [&](std::size_t run) {
        comparison.add(Side::A, *(run == 0 ? firstOfA : a.load(run)).tensor, quiet);
        if (run == 0 || against.source.isTunable()) {
            comparison.add(Side::B, *(run == 0 ? firstOfB : b.load(run)).tensor, quiet);
        }
    };
    forEachRun(study.seeds.value_or(std::min(a.usualCount(firstOfA), b.usualCount(firstOfB))), context, show, add,
               [&] { return comparison.partialReport(); });
    BiasReport report = comparison.judge();
    if (shapeOfA != shapeOfB && !firstOfA.report.shapeInferred && !firstOfB.report.shapeInferred &&
        study.input.steps.empty()) {
        report.findings.insert(report.findings.begin(), otherShape);
    }
    return report;
}

std::string summaryOf(const BiasReport& report, const BiasStudy& study)
{
    std::vector<std::string_view> tests;
    std::ranges::transform(report.tested, std::back_inserter(tests),
                           [](std::string_view kind) { return findRow(kBiasKinds, kind, "kind").value; });
    if (!study.against) {
        return report.findings.empty()
                   ? fmt::format("No fault was found in {} seeds. Tested: {}.", report.seeds, fmt::join(tests, ", "))
                   : "";
    }
    const bool isSingle = !study.against->source.isTunable();
    if (report.findings.empty()) {
        return fmt::format(fmt::runtime(isSingle ? "The same: B lies within the spread of {} seeds of A, in {}."
                                                 : "The same: {} seeds of each show no difference in {}."),
                           report.seeds, fmt::join(tests, ", "));
    }
    return isSingle ? "Different: B lies outside the spread of A's seeds."
                    : "Different: A and B do not have the same distribution.";
}

} // namespace

std::size_t BiasStudy::parseSeeds(std::string_view text)
{
    const std::uint64_t seeds = parseWhole(trimmed(text)).value_or(0);
    if (seeds < kLeastSeeds || seeds > kMostSeeds) {
        throw UsageError(fmt::format("a study takes {} to {} seeds, not {}", kLeastSeeds, kMostSeeds, inQuotes(text)));
    }
    return seeds;
}

std::string BiasStudy::title() const
{
    return against ? fmt::format("{} (A) against {} (B)", input.title(), against->title()) : input.title();
}

BiasReport studyBias(const BiasStudy& study, const Context& context,
                     const std::function<void(const BiasReport&)>& onPartial)
{
    if (!study.input.source.isTunable()) {
        throw UsageError(study.input.name() + " has no seed; a study needs a generator or a command");
    }
    BiasReport report = study.against ? compareDistributions(study, *study.against, context, onPartial)
                                      : findFaults(study, context, onPartial);
    std::erase_if(report.findings, [&](const BiasFinding& finding) { return study.ignored.contains(finding.kind); });
    const auto* comparing = std::ranges::find(kBiasKinds, "counts", &Named<std::string_view>::name);
    for (const auto& [kind, test] :
         study.against ? std::span(comparing, kBiasKinds.end()) : std::span(kBiasKinds.begin(), comparing)) {
        if (!study.ignored.contains(kind) && (kind != "entry-count" || study.expected)) {
            report.tested.push_back(kind);
        }
    }
    if (study.against) {
        report.verdict = report.findings.empty() ? BiasReport::Verdict::Same : BiasReport::Verdict::Different;
    }
    report.summary = summaryOf(report, study);
    report.complete = true;
    return report;
}

} // namespace tenscope

#include "core/lab/Bias.h"

#include "core/generate/Shapes.h"
#include "core/recipe/Loading.h"
#include "core/recipe/Recipe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

using BiasFinding = BiasReport::Finding;
using Runs = std::span<const ModeCounts>;

/// An index that no seed fills is a finding only if so many seeds fill its neighbor that chance is ruled out.
constexpr std::ptrdiff_t kSeedsToBeSure = 8;

std::ptrdiff_t seedsFilling(Runs runs, std::uint64_t index)
{
    return std::ranges::count_if(runs, [&](const ModeCounts& run) { return run.countAt(index) > 0; });
}

void findUnfilledEdges(Runs runs, std::size_t mode, BiasReport& report)
{
    const std::uint64_t last = report.profiles[mode].size - 1;
    for (const auto& [edge, neighbor] : {std::pair<std::uint64_t, std::uint64_t>{0, 1}, {last, last - 1}}) {
        if (last > 0 && seedsFilling(runs, edge) == 0 && seedsFilling(runs, neighbor) >= kSeedsToBeSure) {
            report.findings.push_back(
                {BiasFinding::Kind::NeverFilled,
                 mode,
                 {edge},
                 fmt::format("The {} index of {} ({}) is never filled, while {} of {} seeds fill its neighbor.",
                             edge == 0 ? "first" : "last", report.modeNames[mode], toUser(edge),
                             seedsFilling(runs, neighbor), runs.size())});
        }
    }
}

void findUnfilledInside(Runs runs, std::size_t mode, BiasReport& report)
{
    const ModeProfile& profile = report.profiles[mode];
    const auto isUsual = [&](std::size_t index) {
        const auto fills = [&](const ModeCounts& run) { return index < run.bins.size() && run.bins[index] > 0; };
        return 2 * std::ranges::count_if(runs, fills) >= std::ssize(runs);
    };
    std::vector<std::uint64_t> holes;
    std::vector<std::uint64_t> named;
    for (std::size_t index = 1; profile.shift == 0 && index + 1 < profile.size; ++index) {
        if (profile.mean[index] == 0 && (isUsual(index - 1) || isUsual(index + 1))) {
            holes.push_back(index);
            named.resize(std::min<std::size_t>(holes.size(), 6), toUser(index));
        }
    }
    if (!holes.empty()) {
        report.findings.push_back({BiasFinding::Kind::NeverFilled, mode, holes,
                                   fmt::format("Inside {}, no seed fills {} {}{}, beside ones that most seeds fill.",
                                               report.modeNames[mode], holes.size() == 1 ? "index" : "indices",
                                               fmt::join(named, ", "), holes.size() > named.size() ? ", ..." : "")});
    }
}

/// Student's t for first + last - second - second-to-last, which a trend along the mode leaves at about 0.
void findPileUp(Runs runs, std::size_t mode, BiasReport& report)
{
    const std::uint64_t last = report.profiles[mode].size - 1;
    if (last < 3) {
        return;
    }
    const auto seeds = static_cast<double>(runs.size());
    double edges = 0;
    double neighbors = 0;
    double squares = 0;
    double atFirst = 0;
    for (const ModeCounts& run : runs) {
        const double outer = run.countAt(0) + run.countAt(last);
        const double inner = run.countAt(1) + run.countAt(last - 1);
        edges += outer / seeds;
        atFirst += (run.countAt(0) - run.countAt(1)) / seeds;
        neighbors += inner / seeds;
        squares += (outer - inner) * (outer - inner);
    }
    const double excess = edges - neighbors;
    const double error = std::sqrt(std::max(squares - (seeds * excess * excess), 0.0) / (seeds - 1) / seeds);
    if (excess > 3 * error && excess > 1e-9 * edges) {
        // A falling or rising distribution has nearly all of the excess at one end.
        const bool both = std::min(atFirst, excess - atFirst) > 0.03 * excess;
        const bool front = atFirst > excess / 2;
        report.findings.push_back(
            {BiasFinding::Kind::PileUp, mode,
             both ? std::vector<std::uint64_t>{0, last} : std::vector<std::uint64_t>{front ? 0 : last},
             fmt::format("Entries pile up on the {} of {}: the first and last index hold {} on average, and their "
                         "neighbors {}{}.",
                         both ? "edges" : (front ? "first index" : "last index"), report.modeNames[mode],
                         formatRounded(edges, 3), formatRounded(neighbors, 3),
                         error > 0 ? fmt::format(" (t = {:.1f})", excess / error) : "")});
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
                    findings.push_back({BiasFinding::Kind::Empty,
                                        mode,
                                        {},
                                        fmt::format("Every seed gives an empty tensor, because {} is too short: at "
                                                    "length {} there are no entries, and at {} there are.",
                                                    modeLabel(mode), (*own)[mode], larger[mode])});
                }
            }
        }
    } catch (const LimitError&) {
        findings.clear(); // The search has outgrown what can be tried.
    }
    if (findings.empty()) {
        findings.push_back({BiasFinding::Kind::Empty, 0, {}, "Every seed gives an empty tensor."});
    }
    return findings;
}

} // namespace

std::vector<std::string> BiasReport::sentences() const
{
    std::vector<std::string> texts;
    std::ranges::transform(findings, std::back_inserter(texts), &Finding::text);
    if (texts.empty() && complete) {
        texts.emplace_back("No index was found to stay empty beside filled ones, and nothing piles up on an edge.");
    }
    texts.insert(texts.end(), limits.begin(), limits.end());
    return texts;
}

BiasReport studyBias(const Input& input, const Context& context,
                     const std::function<void(const BiasReport&)>& onPartial)
{
    Context quiet = context;
    quiet.onProgress = {};
    BiasReport report;
    std::vector<std::vector<ModeCounts>> runs;
    const auto updateProfiles = [&] { report.profiles = std::vector<ModeProfile>(runs.begin(), runs.end()); };
    const std::uint64_t firstSeed = input.source.tuning().seed;
    const CommandSource* command = input.source->command();
    std::size_t entries = 0;
    for (std::size_t wanted = 32; report.seeds < wanted;) {
        const TensorPtr tensor =
            loadInput({input.source.withSeed(firstSeed + report.seeds), input.steps}, quiet).tensor;
        if (report.seeds++ == 0) {
            wanted = command == nullptr && tensor->nnz() < 20000 ? 256 : wanted;
            runs.resize(tensor->order());
            report.modeNames.resize(tensor->order());
        }
        if (tensor->order() != runs.size()) {
            throw UsageError("the order of the tensor changes with the seed");
        }
        for (std::size_t mode = 0; mode < runs.size(); ++mode) {
            runs[mode].emplace_back(*tensor, mode);
            report.modeNames[mode] = tensor->modeName(mode);
        }
        entries += tensor->nnz();
        context.reportProgress(static_cast<double>(report.seeds) / static_cast<double>(wanted));
        if (onPartial && report.seeds % (wanted / 16) == 0) {
            updateProfiles();
            onPartial(report);
        }
    }
    updateProfiles();
    report.findings = entries == 0 ? explainEmptiness(input, quiet) : std::vector<BiasFinding>();
    for (std::size_t mode = 0; mode < runs.size(); ++mode) {
        findUnfilledEdges(runs[mode], mode, report);
        findUnfilledInside(runs[mode], mode, report);
        findPileUp(runs[mode], mode, report);
    }
    if (command != nullptr && !command->shape) {
        report.limits.emplace_back(
            "The shape was taken from the output, which can hide an unused last index. Give the shape to check that.");
    }
    if (std::ranges::any_of(report.profiles, [](const ModeProfile& profile) { return profile.shift > 0; })) {
        report.limits.push_back(fmt::format("In modes over {} long, only the first and the last index were checked.",
                                            ModeCounts::kMostBins));
    }
    report.complete = true;
    return report;
}

} // namespace tenscope

#include "core/lab/OrderingSurvey.h"

#include "core/analysis/Statistics.h"
#include "core/analysis/Tally.h"
#include "core/analysis/structure/Elimination.h"
#include "core/ops/Steps.h"
#include "core/recipe/Caption.h"
#include "core/render/Outlines.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace tenscope {
namespace {

struct Candidate {
    std::string_view name;
    bool (*suits)(const LoadedTensor&);
};

bool hasSeveralModes(const LoadedTensor& loaded)
{
    return loaded.tensor->order() > 1;
}

bool isLoadedSquare(const LoadedTensor& loaded)
{
    return isSquareMatrix(loaded.tensor->shape());
}

constexpr auto kCandidates = std::to_array<Candidate>({
    {"degree", hasSeveralModes},
    {"sum",
     [](const LoadedTensor& loaded) {
         return loaded.tensor->order() == 1 || (!isLoadedSquare(loaded) && loaded.summary.min < loaded.summary.max);
     }},
    {"label", [](const LoadedTensor& loaded) { return hasLabels(loaded.tensor->info()); }},
    {"components", hasSeveralModes},
    {"rcm", hasSeveralModes},
    {"btf", [](const LoadedTensor& loaded) { return loaded.tensor->order() == 2; }},
    {"lexi", hasSeveralModes},
    {"cluster", hasSeveralModes},
    {"nd", isLoadedSquare},
    {"amd", isLoadedSquare},
});

} // namespace

std::span<const OrderingMeasure> orderingMeasures()
{
    static constexpr auto kMeasures = std::to_array<OrderingMeasure>({
        {"bandwidth", [](const Shape&) { return std::string("bandwidth"); }, true,
         [](const SparseTensor& matrix, const Context&) -> std::uint64_t {
             const auto distance = [](Index row, Index column) {
                 return std::max(row, column) - std::min(row, column);
             };
             return std::transform_reduce(matrix.indices(0).begin(), matrix.indices(0).end(), matrix.indices(1).begin(),
                                          Index{0}, std::ranges::max, distance);
         }},
        {"cholesky_nnz", [](const Shape&) { return std::string("factor"); }, true, choleskyEntriesOf},
        {"tiles", [](const Shape& shape) { return fmt::format("tiles of {}", tileSideFor(shape)); }, false,
         [](const SparseTensor& tensor, const Context& context) {
             return tallyByIndices(tensor, modesBut(tensor), std::countr_zero(tileSideFor(tensor.shape())), context)
                 .groups();
         }},
    });
    return kMeasures;
}

std::uint64_t tileSideFor(const Shape& shape)
{
    const std::uint64_t longest = std::ranges::max(shape.sizes());
    return longest < 512 ? 4 : (longest < 65536 ? 16 : 128);
}

Input withoutLastOrdering(Input input)
{
    const auto isLast = [&](const Candidate& candidate) {
        return lowercased(input.steps.back()) == fmt::format("reorder {}", candidate.name);
    };
    if (!input.steps.empty() && std::ranges::any_of(kCandidates, isLast)) {
        input.steps.pop_back();
    }
    return input;
}

OrderingSurvey::OrderingSurvey(Input input, const LoadedTensor& loaded) : m_input(std::move(input))
{
    if (loaded.report.streamed) {
        throw LimitError("orderings need a tensor that fits the memory budget");
    }
    m_trials.push_back({"original", {}, loaded});
    for (const Candidate& candidate : kCandidates) {
        if (candidate.suits(loaded)) {
            m_trials.push_back({std::string(candidate.name), fmt::format("reorder {}", candidate.name)});
        }
    }
}

void OrderingSurvey::tryNext(const Context& context)
{
    const LoadedTensor& original = m_trials.front().loaded;
    OrderingTrial trial = m_trials[m_finished];
    const std::uint64_t kept = original.tensor->memoryBytes() * (std::max<std::size_t>(drawn().size(), 1) - 1);
    Context own = context;
    own.memory = MemoryBudget(context.memory.bytes() - std::min(context.spill ? 0 : kept, context.memory.bytes()));
    own.onProgress = {};
    context.reportProgress(static_cast<double>(m_finished) / static_cast<double>(planned()));
    try {
        if (!trial.step.empty()) {
            ReadResult result{nullptr, original.report};
            result.tensor = applyStep(*original.tensor, trial.step, own, &result.report.notes);
            trial.loaded = {result.tensor, result.report, original.summary};
            trial.loaded.entries = EntryPass(std::move(result));
            trial.groups = trial.name == "nd" ? "" : describeGroupsOf(trial.loaded.tensor->info().modes);
        }
        for (const OrderingMeasure& measure : orderingMeasures()) {
            const bool applies = !measure.needsSquareMatrix || isLoadedSquare(original);
            trial.measures.push_back(applies ? std::optional(measure.of(*trial.loaded.tensor, own)) : std::nullopt);
        }
    } catch (const Error& error) {
        if (trial.step.empty()) {
            throw;
        }
        trial.loaded = {};
        trial.refusal = error.what();
    }
    trial.measures.resize(orderingMeasures().size());
    m_trials[m_finished++] = std::move(trial);
}

bool OrderingSurvey::isBest(const OrderingTrial& trial, std::size_t measure) const
{
    const std::optional<std::uint64_t> own = trial.measures[measure];
    const auto isLess = [&](const OrderingTrial& other) {
        return other.measures[measure] && other.measures[measure] < own;
    };
    const auto isMore = [&](const OrderingTrial& other) { return other.measures[measure] > own; };
    return own && std::ranges::none_of(finished(), isLess) && std::ranges::any_of(finished(), isMore);
}

Input OrderingSurvey::inputOf(const OrderingTrial& trial) const
{
    Input input = m_input;
    if (!trial.step.empty()) {
        input.steps.push_back(trial.step);
    }
    return input;
}

std::vector<const OrderingTrial*> OrderingSurvey::drawn() const
{
    std::vector<const OrderingTrial*> trials;
    for (const OrderingTrial& trial : finished()) {
        if (trial.loaded.tensor) {
            trials.push_back(&trial);
        }
    }
    return trials;
}

std::string OrderingSurvey::captionOf(const OrderingTrial& trial) const
{
    std::string caption = (trial.name == "components" && !trial.groups.empty()
                               ? trial.groups
                               : trial.name + (trial.groups.empty() ? "" : ": " + trial.groups)) +
                          "\n";
    for (std::size_t measure = 0; measure < trial.measures.size(); ++measure) {
        if (const std::optional<std::uint64_t> number = trial.measures[measure]) {
            caption += fmt::format("\n{}: {}{}", orderingMeasures()[measure].words(trial.loaded.tensor->shape()),
                                   formatCount(*number), isBest(trial, measure) ? kBestMark : "");
        }
    }
    return caption;
}

Recipe OrderingSurvey::recipe(const View& view) const
{
    View whole{view.rowMode, view.columnMode};
    whole.colors = view.colors;
    whole.hasOutlines = view.hasOutlines;
    std::vector<Recipe> panels;
    std::vector<std::string> captions;
    for (const OrderingTrial* trial : drawn()) {
        panels.push_back({inputOf(*trial), whole});
        captions.push_back(captionOf(*trial));
    }
    Recipe all = Recipe::ofPanels(std::move(panels));
    all.figure.captions = std::move(captions);
    all.figure.ticks = TickStep::parse("none");
    all.figure.labels = false;
    all.figure.size = {1400, 720};
    all.figure.title = m_input.title();
    return all;
}

LoadedTensor OrderingSurvey::loaded() const
{
    const std::vector<const OrderingTrial*> trials = drawn();
    LoadedTensor all = m_trials.front().loaded;
    for (std::size_t place = 1; place < trials.size(); ++place) {
        all.morePanels.push_back(trials[place]->loaded);
    }
    return all;
}

} // namespace tenscope

#include "core/recipe/Loading.h"

#include "core/analysis/Excerpt.h"
#include "core/ops/LabelMatching.h"
#include "core/ops/Modes.h"
#include "core/ops/StepStream.h"
#include "core/ops/StepText.h"
#include "core/ops/Steps.h"
#include "core/recipe/cache/ColumnCache.h"
#include "core/render/layouts/Profile.h"
#include "core/tensor/Naming.h"

namespace tenscope {
namespace {

/// Returns the result, and a pass that gives it again if it was streamed.
std::pair<ReadResult, EntryPass> applyLastStep(const Input& input, const Context& context, TensorCache* cache,
                                               const Overflow& overflow)
{
    const std::string& step = input.steps.back();
    const Duplicates rule = input.source->duplicateRule();
    const bool canStream = StepStream::canTake(step);
    std::optional<StepStream> firstPass;
    const auto intoStep = [&]() -> BatchVisitor {
        firstPass.emplace(step, nullptr, rule, overflow, context);
        // A wrong guess could not be taken back, so this pass only finds out the labels.
        if (!overflow.canStartOver && input.source->mayHaveLabels()) {
            firstPass->skipEntries();
        }
        return [&](const EntryBatch& entries) { firstPass->push(entries); };
    };
    const LoadedTensor before = loadInput(
        {input.source, {input.steps.begin(), input.steps.end() - 1}}, context, cache,
        {.open = canStream || !context.spill ? intoStep : Overflow().open, .canStartOver = overflow.canStartOver});
    const ReadResult source{before.tensor, before.report};
    if (!source.report.streamed) {
        try {
            return {applyStep(source, step, context), {}};
        } catch (const StepError& error) {
            if (!error.isOverLimit() || !canStream) {
                throw;
            }
        }
    }
    const EntryPass again = withStep(before.entries, source, step, rule);
    if (source.report.streamed && firstPass && firstPass->holdsFor(source.tensor->info())) {
        return {firstPass->finish(source), again};
    }
    firstPass.reset();
    if (!again.canReplay()) {
        throw StepError(
            shownStep(step),
            overBudget(context, "a pipe tells its modes' names only after them; give the modes as numbers"));
    }
    return {again.read(context, overflow), again};
}

LoadedTensor keptAsLoaded(const Input& input, ReadTensor read, TensorCache* cache)
{
    LoadedTensor loaded{read.result.tensor, read.result.report, read.summary};
    loaded.summary.areAmounts = loaded.report.format == "table" && hasLabels(loaded.tensor->info());
    loaded.entries = EntryPass(std::move(read.result));
    loaded.indexes = std::move(read.indexes);
    loaded.trace = input.steps.empty() && input.source->hasTrace() ? input.source->trace() : nullptr;
    if (cache != nullptr) {
        cache->insert(input, loaded);
    }
    return loaded;
}

ReadTensor summarized(ReadResult result, const Context& context)
{
    const Summary summary = summarize(result.tensor->entries(), context);
    return {std::move(result), summary};
}

/// Streams nothing. What outgrows the budget goes to disk, if the context allows that.
LoadedTensor loadWhole(const Input& input, const Context& context, TensorCache* cache, const BatchVisitor& watch)
{
    const auto read = [&] { return summarized(input.source->entries().read(context, {.watch = watch}), context); };
    const TensorFileSource* file = input.source->file();
    ReadTensor whole =
        file != nullptr && context.columnCache != nullptr ? context.columnCache->load(*file, read, context) : read();
    for (const std::string& step : input.steps) {
        whole = summarized(applyStep(whole.result, step, context), context);
    }
    return keptAsLoaded(input, std::move(whole), cache);
}

LoadedTensor loadOrStream(const Input& input, const Context& context, TensorCache* cache, const Overflow& overflow)
{
    LoadedTensor streamed;
    Overflow summarizing = overflow;
    if (overflow.open) {
        summarizing.open = [&] {
            streamed.summary = {};
            return [&streamed, visit = overflow.open()](const EntryBatch& entries) {
                streamed.summary.merge(summarize(entries));
                visit(entries);
            };
        };
    }
    ReadResult result;
    if (input.steps.empty()) {
        streamed.entries = input.source->entries();
        result = streamed.entries.read(context, summarizing);
    } else {
        std::tie(result, streamed.entries) = applyLastStep(input, context, cache, summarizing);
    }
    if (!result.report.streamed) {
        return keptAsLoaded(input, summarized(std::move(result), context), cache);
    }
    streamed.tensor = result.tensor;
    streamed.report = result.report;
    return streamed;
}

} // namespace

LoadedTensor LoadedTensor::withoutReading() const
{
    LoadedTensor copy = *this;
    copy.stream = stream ? stream->withoutReading() : nullptr;
    std::ranges::transform(morePanels, copy.morePanels.begin(), &LoadedTensor::withoutReading);
    return copy;
}

std::optional<LoadedTensor> TensorCache::find(const Input& input)
{
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find_if(m_entries, [&](const auto& entry) { return entry.first == input; });
    if (found == m_entries.end()) {
        return std::nullopt;
    }
    m_entries.splice(m_entries.begin(), m_entries, found);
    return found->second;
}

void TensorCache::insert(const Input& input, const LoadedTensor& loaded)
{
    // A drag over a small tensor makes thousands; each costs mappings, which are limited too.
    constexpr std::size_t kMaxEntries = 64;
    const std::scoped_lock lock(m_mutex);
    m_entries.remove_if([&](const auto& entry) { return entry.first == input; });
    m_entries.emplace_front(input, loaded);
    std::uint64_t bytes = 0;
    std::size_t count = 0;
    m_entries.remove_if([&](const auto& entry) {
        const bool needed = entry.first.source == input.source && (entry.first.steps.empty() || entry.first == input);
        bytes += entry.second.tensor->memoryBytes();
        return (++count > kMaxEntries || bytes > m_capacity) && !needed;
    });
}

LoadedTensor loadInput(const Input& input, const Context& context, TensorCache* cache, const Overflow& overflow)
{
    if (auto cached = cache != nullptr ? cache->find(input) : std::nullopt) {
        return *std::move(cached);
    }
    if (input.steps.empty() && input.source->file() != nullptr && context.columnCache != nullptr && context.spill) {
        return loadWhole(input, context, cache, overflow.watch);
    }
    if (!context.spill || !input.source->entries().canReplay()) {
        return loadOrStream(input, context, cache, overflow);
    }
    // Where a stream turns out not to do, the source is read again and kept on disk.
    bool hasHandedOn = false;
    Overflow noting = overflow;
    if (overflow.open) {
        noting.open = [&] {
            BatchVisitor visit = overflow.open();
            hasHandedOn = true;
            return visit;
        };
    }
    try {
        LoadedTensor loaded = loadOrStream(input, context, cache, noting);
        if (overflow.open || !loaded.report.mayHideDuplicates) {
            return loaded;
        }
    } catch (const OverBudget&) {
        if (!overflow.open || (hasHandedOn && !overflow.canStartOver)) {
            throw;
        }
    }
    return loadWhole(input, context, cache, {});
}

LoadedTensor compareLoaded(const LoadedTensor& a, const LoadedTensor& b, const CompareOptions& options,
                           const Context& context)
{
    if (a.report.streamed || b.report.streamed) {
        throw LimitError("only tensors that fit the memory budget can be compared");
    }
    const auto padded = [&](TensorPtr tensor) {
        while (tensor->order() < std::max(a.tensor->order(), b.tensor->order())) {
            tensor = unsqueeze(*tensor, tensor->order(), context);
        }
        return tensor;
    };
    const MatchedTensors matched = matchLabels(*a.tensor, *b.tensor, context);
    const TensorPtr first = matched.a ? matched.a : a.tensor;
    const TensorPtr second = matched.b ? matched.b : b.tensor;
    ReadReport report = a.report;
    report.notes.insert(report.notes.end(), matched.notes.begin(), matched.notes.end());
    Compared compared{padded(first),
                      padded(second),
                      a.summary,
                      options,
                      differenceOf(*first, *second, options.tolerance, 0, context),
                      {}};
    compared.summary.merge(b.summary);
    compared.summary.entries /= 2;
    if (compared.difference.onlyA + compared.difference.onlyB + compared.difference.changed > 0) {
        compared.explanation = explainDifference(*first, *second, options.tolerance, context);
        compared.diagnosis = diagnose(*compared.a, *compared.b, options.tolerance, context);
    }
    const TensorPtr differences = differenceTensor(*compared.a, *compared.b, options, context);
    return {differences,
            report,
            summarize(differences->entries(), context),
            {},
            {},
            std::make_shared<const Compared>(std::move(compared)),
            std::make_shared<const LoadedTensor>(a)};
}

std::optional<Part> summedPart(const View& view, const LoadedTensor& loaded)
{
    return loaded.compared && view.arrangement.weight != Weight::Entries
               ? Part::Nonzero
               : summedPart(view, *loaded.tensor, loaded.summary);
}

std::vector<std::string> fingerprintsOf(const LoadedTensor& loaded, const Context& context)
{
    if (loaded.compared) {
        return {fingerprintOf(*loaded.own().tensor, context), fingerprintOf(*loaded.compared->b, context)};
    }
    return loaded.report.streamed ? std::vector<std::string>() : std::vector{fingerprintOf(*loaded.tensor, context)};
}

} // namespace tenscope

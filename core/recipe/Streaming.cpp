#include "core/recipe/Streaming.h"

#include "core/io/StreamWriter.h"
#include "core/io/TensorFile.h"
#include "core/ops/StepStream.h"
#include "core/ops/StepText.h"
#include "core/render/bins/GrowingBins.h"

#include <fmt/format.h>

#include <chrono>

namespace tenscope {
namespace {

/// Bins what a reader keeps, and shows it ever more rarely: each showing takes time from the reading.
class PartialShower {
public:
    PartialShower(const View& view, PixelSize size, const PartialVisitor& show, const Context& context)
        : m_bins(view, size), m_show(show), m_context(context)
    {
    }

    /// Until the base is known, an index 0 looks like the largest there is; such entries are left out.
    void watch(const EntryBatch& entries)
    {
        const auto isWrapped = [&](std::size_t i) { return std::ranges::count(entries.coordinate(i), ~Index{0}) > 0; };
        const bool clean =
            std::ranges::none_of(std::span(entries.indices).first(entries.order),
                                 [&](const Index* column) { return highestOf({column, entries.size}) == ~Index{0}; });
        for (std::size_t begin = 0, end = clean ? entries.size : 0; begin < entries.size; begin = ++end) {
            while (end < entries.size && !isWrapped(end)) {
                ++end;
            }
            m_bins.add(entries.part(begin, end), m_context);
        }
        m_seen.merge(summarize(entries));
        m_complex = entries.imaginary != nullptr;
        showIfDue(m_bins, m_seen);
    }

    void showIfDue(const GrowingBins& bins, const Summary& seen)
    {
        if (Clock::now() < m_due) {
            return;
        }
        const TensorInfo info{bins.reach(), m_complex ? ValueKind::Complex : ValueKind::Real};
        LoadedTensor partial{emptyTensor(info), {.format = {}, .notes = {}, .streamed = true}, seen};
        partial.stream = std::make_shared<StreamSupply>(bins.gridsFor(info), nullptr);
        m_show(partial);
        m_pause = std::min(m_pause * 3 / 2, std::chrono::milliseconds(1000));
        m_due = Clock::now() + m_pause;
    }

private:
    using Clock = std::chrono::steady_clock;

    GrowingBins m_bins;
    const PartialVisitor& m_show;
    const Context& m_context;
    Summary m_seen;
    bool m_complex = false;
    std::chrono::milliseconds m_pause{120};
    Clock::time_point m_due = Clock::now() + m_pause;
};

/// So that another pass need not find it out again.
Input withKnownBase(Input input, const ReadReport& report)
{
    auto* file = std::get_if<TensorFileSource>(&input.source);
    if (file != nullptr && std::ranges::count(report.notes, Note::Topic::ZeroBased, &Note::topic) > 0) {
        file->options.base = {0};
    }
    return input;
}

ReadResult readSource(const Input& input, const Overflow& overflow, const Context& context)
{
    return input.file() != nullptr ? readTensor(input.file()->path, input.file()->options, context, overflow)
                                   : generateTensor(*input.generator(), context, overflow);
}

/// The source's entries take the steps one batch at a time, and are kept after all if what is left of them fits.
ReadResult streamThroughSteps(const Input& input, const Overflow& overflow, const Context& context, TensorCache& cache)
{
    std::unique_ptr<StepStream> steps;
    const auto open = [&] {
        const Duplicates rule = input.file() != nullptr ? input.file()->options.duplicates : Duplicates::Sum;
        steps = std::make_unique<StepStream>(input.steps, rule, overflow, context);
        return [&steps](const EntryBatch& entries) { steps->push(entries); };
    };
    const std::optional<LoadedTensor> known = cache.find({input.source});
    ReadResult source =
        known ? ReadResult{known->tensor, known->report} : readSource(input, {open, {}, overflow.atOnce}, context);
    if (!source.report.streamed) {
        cache.insert({input.source},
                     known ? *known
                           : LoadedTensor{source.tensor, source.report, summarize(source.tensor->entries(), context)});
        try {
            return {loadInput(input, context, &cache).tensor, {}};
        } catch (const StepError& error) {
            if (!error.isOverLimit()) {
                throw;
            }
        }
        open()(source.tensor->entries());
    }
    return steps->finish(source.tensor->info(), std::move(source.report));
}

} // namespace

LoadedTensor loadOrStream(const Input& input, const Overflow& overflow, const Context& context, TensorCache* cache)
{
    TensorCache own(0);
    cache = cache != nullptr ? cache : &own;
    Input start = input;
    while (!start.steps.empty() && !cache->find(start)) {
        start.steps.pop_back();
    }
    if (input.command() != nullptr || !start.steps.empty() || cache->find(input)) {
        return loadInput(input, context, cache);
    }
    if (const auto whole = std::ranges::find_if_not(input.steps, StepStream::canTake); whole != input.steps.end()) {
        const auto refuse = [&]() -> BatchVisitor {
            throw LimitError(
                fmt::format("the entries outgrow the memory budget of {}, and the step {} needs them all at once",
                            formatBytes(static_cast<double>(context.memory.bytes())), inQuotes(shownStep(*whole))));
        };
        loadOrStream({input.source, {input.steps.begin(), whole}}, {refuse}, context, cache);
        return loadInput(input, context, cache);
    }
    Summary summary;
    Overflow counting = overflow;
    if (overflow.open) {
        counting.open = [&] {
            summary = {};
            return [&summary, visit = overflow.open()](const EntryBatch& entries) {
                summary.merge(summarize(entries));
                visit(entries);
            };
        };
    }
    ReadResult result = input.steps.empty() ? readSource(input, counting, context)
                                            : streamThroughSteps(input, counting, context, *cache);
    if (auto cached = cache->find(input)) {
        return *std::move(cached);
    }
    if (result.report.mayHideDuplicates && input.file()->options.duplicates == Duplicates::Error) {
        throw LimitError(fmt::format("{}: the entries outgrow the memory budget of {} and are not sorted, so "
                                     "duplicates cannot be ruled out",
                                     input.name(), formatBytes(static_cast<double>(context.memory.bytes()))));
    }
    LoadedTensor loaded{result.tensor, std::move(result.report), summary};
    if (!loaded.report.streamed) {
        loaded.summary = summarize(loaded.tensor->entries(), context);
        loaded.trace = input.generator() != nullptr && input.steps.empty() ? traceOf(*input.generator()) : nullptr;
        cache->insert(input, loaded);
    }
    return loaded;
}

StreamSupply::Pass passOver(const Input& input)
{
    if (input.file() != nullptr && !canBeReadAgain(input.file()->path)) {
        return {};
    }
    return [input](const BatchVisitor& visit, const Context& context) {
        bool begun = false;
        const auto open = [&] {
            if (begun) {
                throw UnexpectedZero();
            }
            return [&](const EntryBatch& entries) {
                begun = true;
                visit(entries);
            };
        };
        loadOrStream(input, {open, {}, true}, context);
    };
}

LoadedTensor loadForView(const Input& input, const View& view, PixelSize size, const Context& context,
                         TensorCache* cache, const PartialVisitor& onPartial)
{
    std::optional<GrowingBins> bins;
    PartialShower shower(view, {kPartialSide, kPartialSide}, onPartial, context);
    Summary seen;
    Overflow overflow{[&]() -> BatchVisitor {
        if (std::ranges::any_of(view.choices, &ModeChoice::fullest) || view.arrangement.skipEmpty) {
            throw LimitError(
                fmt::format("the entries outgrow the memory budget of {}, and a stream cannot know which slices are "
                            "fullest or empty; name the slices",
                            formatBytes(static_cast<double>(context.memory.bytes()))));
        }
        if (view.arrangement.layout != Layout::Single && !passOver(input)) {
            throw NeedsReading();
        }
        bins.emplace(view, size);
        seen = {};
        return [&](const EntryBatch& entries) {
            bins->add(entries, context);
            if (onPartial) {
                seen.merge(summarize(entries));
                shower.showIfDue(*bins, seen);
            }
        };
    }};
    if (onPartial) {
        overflow.watch = [&](const EntryBatch& entries) { shower.watch(entries); };
    }
    LoadedTensor loaded = loadOrStream(input, overflow, context, cache);
    if (loaded.report.streamed && bins) {
        loaded.stream = std::make_shared<StreamSupply>(std::move(*bins).gridsFor(loaded.tensor->info()),
                                                       passOver(withKnownBase(input, loaded.report)));
    }
    return loaded;
}

std::vector<std::string> stepsToKeep(const Selection& cells, const Shape& shape)
{
    std::vector<std::string> steps;
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        if (cells[mode].size() < shape[mode]) {
            steps.push_back(fmt::format("narrow {} {}", toUser(mode, Numbering::FromOne),
                                        formatRange(cells[mode], Numbering::FromOne)));
        }
    }
    return steps;
}

LoadedTensor loadAndWrite(const Input& input, const std::filesystem::path& path, std::string_view format,
                          const Context& context, std::vector<Note>& notes)
{
    StreamWriter writer(path, formatForWriting(path, format), static_cast<bool>(passOver(input)), context);
    const auto open = [&] {
        if (const GeneratorSource* made = input.generator();
            made != nullptr && path != "-" && !namesGzip(path) && input.steps.empty()) {
            requireRoomOnDisk(path, expectedEntries(*made) * 2 * static_cast<double>(made->shape.order() + 1));
        }
        return writer.open();
    };
    LoadedTensor loaded = loadOrStream(input, {open}, context);
    if (!loaded.report.streamed) {
        notes = writeTensor(*loaded.tensor, path, context, format);
        return loaded;
    }
    notes = atPlace(path == "-" ? "standard output" : path.string(), [&] {
        return writer.finish(loaded.tensor->info(), [&](const BatchVisitor& visit) {
            passOver(withKnownBase(input, loaded.report))(visit, context);
        });
    });
    if (loaded.report.disorder.count > 0) {
        notes.push_back({Note::Topic::Layout,
                         "a stream cannot be sorted, so the entries are written in the order in which they came"});
    }
    return loaded;
}

} // namespace tenscope

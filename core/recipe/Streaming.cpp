#include "core/recipe/Streaming.h"

#include "core/io/StreamWriter.h"
#include "core/io/TensorFile.h"
#include "core/platform/Links.h"
#include "core/platform/SpillFile.h"
#include "core/render/bins/GrowingBins.h"

#include <fmt/format.h>

#include <chrono>

namespace tenscope {
namespace {

/// Shows the picture of what has been read so far, at growing intervals, since each picture takes time from the
/// reading.
class PartialPictures {
public:
    PartialPictures(const View& view, PixelSize size, const PartialVisitor& show, const Context& context)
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
        partial.stream = std::make_shared<StreamSupply>(bins.gridsFor(info), EntryPass());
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

} // namespace

LoadedTensor loadForView(const Input& input, const View& view, PixelSize size, const Context& context,
                         TensorCache* cache, const PartialVisitor& onPartial, Beyond beyond)
{
    std::optional<GrowingBins> bins;
    PartialPictures partial(view, {kPartialSide, kPartialSide}, onPartial, context);
    Summary seen;
    Overflow overflow{[&]() -> BatchVisitor {
        if (std::ranges::any_of(view.choices, &ModeChoice::fullest) || view.arrangement.skipEmpty) {
            throw overBudget(context, "a stream cannot know which slices are fullest or empty; name the slices");
        }
        if (!view.arrangement.kind().isOnePlot && !input.source->entries().canReplay()) {
            throw NeedsReading();
        }
        bins.emplace(view, size);
        seen = {};
        return [&](const EntryBatch& entries) {
            bins->add(entries, context);
            if (onPartial) {
                seen.merge(summarize(entries));
                partial.showIfDue(*bins, seen);
            }
        };
    }};
    if (onPartial) {
        overflow.watch = [&](const EntryBatch& entries) { partial.watch(entries); };
    }
    Context streaming = context;
    if (beyond == Beyond::Disk && context.spill) {
        try {
            return loadInput(input, context, cache, {.watch = overflow.watch});
        } catch (const DiskFull&) {
            if (!input.source->entries().canReplay()) {
                throw;
            }
            streaming.spill.reset();
            overflow.watch = {};
        }
    }
    LoadedTensor loaded = loadInput(input, streaming, cache, overflow);
    if (loaded.report.streamed && bins) {
        loaded.stream =
            std::make_shared<StreamSupply>(std::move(*bins).gridsFor(loaded.tensor->info()), loaded.entries);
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
    input.requireReplaceable(path);
    StreamWriter writer(path, format, input.source->entries().canReplay(), context);
    const auto open = [&] {
        if (const auto size = input.source->estimate();
            size && path != "-" && !namesGzip(path) && input.steps.empty()) {
            requireRoomOnDisk(path, size->entries * 2 * static_cast<double>(size->order + 1));
        }
        return writer.open();
    };
    std::error_code ignored;
    LoadedTensor loaded = loadInput(
        input, context, nullptr,
        {.open = open, .canStartOver = !descriptorNamedBy(path) && !std::filesystem::is_other(path, ignored)});
    notes = writer.finish({loaded.tensor, loaded.report}, loaded.entries);
    return loaded;
}

} // namespace tenscope

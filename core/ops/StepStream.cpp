#include "core/ops/StepStream.h"

#include "core/base/Text.h"
#include "core/ops/StepText.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kStepBlock = std::size_t{1} << 16U;

/// Stands in for the source while a batch takes a step: what such steps make of an entry does not depend on the shape.
TensorInfo boundlessInfo(std::size_t order, bool complex)
{
    return {Shape(std::vector(order, kMaxModeSize)), complex ? ValueKind::Complex : ValueKind::Real, 0,
            std::vector<ModeInfo>(order)};
}

/// After a step, the report still tells of the source, but can no longer point at the tensor's cells or values.
ReadReport reportAfterStep(ReadReport report)
{
    report.duplicates.firstCell.clear();
    report.disorder.firstCell.clear();
    report.storedZeros.firstLines.clear();
    report.nonFinite.firstLines.clear();
    return report;
}

} // namespace

StepStream::StepStream(std::string step, const TensorInfo* source, Duplicates rule, Overflow overflow,
                       const Context& context)
    : m_step(std::move(step)), m_rule(rule), m_blockContext{MemoryBudget(kStepBlock * 512), context.stop},
      m_sink({std::move(overflow.open), {}, overflow.atOnce}, {rule}, context)
{
    if (!canTake(m_step)) {
        throw overBudget(context, fmt::format("the step {} needs them all at once", inQuotes(shownStep(m_step))));
    }
    if (source != nullptr) {
        applyStep(*emptyTensor(*source), m_step, m_blockContext); // A faulty step is refused before the pass.
        m_numbered = numberedStep(m_step, *source);
    }
}

bool StepStream::canTake(const std::string& step)
{
    return parsedStep(step).step().entryByEntry;
}

void StepStream::push(const EntryBatch& entries)
{
    if (m_numbered.empty() && !m_isSkipping) {
        try {
            m_numbered = numberedStep(m_step, boundlessInfo(entries.order, false));
        } catch (const StepError&) {
            skipEntries(); // It has names or labels.
        }
    }
    for (std::size_t begin = 0; !m_isSkipping && begin < entries.size; begin += kStepBlock) {
        pushBlock(entries.part(begin, std::min(begin + kStepBlock, entries.size)));
    }
}

void StepStream::pushBlock(const EntryBatch& entries)
{
    const bool complex = entries.imaginary != nullptr;
    TensorBuilder builder(m_blockContext);
    builder.begin({entries.order, complex});
    builder.append(entries);
    const auto [block, report] = builder.finish({.info = boundlessInfo(entries.order, complex)}, m_rule);
    m_merged += report.duplicates.count;
    const TensorPtr result = applyStep(*block, m_numbered, m_blockContext);
    beginWith(*result);
    m_sink.append(result->entries());
}

void StepStream::beginWith(const SparseTensor& result)
{
    if (!std::exchange(m_begun, true)) {
        m_sink.begin({result.order(), result.info().kind == ValueKind::Complex});
    }
}

bool StepStream::holdsFor(const TensorInfo& source) const
{
    return !m_isSkipping && (m_numbered.empty() || m_numbered == numberedStep(m_step, source));
}

ReadResult StepStream::finish(const ReadResult& source)
{
    // The step itself gives the shape, the labels and the notes, when it is applied to the source without entries.
    auto [outline, report] =
        applyStep({emptyTensor(source.tensor->info()), source.report}, m_step, {.stop = m_blockContext.stop});
    beginWith(*outline);
    const ReadResult result = m_sink.finish({.info = outline->info()});
    report.sourceStreamed = report.sourceStreamed || report.streamed;
    report.streamed = result.report.streamed;
    report.streamedUnsorted = result.report.streamedUnsorted;
    if (const std::uint64_t merged = m_merged + result.report.duplicates.count; merged > 0) {
        report.duplicates.count += merged;
        report.notes.push_back(duplicatesNote({merged, {}}, m_rule));
        report.notes.back().text += ", on the way through the steps";
    }
    return {result.tensor, std::move(report)};
}

ReadResult applyStep(const ReadResult& source, const std::string& step, const Context& context)
{
    Context remaining = context;
    remaining.memory =
        MemoryBudget(context.memory.bytes() - std::min(context.memory.bytes(), source.tensor->memoryBytes()));
    if (context.spill) {
        // A slip such as 'repeat 1000,1000' must not fill the disk.
        constexpr std::uint64_t kMostGrowth = 16;
        remaining.spill = {context.spill->beyondBytes, kMostGrowth * source.tensor->memoryBytes()};
        remaining.memory = MemoryBudget(std::max(remaining.memory.bytes(), context.memory.bytes() / 2));
    }
    ReadReport report = reportAfterStep(source.report);
    TensorPtr tensor = applyStep(*source.tensor, step, remaining, &report.notes);
    return {std::move(tensor), std::move(report)};
}

EntryPass withStep(EntryPass entries, ReadResult source, std::string step, Duplicates rule)
{
    const bool canReplay = entries.canReplay();
    return {[entries = std::move(entries), source = std::move(source), step = std::move(step),
             rule](const Context& context, const Overflow& overflow) {
                StepStream stream(step, &source.tensor->info(), rule, overflow, context);
                entries.replay([&](const EntryBatch& batch) { stream.push(batch); }, context);
                return stream.finish(source);
            },
            canReplay};
}

} // namespace tenscope

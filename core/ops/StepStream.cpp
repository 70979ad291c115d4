#include "core/ops/StepStream.h"

#include "core/ops/StepText.h"
#include "core/tensor/build/Duplicates.h"

#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kStepBlock = std::size_t{1} << 16U;

} // namespace

StepStream::StepStream(std::vector<std::string> steps, Duplicates rule, Overflow overflow, const Context& context)
    : m_steps(std::move(steps)), m_rule(rule), m_blockContext{MemoryBudget(kStepBlock * 512), context.stop},
      m_sink({std::move(overflow.open), {}, overflow.atOnce}, {rule}, context)
{
}

bool StepStream::canTake(const std::string& step)
{
    try {
        return StepText(step).step().entryByEntry;
    } catch (const UsageError&) {
        return false;
    }
}

void StepStream::push(const EntryBatch& entries)
{
    for (std::size_t begin = 0; begin < entries.size; begin += kStepBlock) {
        pushBlock(entries.part(begin, std::min(begin + kStepBlock, entries.size)));
    }
}

void StepStream::pushBlock(const EntryBatch& entries)
{
    // What these steps make of an entry does not depend on the shape.
    const bool complex = entries.imaginary != nullptr;
    TensorBuilder builder(m_blockContext);
    builder.begin({entries.order, complex});
    builder.append(entries);
    const TensorInfo boundless{Shape(std::vector(entries.order, kMaxModeSize)),
                               complex ? ValueKind::Complex : ValueKind::Real};
    auto [block, report] = builder.finish({.info = boundless}, m_rule);
    m_merged += report.duplicates.count;
    for (const std::string& step : m_steps) {
        block = applyStep(*block, step, m_blockContext);
    }
    beginWith(*block);
    m_sink.append(block->entries());
}

void StepStream::beginWith(const SparseTensor& result)
{
    if (!std::exchange(m_begun, true)) {
        m_sink.begin({result.order(), result.info().kind == ValueKind::Complex});
    }
}

ReadResult StepStream::finish(const TensorInfo& source, ReadReport report)
{
    TensorPtr outline = emptyTensor(source);
    for (const std::string& step : m_steps) {
        outline = applyStep(*outline, step, {.stop = m_blockContext.stop}, &report.notes);
    }
    beginWith(*outline);
    const ReadResult result = m_sink.finish({.info = outline->info()});
    report.sourceStreamed = report.streamed;
    report.streamed = result.report.streamed;
    if (const std::uint64_t merged = m_merged + result.report.duplicates.count; merged > 0) {
        report.duplicates.count += merged;
        report.notes.push_back(duplicatesNote({merged, {}}, m_rule));
        report.notes.back().text += ", on the way through the steps";
    }
    report.disorder.count = report.streamed ? result.report.disorder.count : report.disorder.count;
    return {result.tensor, std::move(report)};
}

} // namespace tenscope

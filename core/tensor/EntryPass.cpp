#include "core/tensor/EntryPass.h"

#include "core/base/Text.h"

namespace tenscope {

OverBudget overBudget(const Context& context, std::string_view obstacle)
{
    return OverBudget{"the entries outgrow the memory budget of " +
                      formatBytes(static_cast<double>(context.memory.bytes())) + ", and " + std::string(obstacle)};
}

NeedsReading::NeedsReading()
    : LimitError("the entries outgrow the memory budget, and this needs them a second time, which a pipe cannot give; "
                 "so do names and labels in --axes and --select")
{
}

EntryPass::EntryPass(ReadResult kept)
    : EntryPass([kept = std::move(kept)](const Context&, const Overflow&) { return kept; }, true)
{
}

ReadResult EntryPass::replay(const BatchVisitor& visit, const Context& context) const
{
    if (!m_canReplay) {
        throw NeedsReading();
    }
    bool begun = false;
    const auto open = [&]() -> BatchVisitor {
        if (begun) {
            throw UnexpectedZero(); // The file has changed since the first pass, and `visit` cannot start over.
        }
        return [&](const EntryBatch& entries) {
            begun = true;
            visit(entries);
        };
    };
    ReadResult result = read(context, {open, {}, true});
    if (!result.report.streamed) {
        visit(result.tensor->entries());
    }
    return result;
}

} // namespace tenscope

#pragma once

#include "core/tensor/EntryPass.h"
#include "core/tensor/build/SpillingSink.h"

#include <string>

namespace tenscope {

/// Applies one step to entries that do not fit the memory budget, a batch at a time. What the step leaves is kept if it
/// fits, and else goes on to an overflow.
///
/// A source tells its shape, names and labels only after its last entry. So a first pass assumes that the numbers in
/// the step are indices, and holdsFor() tells afterwards whether they were.
class StepStream {
public:
    /// `source` is null until it is known. Throws a LimitError if the step needs all entries at once.
    StepStream(std::string step, const TensorInfo* source, Duplicates rule, Overflow overflow, const Context& context);

    static bool canTake(const std::string& step);

    void push(const EntryBatch& entries);
    /// Makes this a pass that only waits for the source's names and labels.
    void skipEntries() { m_isSkipping = true; }

    /// Whether the step meant what was assumed. If not, the entries must be pushed again, to another StepStream.
    bool holdsFor(const TensorInfo& source) const;
    ReadResult finish(const ReadResult& source);

private:
    void pushBlock(const EntryBatch& entries);
    void beginWith(const SparseTensor& result);

    std::string m_step;
    /// The step with numbers in place of names and labels; empty until the first entries come.
    std::string m_numbered;
    bool m_isSkipping = false;
    Duplicates m_rule;
    std::uint64_t m_merged = 0;
    Context m_blockContext;
    SpillingSink m_sink;
    bool m_begun = false;
};

/// Applies a step to a tensor that is in memory, and carries its report along.
ReadResult applyStep(const ReadResult& source, const std::string& step, const Context& context);

/// A pass over what a step makes of another pass's entries. `source` is what an earlier run of that pass gave.
EntryPass withStep(EntryPass entries, ReadResult source, std::string step, Duplicates rule);

} // namespace tenscope

#pragma once

#include "core/tensor/build/SpillingSink.h"

namespace tenscope {

/// Applies steps that work entry by entry to a stream. The result is a tensor if it fits the budget.
class StepStream {
public:
    StepStream(std::vector<std::string> steps, Duplicates rule, Overflow overflow, const Context& context);

    static bool canTake(const std::string& step);
    void push(const EntryBatch& entries);
    /// Only now can the steps be held against the source's shape.
    ReadResult finish(const TensorInfo& source, ReadReport report);

private:
    void pushBlock(const EntryBatch& entries);
    void beginWith(const SparseTensor& result);

    std::vector<std::string> m_steps;
    Duplicates m_rule;
    std::uint64_t m_merged = 0;
    Context m_blockContext;
    SpillingSink m_sink;
    bool m_begun = false;
};

} // namespace tenscope

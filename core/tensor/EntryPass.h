#pragma once

#include "core/tensor/build/EntryStream.h"

namespace tenscope {

/// The entries outgrow the budget, and a stream cannot take their place. Keeping them on disk would do.
class OverBudget : public LimitError {
public:
    using LimitError::LimitError;
};

/// "the entries outgrow the memory budget of 4 MiB, and ", followed by why that is an obstacle.
OverBudget overBudget(const Context& context, std::string_view obstacle);

/// The entries are needed once more, and they were not kept and cannot or may not be read again.
class NeedsReading : public LimitError {
public:
    NeedsReading();
};

/// The one way to go through a tensor's entries, whether they are in memory, in a file or yet to be generated. Each
/// pass also gives the tensor's shape, kind and labels, and the report with its findings.
class EntryPass {
public:
    using Read = std::function<ReadResult(const Context&, const Overflow&)>;

    /// A pass that cannot be replayed, and has nothing to read.
    EntryPass() = default;
    EntryPass(Read read, bool canReplay) : m_read(std::move(read)), m_canReplay(canReplay) {}
    /// A pass over a tensor that is in memory.
    explicit EntryPass(ReadResult kept);

    /// False for a pipe, which gives its entries only once.
    bool canReplay() const { return m_canReplay; }

    /// Keeps the entries if they fit the memory budget. If not, they go to `overflow`, or are a LimitError; the
    /// result's tensor then has no entries, and its report says that they were streamed.
    ReadResult read(const Context& context, const Overflow& overflow = {}) const { return m_read(context, overflow); }

    /// Hands all entries to `visit` once more, without keeping them. Throws NeedsReading if that cannot be done.
    ReadResult replay(const BatchVisitor& visit, const Context& context) const;

private:
    Read m_read;
    bool m_canReplay = false;
};

} // namespace tenscope

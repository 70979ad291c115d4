#pragma once

#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

class EntryAudit;

using BatchVisitor = std::function<void(const EntryBatch&)>;

/// Where entries go that do not fit the memory budget.
struct Overflow {
    /// Called once the entries turn out not to fit the budget; returns who gets them instead. If it is called again,
    /// the source has started over. Without it, such entries are a LimitError.
    std::function<BatchVisitor()> open = {};
    /// Sees the entries that are being kept, as they come: unchecked, and as if they counted from 1.
    BatchVisitor watch = {};
    /// Stream the entries even if they would fit.
    bool atOnce = false;
    /// False if `open` must not be called again, as when the entries go to a pipe.
    bool canStartOver = true;
    /// After each batch that is kept, sees all the entries so far, as `watch` does.
    BatchVisitor watchAll = {};
};

/// What a stream must be told at its start. A builder learns the same from the trailer.
struct StreamRules {
    Duplicates duplicates = Duplicates::Sum;
    /// What indices count from: one number, or one per mode. Empty to assume 1.
    std::vector<int> base = {1};
    std::function<void(const EntrySpace&, std::uint64_t)> assignValues = {};
};

/// A stream that assumed its indices to count from 1 has met an index 0.
class UnexpectedZero : public InputError {
public:
    UnexpectedZero();
};

/// The counterpart of TensorBuilder for entries that are not kept: it applies the base, mirrors, checks, merges the
/// duplicates that follow one another, and hands the entries on in batches. It does not sort.
class EntryStream {
public:
    EntryStream(const EntryLayout& layout, StreamRules rules, BatchVisitor visit, const Context& context);
    EntryStream(EntryStream&&) noexcept;
    ~EntryStream();

    /// Throws an UnexpectedZero if pushing these entries would.
    void inspect(const EntryBatch& entries) const;
    void push(const EntryBatch& entries);
    /// The result's tensor has the shape, the kind and the labels, but no entries.
    ReadResult finish(EntryTrailer trailer);

private:
    bool mayBeSizes(const EntryBatch& others);
    void drain(bool isLast);
    void dropFirst();
    std::size_t mergeNeighbors(const EntrySpace& entries);
    void handOn(const EntrySpace& entries);

    EntryLayout m_layout;
    StreamRules m_rules;
    BatchVisitor m_visit;
    const Context& m_context;
    std::bitset<kMaxOrder> m_zeroBased;
    EntryBuffer m_buffer;
    EntrySpace m_space;
    std::size_t m_used = 0;
    /// How many entries came before those in the buffer.
    std::uint64_t m_passed = 0;
    /// The first entry, for as long as it may yet turn out to be a line of sizes.
    EntryBuffer m_firstBuffer;
    EntrySpace m_first;
    std::vector<Index> m_secondCell;
    EntryBuffer m_mirrorBuffer;
    std::array<Index, kMaxOrder> m_highest = {};
    std::uint64_t m_emitted = 0;
    bool m_started = false;
    std::unique_ptr<EntryAudit> m_audit;
    /// In place of lines, which only the trailer knows, it holds the entries' places from 1.
    Finding m_duplicates;
};

} // namespace tenscope

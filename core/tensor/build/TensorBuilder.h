#pragma once

#include "core/base/Context.h"
#include "core/tensor/build/Duplicates.h"
#include "core/tensor/build/EntrySink.h"

#include <deque>
#include <mutex>

namespace tenscope {

class Origins;

struct ReadResult {
    TensorPtr tensor;
    ReadReport report;
};

/// The sink that makes a tensor. It lends the tensor's own columns, so a tidy source is never copied.
class TensorBuilder final : public EntrySink {
public:
    explicit TensorBuilder(Context context);

    void begin(const EntryLayout& layout) override;
    EntrySpace lend(std::size_t capacity) override;
    void accept(std::size_t count) override;
    /// The values then take no memory, unless the entries must be sorted or many are merged.
    bool presetOnes() override;

    /// Applies the trailer, checks the indices against the shape, mirrors, sorts and merges. Call it once.
    ReadResult finish(EntryTrailer trailer, Duplicates rule = Duplicates::Sum);

    /// The entries that have been accepted, in the order in which they came.
    EntryBatch collected() { return entries().readOnly(); }
    /// Whether the budget has room to sort them, and whether they are sorted already.
    bool canSort() const;
    bool isSorted(const EntryTrailer& trailer);
    /// In place of finish(): hands them to `take` in batches, and frees each batch afterwards.
    void giveAway(const std::function<void(const EntryBatch&)>& take);

private:
    struct Loan {
        std::size_t start;
        EntrySpace space;
    };

    EntrySpace grow(std::size_t size);
    EntrySpace entries() { return m_columns.grow(m_size); }
    /// Like copyEntries(), but leaves shared ones untouched.
    void move(EntryBatch from, const EntrySpace& to) const;
    /// Gives the values memory of their own, as it takes to change many.
    void ownValues();
    std::size_t bytesToSort(std::size_t count) const;
    void correct(const EntryTrailer& trailer);
    /// Adds so many mirror images, and sorts. Returns the place at which each entry or its original arrived, and
    /// whether any two entries have the same coordinate.
    std::pair<Origins, bool> mirrorAndSort(const EntryTrailer& trailer, std::size_t images);

    Context m_context;
    EntryLayout m_layout;
    EntryColumns m_columns;
    /// The bytes that it may take, in memory and on disk.
    std::uint64_t m_room = 0;
    std::size_t m_capacity = 0;
    /// Smaller columns from before, each with the number of loans that are still out in it or in older ones.
    std::vector<std::pair<std::size_t, EntryColumns>> m_outgrown;
    std::size_t m_size = 0;
    bool m_sharesOnes = false;
    std::mutex m_mutex;
    std::deque<Loan> m_loans;
};

/// A tensor without entries.
TensorPtr emptyTensor(const TensorInfo& info);

} // namespace tenscope

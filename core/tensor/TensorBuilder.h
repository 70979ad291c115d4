#pragma once

#include "core/base/Context.h"
#include "core/tensor/Duplicates.h"
#include "core/tensor/EntrySink.h"

#include <deque>
#include <mutex>

namespace tenscope {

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

    /// Applies the trailer, checks the indices against the shape, mirrors, sorts and merges. Call it once.
    ReadResult finish(EntryTrailer trailer, Duplicates rule = Duplicates::Sum);

private:
    struct Loan {
        std::size_t start;
        EntrySpace space;
    };

    EntrySpace grow(std::size_t size);
    EntrySpace entries() { return m_columns.grow(m_size); }
    void correct(const EntryTrailer& trailer);
    Column<std::uint64_t> mirrorAndSort(const Shape& shape, std::vector<Note>& notes);

    Context m_context;
    EntryLayout m_layout;
    EntryColumns m_columns;
    std::size_t m_size = 0;
    std::mutex m_mutex;
    std::deque<Loan> m_loans;
};

} // namespace tenscope

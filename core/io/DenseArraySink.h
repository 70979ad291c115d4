#pragma once

#include "core/tensor/build/EntrySink.h"

#include <deque>
#include <mutex>

namespace tenscope {

/// Which index of a dense array runs fastest.
enum class Fastest : std::uint8_t { First, Last };

/// Turns the values of a dense array into entries for another sink. It takes batches of order 0; under a symmetry,
/// their values run down the columns of the lower triangle. Zeros are absent.
class DenseArraySink final : public EntrySink {
public:
    DenseArraySink(Shape shape, Fastest fastest, EntrySink& target);

    /// Takes the layout of the entries, and passes it on.
    void begin(const EntryLayout& layout) override;
    EntrySpace lend(std::size_t capacity) override;
    void accept(std::size_t count) override;

    /// How many values the array has, once it has begun. Throws a LimitError beyond kMaxDenseCells.
    std::uint64_t valueCount() const;

private:
    struct Loan {
        EntryBuffer buffer;
        EntrySpace space;
    };

    void advance();

    Shape m_shape;
    EntrySink& m_target;
    EntryLayout m_layout;
    /// From the fastest to the slowest.
    std::vector<std::size_t> m_modes;
    std::vector<std::uint64_t> m_cell;
    std::mutex m_mutex;
    std::deque<Loan> m_loans;
};

/// For a format whose writers disagree on the order of an array's values: notes which order was assumed, and the steps
/// that give the other. Notes nothing if the order makes no difference to this shape.
void noteOrderOfValues(const Shape& shape, Fastest assumed, std::string_view reason, std::string_view other,
                       std::vector<Note>& notes);

} // namespace tenscope

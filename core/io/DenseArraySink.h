#pragma once

#include "core/tensor/EntrySink.h"

#include <deque>
#include <mutex>

namespace tenscope {

/// Turns the values of a dense array into entries for another sink. It takes batches of order 0 whose values run
/// first index fastest; under a symmetry, down the columns of the lower triangle. Zeros are absent.
class DenseArraySink final : public EntrySink {
public:
    DenseArraySink(Shape shape, EntrySink& target) : m_shape(std::move(shape)), m_target(target) {}

    /// Takes the layout of the entries, and passes it on.
    void begin(const EntryLayout& layout) override;
    EntrySpace lend(std::size_t capacity) override;
    void accept(std::size_t count) override;

    /// How many values the array has, once it has begun.
    long double valueCount() const;

private:
    struct Loan {
        EntryBuffer buffer;
        EntrySpace space;
    };

    void advance();

    Shape m_shape;
    EntrySink& m_target;
    EntryLayout m_layout;
    std::vector<std::uint64_t> m_cell;
    std::mutex m_mutex;
    std::deque<Loan> m_loans;
};

} // namespace tenscope

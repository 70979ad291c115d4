#pragma once

#include "core/tensor/build/EntryStream.h"

namespace tenscope {

/// Builds a tensor if the entries fit the budget. If they do not, it hands those that it has, and all that follow, to
/// a stream; so a pipe is still read only once.
class SpillingSink final : public EntrySink {
public:
    SpillingSink(Overflow overflow, StreamRules rules, Context context);

    void begin(const EntryLayout& layout) override;
    EntrySpace lend(std::size_t capacity) override;
    void accept(std::size_t count) override;
    bool presetOnes() override;
    /// The report says whether they were streamed.
    ReadResult finish(EntryTrailer trailer);

private:
    struct Loan {
        /// Null if the space is the builder's.
        std::unique_ptr<EntryBuffer> buffer;
        EntrySpace space;
    };

    void spill();

    Overflow m_overflow;
    StreamRules m_rules;
    Context m_context;
    EntryLayout m_layout;
    std::unique_ptr<TensorBuilder> m_builder;
    std::unique_ptr<EntryStream> m_stream;
    std::mutex m_mutex;
    bool m_full;
    bool m_presetsOnes = false;
    std::deque<Loan> m_loans;
    std::vector<std::unique_ptr<EntryBuffer>> m_spare;
};

} // namespace tenscope

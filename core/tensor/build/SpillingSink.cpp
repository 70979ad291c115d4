#include "core/tensor/build/SpillingSink.h"

#include <algorithm>

namespace tenscope {

namespace {

/// A mean needs all entries of its cell at once, so they are kept.
Overflow overflowUnder(Duplicates rule, Overflow overflow)
{
    if (rule == Duplicates::Mean) {
        overflow.open = nullptr;
        overflow.atOnce = false;
    }
    return overflow;
}

/// What can be streamed takes no disk.
Context contextForKeeping(Context context, const Overflow& overflow)
{
    context.spill = overflow.open ? std::nullopt : context.spill;
    return context;
}

} // namespace

SpillingSink::SpillingSink(Overflow overflow, StreamRules rules, Context context)
    : m_overflow(overflowUnder(rules.duplicates, std::move(overflow))), m_rules(std::move(rules)),
      m_context(std::move(context)),
      m_builder(std::make_unique<TensorBuilder>(contextForKeeping(m_context, m_overflow))), m_full(m_overflow.atOnce)
{
}

void SpillingSink::begin(const EntryLayout& layout)
{
    m_layout = layout;
    m_builder->begin(layout);
}

bool SpillingSink::presetOnes()
{
    m_presetsOnes = !m_full && m_builder->presetOnes();
    return m_presetsOnes;
}

EntrySpace SpillingSink::lend(std::size_t capacity)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_full) {
        try {
            return m_loans.emplace_back(Loan{nullptr, m_builder->lend(capacity)}).space;
        } catch (const LimitError&) {
            // A format that keeps its entries mode by mode asks for all at once, and cannot be streamed.
            constexpr std::size_t kLargestLoan = std::size_t{1} << 20U;
            if (!m_overflow.open || capacity > kLargestLoan) {
                throw;
            }
            m_full = true;
        }
    }
    if (m_spare.empty()) {
        m_spare.push_back(std::make_unique<EntryBuffer>());
    }
    const EntrySpace space = m_spare.back()->reset(m_layout.order, m_layout.complex, capacity);
    std::fill_n(space.values, m_presetsOnes ? capacity : 0, 1.0);
    m_loans.push_back({std::move(m_spare.back()), space});
    m_spare.pop_back();
    return space;
}

void SpillingSink::accept(std::size_t count)
{
    std::unique_lock lock(m_mutex);
    Loan loan = std::move(m_loans.front());
    m_loans.pop_front();
    lock.unlock();
    const EntryBatch entries = loan.space.part(0, count).readOnly();
    if (!loan.buffer) {
        if (m_overflow.watch) {
            m_overflow.watch(entries);
        }
        m_builder->accept(count);
        if (m_overflow.watchAll) {
            lock.lock();
            const EntryBatch all = m_builder->collected();
            lock.unlock();
            m_overflow.watchAll(all);
        }
        return;
    }
    spill();
    m_stream->push(entries);
    lock.lock();
    m_spare.push_back(std::move(loan.buffer));
}

void SpillingSink::spill()
{
    if (!m_stream) {
        m_stream = std::make_unique<EntryStream>(m_layout, m_rules, m_overflow.open(), m_context);
        m_stream->inspect(m_builder->collected());
        m_builder->giveAway([&](const EntryBatch& entries) { m_stream->push(entries); });
    }
}

ReadResult SpillingSink::finish(EntryTrailer trailer)
{
    if (!m_full && (!m_overflow.open || m_builder->canSort() || m_builder->isSorted(trailer))) {
        return m_builder->finish(std::move(trailer), m_rules.duplicates);
    }
    if (!m_stream) {
        // All has been read, so the base need not be assumed.
        m_rules.base.resize(m_layout.order);
        for (std::size_t mode = 0; mode < m_layout.order; ++mode) {
            m_rules.base[mode] = trailer.zeroBased[mode] ? 0 : 1;
        }
    }
    spill();
    return m_stream->finish(std::move(trailer));
}

} // namespace tenscope

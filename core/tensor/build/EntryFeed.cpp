#include "core/tensor/build/EntryFeed.h"

namespace tenscope {

EntryFeed::EntryFeed(EntrySink& sink, const EntryLayout& layout, const Context& context)
    : m_sink(sink), m_context(context)
{
    sink.begin(layout);
}

void EntryFeed::flush()
{
    if (m_space.size > 0) {
        m_sink.accept(m_used);
    }
    m_space.size = m_used = 0;
}

void EntryFeed::renew()
{
    // Batches start small, so that a small tensor fits a small budget.
    const std::size_t size = std::clamp<std::size_t>(2 * m_space.size, 16, 16384);
    flush();
    m_context.checkpoint();
    m_space = m_sink.lend(size);
}

} // namespace tenscope

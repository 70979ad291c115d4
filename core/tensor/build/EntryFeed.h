#pragma once

#include "core/base/Context.h"
#include "core/tensor/build/EntrySink.h"

namespace tenscope {

/// Gives a sink its batches, for a source that finds its entries one by one.
class EntryFeed {
public:
    /// Begins the sink.
    EntryFeed(EntrySink& sink, const EntryLayout& layout, const Context& context);

    /// `coordinate` has one index per mode. The imaginary part counts only if the layout is complex.
    void add(const Index* coordinate, double value, double imaginary = 0)
    {
        if (m_used == m_space.size) {
            renew();
        }
        for (std::size_t mode = 0; mode < m_space.order; ++mode) {
            m_space.indices[mode][m_used] = coordinate[mode];
        }
        if (m_space.imaginary != nullptr) {
            m_space.imaginary[m_used] = imaginary;
        }
        m_space.values[m_used++] = value;
    }

    /// Hands on what is left. Call it after the last entry.
    void flush();

private:
    void renew();

    EntrySink& m_sink;
    const Context& m_context;
    EntrySpace m_space;
    std::size_t m_used = 0;
};

} // namespace tenscope

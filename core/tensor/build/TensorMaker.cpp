#include "core/tensor/build/TensorMaker.h"

#include "core/platform/SpillFile.h"

namespace tenscope {

void requireRoomFor(const TensorInfo& info, long double entries, const Context& context)
{
    const auto count = static_cast<double>(std::min(entries, 1e300L));
    requireRoomForColumns(
        context, count * static_cast<double>(entryBytes(info.shape.order(), info.kind == ValueKind::Complex)),
        (count < 1e15 ? formatCount(static_cast<std::uint64_t>(count)) : formatRounded(count, 3)) + " entries");
}

TensorMaker::TensorMaker(TensorInfo info, long double expected, Context context)
    : m_info(std::move(info)), m_context(std::move(context)), m_builder(m_context),
      m_feed(m_builder, {m_info.shape.order(), m_info.kind == ValueKind::Complex}, m_context)
{
    requireRoomFor(m_info, expected, m_context);
}

TensorPtr TensorMaker::finish()
{
    m_feed.flush();
    return m_builder.finish({.info = m_info}).tensor;
}

bool advanceInBox(Cell& cell, std::span<const IndexRange> box)
{
    for (std::size_t mode = box.size(); mode-- > 0;) {
        if (std::uint64_t{cell[mode]} + 1 < box[mode].end) {
            ++cell[mode];
            return true;
        }
        cell[mode] = static_cast<Index>(box[mode].begin);
    }
    return false;
}

} // namespace tenscope

#include "core/base/ScratchArena.h"

#include <utility>

namespace tenscope {

ScratchArena::Loan::Loan(ScratchArena& room, std::size_t bytes) : m_room(room)
{
    const std::scoped_lock lock(room.m_mutex);
    std::byte* gap = room.m_block.data();
    for (const auto& [begin, end] : room.m_lent) {
        if (std::cmp_greater_equal(begin - gap, bytes)) {
            break;
        }
        gap = end;
    }
    if (bytes > 0 && std::cmp_greater_equal(room.m_block.data() + room.m_size - gap, bytes)) {
        room.m_lent.emplace(gap, gap + bytes);
        m_data = gap;
    } else {
        m_own = Column<std::byte>::ofSize(bytes);
        m_data = m_own.data();
    }
}

ScratchArena::Loan::~Loan()
{
    const std::scoped_lock lock(m_room.m_mutex);
    m_room.m_lent.erase(m_data);
}

} // namespace tenscope

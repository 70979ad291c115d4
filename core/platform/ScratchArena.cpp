#include "core/platform/ScratchArena.h"

#include <utility>

namespace tenscope {

ScratchArena::Loan::Loan(ScratchArena& arena, std::size_t bytes) : m_arena(arena)
{
    const std::scoped_lock lock(arena.m_mutex);
    std::byte* gap = arena.m_block.data();
    for (const auto& [begin, end] : arena.m_lent) {
        if (std::cmp_greater_equal(begin - gap, bytes)) {
            break;
        }
        gap = end;
    }
    if (bytes > 0 && std::cmp_greater_equal(arena.m_block.data() + arena.m_size - gap, bytes)) {
        arena.m_block.grow(gap + bytes - arena.m_block.data());
        arena.m_lent.emplace(gap, gap + bytes);
        m_data = gap;
    } else {
        m_own = Column<std::byte>::ofSize(bytes, arena.m_spill);
        m_data = m_own.data();
    }
}

ScratchArena::Loan::~Loan()
{
    const std::scoped_lock lock(m_arena.m_mutex);
    m_arena.m_lent.erase(m_data);
}

} // namespace tenscope

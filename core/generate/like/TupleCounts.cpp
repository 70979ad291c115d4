#include "core/generate/like/TupleCounts.h"

#include <utility>

namespace tenscope {

void TupleCounts::remove(std::uint64_t hash)
{
    const std::size_t own = slotOf(hash);
    if (--m_slots[own].count > 0) {
        return;
    }
    --m_distinct;
    // Those that had to pass the freed slot are placed anew.
    for (std::size_t slot = after(own); m_slots[slot].count != 0; slot = after(slot)) {
        const Slot moved = std::exchange(m_slots[slot], {});
        m_slots[slotOf(moved.hash)] = moved;
    }
}

} // namespace tenscope

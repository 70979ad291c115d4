#pragma once

#include "core/platform/Column.h"

#include <map>
#include <mutex>

namespace tenscope {

/// One block of scratch memory that threads borrow parts of. Each loan gets the first gap that is long enough, so it
/// mostly reuses pages of an earlier loan, which the kernel need not clear again.
class ScratchArena {
public:
    class Loan {
    public:
        Loan(ScratchArena& arena, std::size_t bytes);
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan();

        std::byte* data() const { return m_data; }

    private:
        ScratchArena& m_arena;
        /// Used only if the arena had no gap that was long enough.
        Column<std::byte> m_own;
        std::byte* m_data = nullptr;
    };

    explicit ScratchArena(std::size_t bytes, const std::optional<Spill>& spill = {})
        : m_block(bytes, spill), m_size(bytes), m_spill(spill)
    {
    }

private:
    Column<std::byte> m_block;
    std::size_t m_size;
    std::optional<Spill> m_spill;
    std::mutex m_mutex;
    /// The start and the end of each stretch that is lent.
    std::map<std::byte*, std::byte*> m_lent;
};

} // namespace tenscope

#pragma once

#include "core/base/Column.h"

#include <map>
#include <mutex>

namespace tenscope {

/// Lends stretches of one block to threads, each as near its start as there is room. So a loan mostly gets pages that
/// an earlier one has used, which the kernel need not clear.
class ScratchArena {
public:
    class Loan {
    public:
        Loan(ScratchArena& room, std::size_t bytes);
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan();

        std::byte* data() const { return m_data; }

    private:
        ScratchArena& m_room;
        /// Only where no gap in the room was long enough.
        Column<std::byte> m_own;
        std::byte* m_data = nullptr;
    };

    explicit ScratchArena(std::size_t bytes) : m_block(Column<std::byte>::ofSize(bytes)), m_size(bytes) {}

private:
    Column<std::byte> m_block;
    std::size_t m_size;
    std::mutex m_mutex;
    /// The start and the end of each stretch that is lent.
    std::map<std::byte*, std::byte*> m_lent;
};

} // namespace tenscope

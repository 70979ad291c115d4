#pragma once

#include "core/platform/Column.h"

#include <cstdint>
#include <vector>

namespace tenscope {

/// For each entry, the place at which it arrived. The upper half of the numbers is kept only if one can need it.
class Origins {
public:
    Origins() = default;

    /// Room for `size` numbers that are less than `limit`.
    Origins(std::size_t size, std::uint64_t limit, const std::optional<Spill>& spill = {})
    {
        while (m_halves.size() * sizeof(std::uint32_t) < bytesEach(limit)) {
            m_halves.push_back(Column<std::uint32_t>::ofSize(size, spill));
        }
    }

    static constexpr std::size_t bytesEach(std::uint64_t limit) { return limit <= std::uint64_t{1} << 32U ? 4 : 8; }

    /// Entries that have no room here still stand where they arrived.
    std::uint64_t of(std::size_t entry) const
    {
        if (m_halves.empty()) {
            return entry;
        }
        return m_halves[0].data()[entry] | (m_halves.size() > 1 ? std::uint64_t{m_halves[1].data()[entry]} << 32U : 0);
    }

    void set(std::size_t entry, std::uint64_t place)
    {
        for (Column<std::uint32_t>& half : m_halves) {
            half.data()[entry] = static_cast<std::uint32_t>(place);
            place >>= 32U;
        }
    }

    std::span<Column<std::uint32_t>> columns() { return m_halves; }

private:
    std::vector<Column<std::uint32_t>> m_halves;
};

} // namespace tenscope

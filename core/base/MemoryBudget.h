#pragma once

#include <cstdint>
#include <string_view>

namespace tenscope {

/// How much memory one piece of work may use. Work asks before it allocates, so that too much is a message and not
/// a crash or a swapping machine.
class MemoryBudget {
public:
    explicit MemoryBudget(std::uint64_t bytes) : m_bytes(bytes) {}

    /// Most of what is free now, within this process's cgroup and `ulimit`.
    static MemoryBudget available();

    /// From text such as 512M, 1.5G or 2GiB. Units are powers of 1024.
    static MemoryBudget parse(std::string_view text);

    std::uint64_t bytes() const { return m_bytes; }

    /// Throws a LimitError that begins with `what` if `needed` bytes do not fit. A double, so that no product
    /// overflows.
    void require(double needed, std::string_view what) const;

private:
    std::uint64_t m_bytes;
};

} // namespace tenscope

#pragma once

#include <cstdint>
#include <vector>

namespace tenscope {

/// Which line each entry of a file came from. It stores runs, so a tidy file costs nothing however long it is.
class LineMap {
public:
    /// Notes that the next `count` entries stand on consecutive lines from `line` on.
    void append(std::uint64_t line, std::uint64_t count);
    void append(const LineMap& other);

    /// 0 where it is not known.
    std::uint64_t lineOf(std::uint64_t entry) const;

    std::uint64_t entries() const { return m_entries; }

private:
    struct Run {
        std::uint64_t entry;
        std::uint64_t line;
        /// Lines from one entry to the next: 2 in a file that has a blank line after each.
        std::uint64_t stride;
    };

    void append(std::uint64_t line, std::uint64_t count, std::uint64_t stride);

    std::vector<Run> m_runs;
    std::uint64_t m_entries = 0;
};

} // namespace tenscope

#include "core/tensor/build/LineMap.h"

#include <algorithm>

namespace tenscope {

void LineMap::append(std::uint64_t line, std::uint64_t count)
{
    append(line, count, 1);
}

void LineMap::append(const LineMap& other)
{
    for (std::size_t i = 0; i < other.m_runs.size(); ++i) {
        const Run& run = other.m_runs[i];
        const std::uint64_t end = i + 1 < other.m_runs.size() ? other.m_runs[i + 1].entry : other.m_entries;
        append(run.line, end - run.entry, run.stride);
    }
}

void LineMap::append(std::uint64_t line, std::uint64_t count, std::uint64_t stride)
{
    if (count == 0) {
        return;
    }
    bool continues = false;
    if (!m_runs.empty()) {
        Run& last = m_runs.back();
        const std::uint64_t length = m_entries - last.entry;
        if (length == 1) {
            last.stride = line - last.line;
        }
        continues = line == last.line + (length * last.stride) && (count == 1 || stride == last.stride);
    }
    if (!continues) {
        m_runs.push_back({m_entries, line, stride});
    }
    m_entries += count;
}

std::uint64_t LineMap::lineOf(std::uint64_t entry) const
{
    if (entry >= m_entries) {
        return 0;
    }
    const Run& run = *std::prev(std::ranges::upper_bound(m_runs, entry, {}, &Run::entry));
    return run.line + ((entry - run.entry) * run.stride);
}

} // namespace tenscope

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace tenscope {

/// Many cells, grouped by a chance that they have, so that sums over far more of them than could be listed are cheap.
class ChanceSpectrum {
public:
    struct Group {
        double cells = 0;
        /// Of their chances.
        double sum = 0;

        double chance() const { return sum / cells; }
    };

    void add(double chance, double cells);
    const std::map<int, Group>& groups() const { return m_groups; }

    /// The cells of one more mode, whose chances multiply.
    ChanceSpectrum times(const ChanceSpectrum& other) const;
    /// How many different cells so many independent draws give.
    double distinctAfter(double draws) const;

private:
    /// The chances within a group differ by less than a fifth.
    std::map<int, Group> m_groups;
};

/// Calls `visit(first, count)` for ranges that cover a mode: single indices at its start, and ever longer ones after.
template <class Visit>
void forGrowingRanges(double size, const Visit& visit)
{
    for (std::uint64_t first = 0; static_cast<double>(first) < size; first += 1 + (first / 16)) {
        const std::uint64_t count = 1 + (first / 16);
        visit(static_cast<double>(first), std::min(static_cast<double>(count), size - static_cast<double>(first)));
    }
}

} // namespace tenscope

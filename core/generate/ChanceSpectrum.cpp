#include "core/generate/ChanceSpectrum.h"

#include <cmath>

namespace tenscope {

void ChanceSpectrum::add(double chance, double cells)
{
    if (chance > 1e-200 && cells > 0) {
        Group& group = m_groups[static_cast<int>(std::floor(4 * std::log2(chance)))];
        group = {group.cells + cells, group.sum + (chance * cells)};
    }
}

ChanceSpectrum ChanceSpectrum::times(const ChanceSpectrum& other) const
{
    ChanceSpectrum product;
    for (const auto& [key, own] : m_groups) {
        for (const auto& [otherKey, others] : other.m_groups) {
            product.add(own.chance() * others.chance(), std::min(own.cells * others.cells, 1e300));
        }
    }
    return product;
}

double ChanceSpectrum::distinctAfter(double draws) const
{
    double distinct = 0;
    for (const auto& [key, group] : m_groups) {
        distinct -= group.cells * std::expm1(draws * std::log1p(-std::min(group.chance(), 1 - 1e-15)));
    }
    return distinct;
}

} // namespace tenscope

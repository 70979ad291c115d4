#include "core/lab/bias/Contrast.h"

#include <algorithm>
#include <cmath>

namespace tenscope {

void Contrast::add(std::span<const std::uint32_t> real, std::span<const std::uint32_t> dealt)
{
    double agreement = 0;
    double variance = 0;
    for (std::size_t place = 0; place < size(); ++place) {
        const double excess = real[place] - (static_cast<double>(dealt[place]) / kDeals);
        const double weight = excessAt(place) / (m_real[place] + m_dealt[place] + 1);
        agreement += weight * excess;
        variance += weight * excessAt(place);
        m_real[place] += real[place];
        m_dealt[place] += dealt[place];
        m_squares[place] += excess * excess;
    }
    if (variance > 0) {
        m_agreement.add(agreement / std::sqrt(variance / (kDeals * m_seeds)));
    }
    ++m_seeds;
}

Contrast::Cell Contrast::oddestCell(double redundancy) const
{
    const auto scatterAt = [this](std::size_t place) {
        return (m_squares[place] - (excessAt(place) * excessAt(place) / m_seeds)) * m_seeds / (m_seeds - 1);
    };
    const auto chanceScatterAt = [this](std::size_t place) { return (m_real[place] + m_dealt[place]) / kDeals; };
    double scatter = 0;
    double byChance = 0;
    double used = 0;
    for (std::size_t place = 0; place < size(); ++place) {
        scatter += scatterAt(place);
        byChance += chanceScatterAt(place);
        used += chanceScatterAt(place) > 0 ? 1 : 0;
    }
    Cell oddest;
    for (std::size_t place = 0; place < size(); ++place) {
        if (chanceScatterAt(place) == 0) {
            continue;
        }
        const double dispersion = std::max({scatter / byChance, scatterAt(place) / chanceScatterAt(place),
                                            chanceScatterAt(place) < 15 * m_seeds ? 1 : 0.3});
        const double deviance = splitDeviance(m_real[place], 1, m_dealt[place], kDeals);
        if (const Noise noise{dispersion * redundancy, (m_seeds - 1) * std::clamp(used / 4, 1.0, 8.0)};
            deviance / noise.dispersion > oddest.strength) {
            oddest = {place, m_real[place] * kDeals / std::max(m_dealt[place], 1.0), deviance / noise.dispersion,
                      used * noise.chanceOf(deviance)};
        }
    }
    return oddest;
}

double Contrast::chanceOfAgreement() const
{
    const double t = m_agreement.mean() * std::sqrt(m_agreement.count() / std::max(m_agreement.variance(), 0.5));
    return t > 0 ? chanceOfT(t, m_agreement.count() - 1) / 2 : 1;
}

double Contrast::ratioAt(std::size_t place) const
{
    constexpr double kPrior = 2;
    return (m_real[place] + kPrior) / ((m_dealt[place] / kDeals) + kPrior);
}

} // namespace tenscope

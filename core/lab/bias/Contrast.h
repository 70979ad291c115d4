#pragma once

#include "core/lab/bias/Significance.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tenscope {

/// A table that counts each seed's entries, beside the same table of entries whose indices were dealt anew. If the
/// modes are independent, the two differ only by chance, whatever each mode's own profile is.
class Contrast {
public:
    /// How many times the indices are dealt anew.
    static constexpr std::size_t kDeals = 2;

    struct Cell {
        std::size_t place = 0;
        /// Its entries, as a multiple of those that were expected.
        double ratio = 1;
        /// The square of its z-score, and the chance that any cell has as much.
        double strength = 0;
        double p = 1;
    };

    explicit Contrast(std::size_t cells) : m_real(cells), m_dealt(cells), m_squares(cells) {}

    std::size_t size() const { return m_real.size(); }

    /// One seed's counts. `dealt` holds those of all deals together.
    void add(std::span<const std::uint32_t> real, std::span<const std::uint32_t> dealt);

    /// The cell that strays most. See Judging for `redundancy`.
    Cell oddestCell(double redundancy) const;
    /// The chance that seeds agree so well on which cells have too many entries. It sees faint patterns over many
    /// cells.
    double chanceOfAgreement() const;
    /// For a picture, so it is drawn toward 1 where counts are small.
    double ratioAt(std::size_t place) const;

private:
    double excessAt(std::size_t place) const { return m_real[place] - (m_dealt[place] / kDeals); }

    std::vector<double> m_real;
    std::vector<double> m_dealt;
    /// Of each seed's excess.
    std::vector<double> m_squares;
    double m_seeds = 0;
    /// How far each seed's excess points the way of that of all seeds before it, as a z-score.
    Moments m_agreement;
};

} // namespace tenscope

#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace tenscope {

/// Eight floats that are worked on at once. Functions take them by reference, since how they are passed by value
/// depends on the processor.
using Lanes = float __attribute__((vector_size(32), aligned(32)));
inline constexpr std::size_t kScoreLanes = 8;

/// A score for each of 32 groups.
struct Scores {
    Lanes lanes[4]; // NOLINT(modernize-avoid-c-arrays): a template's argument would lose the alignment.

    void set(std::size_t group, float score) { lanes[group / kScoreLanes][group % kScoreLanes] = score; }

    [[gnu::always_inline]] void add(const Scores& other, float times = 1)
    {
        lanes[0] += times * other.lanes[0];
        lanes[1] += times * other.lanes[1];
        lanes[2] += times * other.lanes[2];
        lanes[3] += times * other.lanes[3];
    }
};
inline constexpr std::size_t kScoresWidth = 32;

/// Finds the highest among the scores of any number of groups, and of several the first.
class BestScore {
public:
    [[gnu::always_inline]] void take(const Scores& scores)
    {
        for (const Lanes& lanes : scores.lanes) {
            const auto isHigher = lanes > m_highest;
            m_highest = isHigher ? lanes : m_highest;
            m_groups = isHigher ? m_next : m_groups;
            m_next += kScoreLanes;
        }
    }

    [[gnu::always_inline]] std::uint8_t group() const
    {
        float highest = m_highest[0];
        for (std::size_t lane = 1; lane < kScoreLanes; ++lane) {
            highest = highest > m_highest[lane] ? highest : m_highest[lane];
        }
        const Lanes candidates = m_highest == highest ? m_groups : Lanes{} + 255;
        float first = candidates[0];
        for (std::size_t lane = 1; lane < kScoreLanes; ++lane) {
            first = first < candidates[lane] ? first : candidates[lane];
        }
        return static_cast<std::uint8_t>(first);
    }

private:
    Lanes m_highest = Lanes{} - HUGE_VALF;
    Lanes m_groups = {};
    Lanes m_next = {0, 1, 2, 3, 4, 5, 6, 7};
};

/// Rows of scores for any number of groups, and a further row from which their sums start.
class ScoreTable {
public:
    ScoreTable(std::size_t rows, std::size_t groups)
        : m_rows(rows + 1), m_scores(m_rows * ((groups + kScoresWidth - 1) / kScoresWidth))
    {
        for (std::size_t unused = groups; unused % kScoresWidth != 0; ++unused) {
            setStart(unused, -HUGE_VALF);
        }
    }

    void set(std::size_t row, std::size_t group, float score)
    {
        m_scores[(group / kScoresWidth * m_rows) + row].set(group % kScoresWidth, score);
    }
    void setStart(std::size_t group, float score) { set(m_rows - 1, group, score); }

    /// The group with the highest sum over these rows.
    [[gnu::always_inline]] std::uint8_t bestFor(std::span<const std::uint32_t> rows) const
    {
        BestScore best;
        for (std::size_t first = 0; first < m_scores.size(); first += m_rows) {
            Scores sums = m_scores[first + m_rows - 1];
            for (const std::uint32_t row : rows) {
                sums.add(m_scores[first + row]);
            }
            best.take(sums);
        }
        return best.group();
    }

    /// The same over all rows, each times its weight.
    [[gnu::always_inline]] std::uint8_t bestWeighted(const float* weights) const
    {
        BestScore best;
        for (std::size_t first = 0; first < m_scores.size(); first += m_rows) {
            Scores sums = m_scores[first + m_rows - 1];
            for (std::size_t row = 0; row + 1 < m_rows; ++row) {
                sums.add(m_scores[first + row], weights[row]);
            }
            best.take(sums);
        }
        return best.group();
    }

private:
    std::size_t m_rows;
    std::vector<Scores> m_scores;
};

} // namespace tenscope

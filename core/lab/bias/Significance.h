#pragma once

#include <cstddef>

namespace tenscope {

// How unlikely a deviation is by chance. The p-values are upper bounds where they can be, since a study must rarely
// raise a false alarm although it runs hundreds of tests.

/// The share of the studies of a fair generator that may have a finding.
inline constexpr double kFalseAlarms = 0.01;

/// The deviance of a count from what is expected. Like the next, it is the square of a z-score.
double countDeviance(double count, double expected);
/// The deviance of how entries split between two places, which have these weights by chance.
double splitDeviance(double first, double firstWeight, double second, double secondWeight);

/// Two-sided, for Student's t.
double chanceOfT(double t, double freedom);
/// The least t whose chance is at most `p`.
double criticalT(double p, double freedom);
/// One-sided, for a sum of squares.
double chanceOfSquares(double sum, double freedom);

/// How much counts vary from seed to seed.
struct Noise {
    /// Their variance over their mean: 1 for independent draws, and about the size of a clump for entries in clumps.
    double dispersion = 1;
    /// The degrees of freedom of that estimate.
    double freedom = 1e6;

    double chanceOf(double deviance) const;
};

/// The mean and the variance of numbers that come one by one.
class Moments {
public:
    void add(double number)
    {
        const double step = number - m_mean;
        m_mean += step / ++m_count;
        m_squares += step * (number - m_mean);
    }

    double count() const { return m_count; }
    double mean() const { return m_mean; }
    double variance() const { return m_count > 1 ? m_squares / (m_count - 1) : 0; }
    double deviation() const;

private:
    double m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

} // namespace tenscope

#include "core/lab/bias/Significance.h"

#include <algorithm>
#include <cmath>

namespace tenscope {

double countDeviance(double count, double expected)
{
    return std::max(2 * ((count > 0 ? count * std::log(count / std::max(expected, 1e-300)) : 0) - (count - expected)),
                    0.0);
}

double splitDeviance(double first, double firstWeight, double second, double secondWeight)
{
    const double rate = (first + second) / (firstWeight + secondWeight);
    return firstWeight > 0 && secondWeight > 0
               ? countDeviance(first, rate * firstWeight) + countDeviance(second, rate * secondWeight)
               : 0;
}

double chanceOfT(double t, double freedom)
{
    // Wallace's bound turns t into a z-score that is never too large.
    return freedom < 1 ? 1 : std::erfc(std::sqrt((freedom - 0.5) * std::log1p(t * t / freedom) / 2));
}

double criticalT(double p, double freedom)
{
    double t = 1;
    while (chanceOfT(t, freedom) > p && t < 1e9) {
        t *= 1.02;
    }
    return t;
}

double chanceOfSquares(double sum, double freedom)
{
    // Chernoff's bound.
    return sum > freedom && freedom > 0 ? std::exp((freedom * std::log(sum / freedom) + freedom - sum) / 2) : 1;
}

double Noise::chanceOf(double deviance) const
{
    // Chernoff's bound, after allowing for the error in the dispersion.
    return std::min(2 * std::exp(-freedom * std::log1p(deviance / dispersion / freedom) / 2), 1.0);
}

double Moments::deviation() const
{
    return std::sqrt(variance());
}

} // namespace tenscope

#include "core/generate/Extended.h"

#include <bit>
#include <cmath>

namespace tenscope {

Extended::Extended(Wide digits, int exponent)
{
    if (digits == 0) {
        return;
    }
    const auto upper = static_cast<std::uint64_t>(digits >> 64U);
    const int zeros = upper != 0 ? std::countl_zero(upper) : 64 + std::countl_zero(static_cast<std::uint64_t>(digits));
    constexpr std::uint64_t kHalf = std::uint64_t{1} << 63U;
    const auto dropped = static_cast<std::uint64_t>(digits << zeros);
    m_digits = static_cast<std::uint64_t>(digits << zeros >> 64U);
    m_exponent = exponent + 64 - zeros;
    m_digits += dropped > kHalf || (dropped == kHalf && m_digits % 2 == 1) ? 1 : 0;
    if (m_digits == 0) {
        m_digits = kHalf; // Rounding up has carried into a new digit.
        ++m_exponent;
    }
}

Extended::Extended(double number)
{
    int exponent = 0;
    const double fraction = std::frexp(number, &exponent);
    *this = Extended(static_cast<std::uint64_t>(std::ldexp(fraction, 64)), exponent - 64);
}

Extended Extended::cellsOf(const Shape& shape)
{
    Extended cells(1.0);
    for (const std::uint64_t size : shape.sizes()) {
        cells = cells * Extended(Wide{size});
    }
    return cells;
}

Extended Extended::operator*(Extended other) const
{
    return {Wide{m_digits} * other.m_digits, m_exponent + other.m_exponent};
}

Extended Extended::operator/(Extended divisor) const
{
    // Two more digits decide the rounding, and a last one tells whether anything is left after them.
    const Wide dividend = Wide{m_digits} << 64U;
    const Wide rest = dividend % divisor.m_digits << 2U;
    const Wide digits = (dividend / divisor.m_digits << 2U) + (rest / divisor.m_digits);
    return {(digits << 1U) + (rest % divisor.m_digits != 0 ? 1 : 0), m_exponent - divisor.m_exponent - 67};
}

double Extended::toDouble() const
{
    return std::ldexp(static_cast<double>(m_digits), m_exponent);
}

Wide Extended::toWhole() const
{
    return m_exponent >= 0 ? Wide{m_digits} << m_exponent : (m_exponent > -64 ? m_digits >> -m_exponent : 0);
}

} // namespace tenscope

#pragma once

#include "core/generate/RandomStream.h"
#include "core/tensor/Shape.h"

#include <compare>

namespace tenscope {

/// A number from 0 up with 64 binary digits, rounded to the nearest as x86's `long double` is. The generators were
/// defined with that type, which has other digits on other processors; this one gives the same tensors on all.
class Extended {
public:
    explicit Extended(Wide whole) : Extended(whole, 0) {}
    explicit Extended(double number);

    /// As Shape::cells() is on x86.
    static Extended cellsOf(const Shape& shape);

    Extended operator*(Extended other) const;
    Extended operator/(Extended divisor) const;
    auto operator<=>(const Extended&) const = default;

    double toDouble() const;
    /// Rounded down. It must be less than 2^128.
    Wide toWhole() const;

private:
    /// digits * 2^exponent, rounded.
    Extended(Wide digits, int exponent);

    static constexpr int kExponentOfZero = -100'000;

    /// The number is m_digits * 2^m_exponent. The top digit is 1, unless the number is 0.
    int m_exponent = kExponentOfZero;
    std::uint64_t m_digits = 0;
};

} // namespace tenscope

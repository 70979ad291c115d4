#pragma once

#include "core/tensor/SparseTensor.h"

#include <bit>
#include <cstring>

namespace tenscope {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

/// How a binary file stores a number.
struct NumberType {
    enum class Kind : std::uint8_t { Boolean, Signed, Unsigned, Float, BrainFloat, Complex, E4M3, E5M2 };

    Kind kind = Kind::Float;
    /// 1, 2, 4 or 8; for a complex number, of both parts.
    std::size_t bytes = 8;
    bool bigEndian = false;

    bool isWhole() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
    ValueKind valueKind() const;

    /// "float32"
    std::string name() const;

    /// Converts `count` numbers. `imaginary` is used only for a complex type.
    void decode(const char* from, std::size_t count, double* real, double* imaginary) const;

    /// The number at a place in an array of whole numbers.
    std::int64_t wholeAt(const char* array, std::size_t place) const;
};

/// The bytes of numbers, as little-endian files hold them.
template <class Range>
std::string_view bytesOf(const Range& numbers)
{
    return {reinterpret_cast<const char*>(std::data(numbers)), std::size(numbers) * sizeof(*std::data(numbers))};
}

template <class Number>
Number numberAt(const char* bytes)
{
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

} // namespace tenscope

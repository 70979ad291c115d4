#include "core/io/binary/NumberType.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

using Kind = NumberType::Kind;

template <class Number>
Number loadNumber(const char* from, bool bigEndian)
{
    auto bytes = numberAt<std::array<char, sizeof(Number)>>(from);
    if (bigEndian) {
        std::ranges::reverse(bytes);
    }
    return std::bit_cast<Number>(bytes);
}

/// IEEE 754's binary16: a sign, five bits of exponent and ten of fraction.
double fromHalf(std::uint16_t bits)
{
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    const double special = fraction == 0 ? INFINITY : NAN;
    const double magnitude = exponent == 0 ? fraction * 0x1p-24 : (fraction + 1024) * 0x1p-25 * (1U << exponent);
    return std::copysign(exponent == 31 ? special : magnitude, bits >= 0x8000 ? -1 : 1);
}

/// A sign, four bits of exponent and three of fraction. It has no infinity, and one NaN of each sign.
double fromE4M3(std::uint8_t bits)
{
    const int exponent = (bits >> 3) & 15;
    const int fraction = bits & 7;
    const double magnitude = exponent == 0 ? fraction * 0x1p-9 : (fraction + 8) * 0x1p-10 * (1U << exponent);
    return std::copysign((bits & 127) == 127 ? NAN : magnitude, bits >= 128 ? -1 : 1);
}

/// Calls `visit` with a value of the C++ type for a whole number.
template <class Visit>
auto withWholeType(const NumberType& type, const Visit& visit)
{
    const bool isSigned = type.kind == Kind::Signed;
    switch (type.bytes) {
    case 1: return isSigned ? visit(std::int8_t{0}) : visit(std::uint8_t{0});
    case 2: return isSigned ? visit(std::int16_t{0}) : visit(std::uint16_t{0});
    case 4: return isSigned ? visit(std::int32_t{0}) : visit(std::uint32_t{0});
    default: return isSigned ? visit(std::int64_t{0}) : visit(std::uint64_t{0});
    }
}

} // namespace

ValueKind NumberType::valueKind() const
{
    if (kind == Kind::Boolean || kind == Kind::Complex) {
        return kind == Kind::Boolean ? ValueKind::Boolean : ValueKind::Complex;
    }
    return isWhole() ? ValueKind::Integer : ValueKind::Real;
}

std::string NumberType::name() const
{
    constexpr std::array kNames{"bool", "int", "uint", "float", "bfloat", "complex", "float8_e4m3", "float8_e5m2"};
    const char* name = kNames[static_cast<std::size_t>(kind)];
    return kind == Kind::Boolean || kind > Kind::Complex ? name : fmt::format("{}{}", name, 8 * bytes);
}

void NumberType::decode(const char* from, std::size_t count, double* real, double* imaginary) const
{
    const auto convert = [&]<class Stored>(Stored, double* to, std::size_t offset, const auto& toDouble) {
        for (std::size_t i = 0; i < count; ++i) {
            to[i] = static_cast<double>(toDouble(loadNumber<Stored>(from + (i * bytes) + offset, bigEndian)));
        }
    };
    const auto convertReal = [&](auto stored) { convert(stored, real, 0, std::identity()); };
    const auto convertFloats = [&](auto stored) {
        convertReal(stored);
        if (kind == Kind::Complex) {
            convert(stored, imaginary, sizeof stored, std::identity());
        }
    };
    if (isWhole()) {
        withWholeType(*this, convertReal);
    } else if (kind == Kind::Boolean) {
        convert(std::uint8_t(), real, 0, [](std::uint8_t flag) { return flag != 0; });
    } else if (kind == Kind::BrainFloat) {
        convert(std::uint16_t(), real, 0, [](std::uint32_t bits) { return std::bit_cast<float>(bits << 16U); });
    } else if (kind == Kind::E4M3) {
        convert(std::uint8_t(), real, 0, fromE4M3);
    } else if (kind == Kind::E5M2) {
        convert(std::uint8_t(), real, 0,
                [](unsigned bits) { return fromHalf(static_cast<std::uint16_t>(bits << 8U)); });
    } else if (bytes == 2) {
        convert(std::uint16_t(), real, 0, fromHalf);
    } else if (bytes == (kind == Kind::Complex ? 8 : 4)) {
        convertFloats(float());
    } else {
        convertFloats(double());
    }
}

std::int64_t NumberType::wholeAt(const char* array, std::size_t place) const
{
    return withWholeType(*this, [&]<class Stored>(Stored) {
        const auto number = loadNumber<Stored>(array + (place * sizeof(Stored)), bigEndian);
        return std::cmp_greater(number, INT64_MAX) ? INT64_MAX : static_cast<std::int64_t>(number);
    });
}

} // namespace tenscope

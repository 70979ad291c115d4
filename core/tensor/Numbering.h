#pragma once

#include "core/base/Parameter.h"
#include "core/base/Table.h"
#include "core/tensor/Shape.h"

#include <array>
#include <span>

// The library counts modes and indices from 0, with half-open ranges. What users read and type counts from 1, with
// inclusive ranges, as their files do, unless they ask for NumPy's way. Every conversion between these is here.
namespace tenscope {

enum class Numbering : std::uint8_t { FromOne, NumPy };

inline constexpr auto kNumberings =
    std::to_array<Named<Numbering>>({{"one", Numbering::FromOne}, {"numpy", Numbering::NumPy}});

/// One setting for the whole process, like a locale. What is stored always names Numbering::FromOne instead.
Numbering userNumbering();
void setUserNumbering(Numbering numbering);

inline std::uint64_t toUser(std::uint64_t position, Numbering numbering = userNumbering())
{
    return position + (numbering == Numbering::FromOne ? 1 : 0);
}

inline std::uint64_t fromUser(std::uint64_t number, Numbering numbering = userNumbering())
{
    return number - toUser(0, numbering);
}

/// "mode 3"
std::string modeLabel(std::size_t mode);

/// "17", or "10:20" for a longer range.
std::string formatRange(IndexRange range, Numbering numbering = userNumbering());

/// "(12, 40, 17)"
std::string formatCoordinate(std::span<const Index> coordinate);

/// The parsers throw a UsageError that says what was expected.
Index parseIndex(std::string_view text, Numbering numbering = userNumbering());
std::size_t parseMode(std::string_view text, Numbering numbering = userNumbering());

/// "3,1,2"
std::vector<std::size_t> parseModes(std::string_view text, Numbering numbering = userNumbering());

/// "5", "10:20", "10:", ":20" or ":". An open end comes back as kOpenEnd.
IndexRange parseRange(std::string_view text, Numbering numbering = userNumbering());
inline constexpr std::uint64_t kOpenEnd = ~std::uint64_t{0};

/// Throw a UsageError, in the user's numbering, unless the shape has that mode, or that range in it.
void requireMode(const Shape& shape, std::size_t mode);
void requireRange(const Shape& shape, std::size_t mode, IndexRange range);

/// A parameter as the user reads and types it, and its value on the way to the user and back.
Parameter shownParameter(Parameter parameter);
std::string shownSetting(const Parameter& parameter, const std::string& stored);
/// Throws a UsageError if the parameter cannot take it.
std::string storedSetting(const Parameter& parameter, std::string_view typed);

} // namespace tenscope

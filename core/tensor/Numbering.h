#pragma once

#include "core/tensor/Shape.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The library counts modes and indices from 0, with half-open ranges. What users read and type counts from 1, with
// inclusive ranges, as their files do. Every conversion between the two is here.
namespace tenscope {

constexpr std::uint64_t toUser(std::uint64_t position)
{
    return position + 1;
}

constexpr std::uint64_t fromUser(std::uint64_t number)
{
    return number - 1;
}

/// "mode 3"
std::string modeLabel(std::size_t mode);

/// "17", or "10:20" for a longer range.
std::string formatRange(IndexRange range);

/// "(12, 40, 17)"
std::string formatCoordinate(std::span<const Index> coordinate);

/// The parsers throw a UsageError that says what was expected.
Index parseIndex(std::string_view text);
std::size_t parseMode(std::string_view text);

/// "3,1,2"
std::vector<std::size_t> parseModes(std::string_view text);

/// "5", "10:20", "10:", ":20" or ":". An open end comes back as kOpenEnd.
IndexRange parseRange(std::string_view text);
inline constexpr std::uint64_t kOpenEnd = ~std::uint64_t{0};

/// Throw a UsageError, in the user's numbering, unless the shape has that mode, or that range in it.
void requireMode(const Shape& shape, std::size_t mode);
void requireRange(const Shape& shape, std::size_t mode, IndexRange range);

} // namespace tenscope

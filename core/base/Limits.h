#pragma once

#include <cstddef>
#include <cstdint>

namespace tenscope {

inline constexpr std::size_t kMaxOrder = 32;
inline constexpr std::uint64_t kMaxModeSize = std::uint64_t{1} << 32;

/// The longest line of a text file, and the most text that may stand before its first entry.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxHeaderBytes = std::size_t{16} << 20;

/// The longest side of a picture, in pixels.
inline constexpr int kMaxPictureSide = 16384;

/// Up to this magnitude a double holds every whole number.
inline constexpr double kMaxExactInteger = 0x1p53;

} // namespace tenscope

#pragma once

#include <cstddef>
#include <cstdint>

namespace tenscope {

inline constexpr std::size_t kMaxOrder = 32;
inline constexpr std::uint64_t kMaxModeSize = std::uint64_t{1} << 32;

/// The longest line of a text file, and the most text that may stand before its first entry.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxHeaderBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxHeaderLines = 1'000'000;

/// After that, text may hold this much for each entry, beyond a first allowance. It stops a file that never ends.
inline constexpr std::uint64_t kMaxTextPerEntry = 4096;
inline constexpr std::uint64_t kMaxIdleBytes = std::uint64_t{64} << 20;

/// The cells of a dense array that is read. Its zeros take time, though no memory.
inline constexpr std::uint64_t kMaxDenseCells = std::uint64_t{1} << 36;

/// How deep archives nest, how many members one has, and how much is unpacked only to get past it.
inline constexpr std::size_t kMaxWrappers = 4;
inline constexpr std::size_t kMaxMembers = 100'000;
inline constexpr std::uint64_t kMaxDiscardedBytes = std::uint64_t{4} << 30;

/// The different words in one column of a table, and how deep a file's structures and dictionaries nest.
inline constexpr std::size_t kMaxWords = 100'000'000;
inline constexpr std::size_t kMaxNesting = 32;

/// What a checkpoint or an HDF5 file says about its arrays, with a model's vocabulary.
inline constexpr std::uint64_t kMaxDescriptionBytes = std::uint64_t{128} << 20;

/// What a generator may stream past the memory budget.
inline constexpr std::uint64_t kMaxStreamedEntries = std::uint64_t{1} << 34;

/// The cells of a slice that is copied or exported as a table.
inline constexpr std::uint64_t kMaxTableCells = 25'000'000;

/// The longest side of a picture, in pixels.
inline constexpr int kMaxPictureSide = 16384;

/// Up to this magnitude a double holds every whole number.
inline constexpr double kMaxExactInteger = 0x1p53;

} // namespace tenscope

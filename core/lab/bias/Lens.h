#pragma once

#include "core/tensor/Shape.h"

#include <span>

namespace tenscope {

/// A way to sort the indices of a mode into a few classes.
struct Lens {
    enum class Kind : std::uint8_t {
        Stretch,   ///< Equal stretches of the mode.
        Remainder, ///< The remainder of a division.
        Hash,      ///< At random, so that neighbors fall into unrelated classes.
    };

    Kind kind;
    std::uint32_t classes;

    /// The same with no more classes than a mode of that size can fill.
    Lens fittedTo(std::uint64_t size) const;
    std::vector<std::uint16_t> classesOf(std::span<const Index> indices, std::uint64_t size) const;

    /// "mode 2 has indices 9 to 16"
    std::string describe(std::uint32_t number, const std::string& modeName, std::uint64_t size) const;
    /// "mode 2, in bins of 4"
    std::string axisName(const std::string& modeName, std::uint64_t size) const;

    auto operator<=>(const Lens&) const = default;
};

} // namespace tenscope

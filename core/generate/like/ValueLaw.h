#pragma once

#include "core/generate/like/Dealer.h"
#include "core/tensor/Entries.h"

#include <span>

namespace tenscope {

/// A distribution of real numbers.
struct ValueLaw {
    static constexpr std::size_t kMostAtoms = 256;
    static constexpr std::size_t kKnots = 257;

    struct Atom {
        double value;
        double share;
    };

    /// All values, if there are few different ones. Otherwise only 0, NaN and the infinities.
    std::vector<Atom> atoms = {};
    /// Quantiles of the other values, which lie closer together toward both ends.
    std::vector<double> knots = {};
    bool areWhole = false;

    static ValueLaw of(std::vector<double> values);

    /// Values at evenly spaced quantiles, in random order.
    std::vector<double> deal(std::size_t count, Dealer& dealer) const;
};

/// The real and the imaginary parts are independent.
struct ComplexLaw {
    ValueLaw real = {};
    ValueLaw imaginary = {};

    /// Of the entries at these places, or of a part of them if they are many.
    static ComplexLaw of(const EntryBatch& entries, std::span<const std::uint32_t> places);
};

} // namespace tenscope

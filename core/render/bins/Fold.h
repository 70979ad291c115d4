#pragma once

#include "core/render/view/View.h"
#include "core/tensor/SparseTensor.h"

#include <bit>
#include <cmath>
#include <limits>

namespace tenscope {

/// How the entries of a bin become its total. All count them as well.
enum class Fold : std::uint8_t { Count, Sum, Min, Max, AbsMax, Union };

/// The total of no entries.
constexpr double identityOf(Fold fold)
{
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    return fold == Fold::Min ? kInfinity : (fold == Fold::Max ? -kInfinity : 0);
}

/// Takes `value` into a total. A NaN on either side wins, which is how a non-finite entry marks its bin.
template <Fold Kind>
double folded(double total, double value)
{
    if constexpr (Kind == Fold::Sum) {
        return total + value;
    } else if constexpr (Kind == Fold::Union) {
        return static_cast<int>(total) | static_cast<int>(value);
    } else if constexpr (Kind == Fold::AbsMax) {
        // With the sign as the last bit, doubles are ordered by magnitude, and NaN is above all. Of -3 and 3, the
        // positive wins whichever comes first.
        const auto rankOf = [](double number) { return std::rotl(std::bit_cast<std::uint64_t>(number), 1) ^ 1U; };
        return std::bit_cast<double>(std::rotr(std::max(rankOf(total), rankOf(value)) ^ 1U, 1));
    } else {
        if (std::isnan(total) || std::isnan(value)) [[unlikely]] {
            return NAN;
        }
        return Kind == Fold::Min ? std::min(total, value) : std::max(total, value);
    }
}

/// Calls `work.operator()<Kind>()` for a kind that is known only now.
template <class Work>
void withFold(Fold fold, const Work& work)
{
    switch (fold) {
    case Fold::Count: work.template operator()<Fold::Count>(); break;
    case Fold::Sum: work.template operator()<Fold::Sum>(); break;
    case Fold::Min: work.template operator()<Fold::Min>(); break;
    case Fold::Max: work.template operator()<Fold::Max>(); break;
    case Fold::AbsMax: work.template operator()<Fold::AbsMax>(); break;
    case Fold::Union: work.template operator()<Fold::Union>(); break;
    }
}

/// The number that an entry adds to its bin.
inline double partOfEntry(const EntryBatch& entries, std::size_t entry, Part part)
{
    if (part == Part::Nonzero) {
        return entries.isZero(entry) ? 0 : 1;
    }
    if (!entries.isFinite(entry)) {
        return NAN;
    }
    switch (part) {
    case Part::Imaginary: return valueOf(entries, entry).imag();
    case Part::Magnitude: return std::abs(valueOf(entries, entry));
    case Part::Phase: return std::arg(valueOf(entries, entry));
    default: return entries.values[entry];
    }
}

/// A view of some bins' totals. `values` is null under Fold::Count.
struct BinTotals {
    std::uint64_t* counts;
    double* values;

    template <Fold Kind>
    void take(std::size_t place, std::uint64_t count, double value) const
    {
        counts[place] += count;
        if constexpr (Kind != Fold::Count) {
            values[place] = folded<Kind>(values[place], value);
        }
    }
};

} // namespace tenscope

#include "core/generate/like/ValueLaw.h"

#include <algorithm>
#include <numbers>

namespace tenscope {
namespace {

/// The share of the values below a knot.
double shareBelowKnot(std::size_t knot, std::size_t knots)
{
    // A polynomial, since it rounds alike on every processor.
    const double place = static_cast<double>(knot) / static_cast<double>(knots - 1);
    return place * place * (3 - (2 * place));
}

} // namespace

ValueLaw ValueLaw::of(std::vector<double> values)
{
    const auto total = static_cast<double>(values.size());
    ValueLaw law;
    if (const auto count = std::erase_if(values, [](double value) { return std::isnan(value); }); count > 0) {
        law.atoms.push_back({NAN, static_cast<double>(count) / total});
    }
    std::ranges::sort(values);
    std::vector<Atom> distinct;
    for (const double value : values) {
        if (distinct.empty() || distinct.back().value != value) {
            distinct.push_back({value + 0.0, 0});
        }
        ++distinct.back().share;
    }
    const auto isAtom = [isFew = distinct.size() < kMostAtoms](double value) {
        return isFew || value == 0 || std::isinf(value);
    };
    for (const auto [value, count] : distinct) {
        if (isAtom(value)) {
            law.atoms.push_back({value, count / total});
        }
    }
    std::erase_if(values, isAtom);
    for (std::size_t knot = 0; !values.empty() && knot < kKnots; ++knot) {
        law.knots.push_back(
            values[std::llround(shareBelowKnot(knot, kKnots) * static_cast<double>(values.size() - 1))]);
    }
    law.areWhole = std::ranges::all_of(values, [](double value) { return std::trunc(value) == value; });
    return law;
}

std::vector<double> ValueLaw::deal(std::size_t count, Dealer& dealer) const
{
    std::vector<double> values;
    values.reserve(count);
    double share = 0;
    for (const Atom& atom : atoms) {
        share = std::min(share + atom.share, 1.0);
        values.resize(std::llround(share * static_cast<double>(count)), atom.value);
    }
    const auto rest = static_cast<double>(count - values.size());
    for (std::size_t place = 0, knot = 1; values.size() < count && knots.size() > 1; ++place) {
        const double below = (static_cast<double>(place) + 0.5) / rest;
        while (shareBelowKnot(knot, knots.size()) < below) {
            ++knot;
        }
        const double start = shareBelowKnot(knot - 1, knots.size());
        const double along = (below - start) / (shareBelowKnot(knot, knots.size()) - start);
        const double value = std::lerp(knots[knot - 1], knots[knot], along);
        const double rounded = areWhole ? std::round(value) : value;
        values.push_back(rounded != 0 ? rounded : knots[knot]);
    }
    values.resize(count, values.empty() ? 1 : values.back());
    dealer.shuffle(values);
    return values;
}

ComplexLaw ComplexLaw::of(const EntryBatch& entries, std::span<const std::uint32_t> places)
{
    constexpr std::size_t kMostValues = std::size_t{1} << 20U;
    const auto lawOf = [&](const double* parts) {
        std::vector<double> values(parts != nullptr ? std::min(places.size(), kMostValues) : 0);
        Dealer dealer(0);
        for (std::size_t k = 0; k < values.size(); ++k) {
            values[k] = parts[places[places.size() > kMostValues ? dealer.below(places.size()) : k]];
        }
        return ValueLaw::of(std::move(values));
    };
    return {lawOf(entries.values), lawOf(entries.imaginary)};
}

} // namespace tenscope

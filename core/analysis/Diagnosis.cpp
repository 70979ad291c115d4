#include "core/analysis/Diagnosis.h"

#include "core/analysis/PairedPieces.h"
#include "core/base/Text.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bitset>
#include <set>

namespace tenscope {
namespace {

double roundedUpToOneDigit(double number)
{
    const double unit = number > 0 ? std::pow(10.0, std::floor(std::log10(number))) : 1;
    return parseReal(formatRounded(std::ceil(number * 1.001 / unit) * unit, 2)).value_or(number);
}

/// The indices that the real differences have in one mode.
class IndexSpread {
public:
    void add(Index index)
    {
        m_range = {std::min<std::uint64_t>(m_range.begin, index),
                   std::max<std::uint64_t>(m_range.end, index + std::uint64_t{1})};
        if (m_some.size() < kMostKept) {
            m_some.insert(index);
        }
        m_remainders.set(index % kLargestTile);
    }

    /// To follow "lie"; empty if they are spread out.
    std::string describe(const TensorInfo& info, std::size_t mode, std::uint64_t size) const
    {
        const bool isMatrix = info.shape.order() == 2 && info.modes[mode].name.empty();
        const std::string one = isMatrix ? (mode == 0 ? "row" : "column") : "index";
        const std::string many = isMatrix ? one + "s" : "indices";
        const std::string of = isMatrix ? "" : " of " + info.modeName(mode);
        const std::string counts = m_range.size() == 1 ? one : fmt::format("{} {}", m_range.size(), many);
        if (2 * m_range.size() <= size && (m_range.begin == 0 || m_range.end == size)) {
            return fmt::format("in the {} {}{}", m_range.begin == 0 ? "first" : "last", counts, of);
        }
        for (std::uint64_t tile = kLargestTile; tile >= 4; tile /= 2) {
            if (const auto edge = edgeOf(tile)) {
                return fmt::format("on the edges of tiles of {} {}{}, in the {} of each", tile, many, of, *edge);
            }
        }
        if (4 * m_range.size() <= size) {
            return m_range.size() == 1
                       ? fmt::format("in {} {}{}", one, toUser(m_range.begin), of)
                       : fmt::format("in {} {} to {}{}", many, toUser(m_range.begin), toUser(m_range.end - 1), of);
        }
        return {};
    }

private:
    static constexpr std::uint64_t kLargestTile = 256;
    static constexpr std::size_t kMostKept = 64;

    /// Neighbors often differ for one reason, so a tile counts only once, unless no tile between the ends is spared.
    std::size_t witnessesFor(std::uint64_t tile) const
    {
        std::set<std::uint64_t> tiles;
        std::ranges::transform(m_some, std::inserter(tiles, tiles.end()), [tile](Index index) { return index / tile; });
        return *tiles.rbegin() - *tiles.begin() < tiles.size() ? m_some.size() : tiles.size();
    }

    std::optional<std::string> edgeOf(std::uint64_t tile) const
    {
        // How far the indices reach into a tile, from its start and from its end.
        std::array<std::uint64_t, 2> depths{};
        for (std::uint64_t rest = 0; rest < kLargestTile; ++rest) {
            const bool isLate = 2 * (rest % tile) >= tile;
            depths[isLate ? 1 : 0] = std::max(
                depths[isLate ? 1 : 0], m_remainders[rest] ? (isLate ? tile - (rest % tile) : (rest % tile) + 1) : 0);
        }
        const double share = static_cast<double>(depths[0] + depths[1]) / static_cast<double>(tile);
        if (share > 0.25 || m_range.size() <= tile || std::pow(share, static_cast<double>(witnessesFor(tile))) > 0.01) {
            return std::nullopt;
        }
        const auto part = [&](const char* end, std::uint64_t depth) {
            return depth == 0 ? "" : (depth == 1 ? end : fmt::format("{} {}", end, depth));
        };
        return part("first", depths[0]) + (depths[0] > 0 && depths[1] > 0 ? " and " : "") + part("last", depths[1]);
    }

    IndexRange m_range{UINT64_MAX, 0};
    std::set<Index> m_some;
    std::bitset<kLargestTile> m_remainders;
};

/// Where some differences lie.
class DifferencePlaces {
public:
    explicit DifferencePlaces(std::size_t order) : m_spreads(order) {}

    void add(const EntryBatch& entries, std::size_t entry)
    {
        ++m_count;
        for (std::size_t mode = 0; mode < m_spreads.size(); ++mode) {
            m_spreads[mode].add(entries.indices[mode][entry]);
        }
        if (m_spreads.size() == 2) {
            const auto [row, column] = std::pair(entries.indices[0][entry], entries.indices[1][entry]);
            ++m_sides[row == column ? 0 : 1 + std::size_t{row > column}];
        }
    }

    std::uint64_t count() const { return m_count; }

    /// To follow "lie"; empty if they are spread out.
    std::string describe(const SparseTensor& a, const SparseTensor& b) const
    {
        std::vector<std::string> places;
        for (std::size_t mode = 0; m_count >= 3 && mode < m_spreads.size(); ++mode) {
            places.push_back(m_spreads[mode].describe(a.info(), mode, std::max(a.shape()[mode], b.shape()[mode])));
        }
        std::erase(places, "");
        if (const auto* side = std::ranges::find(m_sides, m_count);
            places.empty() && m_count >= 8 && side != m_sides.end()) {
            return std::array{"on the diagonal", "above the diagonal", "below the diagonal"}.at(side - m_sides.begin());
        }
        return fmt::to_string(fmt::join(places, " and "));
    }

private:
    std::uint64_t m_count = 0;
    std::vector<IndexSpread> m_spreads;
    /// A matrix's differences on its diagonal, above it and below it.
    std::array<std::uint64_t, 3> m_sides = {};
};

class Diagnoser {
public:
    Diagnoser(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance)
        : m_a(a), m_b(b), m_tolerance(tolerance), m_rule(a, b), m_found{.clearing = tolerance}, m_all(a.order()),
          m_byKind(3, m_all)
    {
    }

    void add(const PairedPiece& piece, std::size_t inA, std::size_t inB)
    {
        const std::complex<double> x = inA != kNoEntry ? valueOf(piece.a, inA) : m_a.info().fill;
        const std::complex<double> y = inB != kNoEntry ? valueOf(piece.b, inB) : m_b.info().fill;
        if (std::isfinite(std::norm(x - y))) {
            m_squaresOfErrors += std::norm(x - y);
            m_squaresOfB += inB != kNoEntry ? std::norm(y) : 0;
        }
        if (m_tolerance.accepts(x, y, inA != kNoEntry && inB != kNoEntry)) {
            return;
        }
        if (m_rule.holds(x, y)) {
            ++m_found.rounding;
            const double error = std::abs(x - y);
            const bool isRelative = error <= 2 * m_rule.relative() * std::abs(y);
            double& needed = isRelative ? m_found.clearing.rtol : m_found.clearing.atol;
            needed = std::max(needed, isRelative ? error / std::abs(y) : error);
            return;
        }
        ++m_found.real;
        for (DifferencePlaces* places : {&m_all, &m_byKind[inB == kNoEntry ? 0 : (inA == kNoEntry ? 1 : 2)]}) {
            inA != kNoEntry ? places->add(piece.a, inA) : places->add(piece.b, inB);
        }
    }

    Diagnosis finish()
    {
        m_found.clearing.atol = roundedUpToOneDigit(m_found.clearing.atol);
        m_found.clearing.rtol = roundedUpToOneDigit(m_found.clearing.rtol);
        const bool hasNorms = m_squaresOfB > 0 && m_a.info().fill == 0 && m_b.info().fill == 0;
        m_found.relativeError = hasNorms ? std::sqrt(m_squaresOfErrors / m_squaresOfB) : 0;
        const std::string ofAll = m_all.describe(m_a, m_b);
        // Two faults often give two kinds, each in a place of its own.
        std::vector<std::string> parts;
        for (std::size_t kind = 0; kind < m_byKind.size(); ++kind) {
            if (const std::string own = m_byKind[kind].describe(m_a, m_b);
                !own.empty() && own != ofAll && m_byKind[kind].count() >= 8) {
                parts.push_back(fmt::format("the {} {} lie {}", formatCount(m_byKind[kind].count()),
                                            std::array{"only in A", "only in B", "changed"}.at(kind), own));
            }
        }
        m_found.place = parts.size() > 1 || ofAll.empty()
                            ? fmt::to_string(fmt::join(parts, "; "))
                            : fmt::format("all {} lie {}", formatCount(m_found.real), ofAll);
        return m_found;
    }

private:
    const SparseTensor& m_a;
    const SparseTensor& m_b;
    Tolerance m_tolerance;
    RoundingRule m_rule;
    Diagnosis m_found;
    double m_squaresOfErrors = 0;
    double m_squaresOfB = 0;
    DifferencePlaces m_all;
    /// Only in A, only in B, and changed.
    std::vector<DifferencePlaces> m_byKind;
};

/// The places of some entries from all over the tensor.
std::vector<std::size_t> sampledPlaces(const SparseTensor& tensor)
{
    std::vector<std::size_t> places(std::min<std::size_t>(255, tensor.nnz()));
    for (std::size_t k = 0; k < places.size(); ++k) {
        places[k] = k * tensor.nnz() / places.size();
    }
    return places;
}

/// In rising order.
std::vector<double> sampledSizes(const SparseTensor& tensor)
{
    std::vector<double> sizes;
    for (const std::size_t place : sampledPlaces(tensor)) {
        const double size = std::abs(valueOf(tensor.entries(), place));
        sizes.resize(sizes.size() + (std::isnormal(size) ? 1 : 0), size);
    }
    std::ranges::sort(sizes);
    return sizes;
}

struct NarrowFloat {
    int bits;
    /// Smaller numbers have fewer bits.
    int leastExponent;

    /// Values that were rounded to it never have more than its bits, and about half of them need all. Whole numbers
    /// tell nothing.
    bool gave(const std::vector<double>& sizes) const
    {
        const auto countFitting = [&](int width) {
            return std::ranges::count_if(sizes, [&](double size) {
                const double scaled = std::scalbn(size, width - 1 - std::max(std::ilogb(size), leastExponent));
                return std::trunc(scaled) == scaled;
            });
        };
        return sizes.size() >= 32 && countFitting(bits) == std::ssize(sizes) &&
               3 * countFitting(bits - 1) < 2 * std::ssize(sizes) &&
               std::ranges::any_of(sizes, [](double size) { return std::trunc(size) != size; });
    }
};

/// bfloat16 and float16.
constexpr auto kNarrowFloats = std::to_array<NarrowFloat>({{8, -126}, {11, -14}});

/// The share of some of B's entries whose difference from A a rule takes for rounding.
double shareOfRounding(const RoundingRule& rule, const SparseTensor& a, const SparseTensor& b)
{
    const std::vector<std::size_t> places = sampledPlaces(b);
    const auto count = std::ranges::count_if(places, [&](std::size_t place) {
        std::vector<Index> cell;
        for (std::size_t mode = 0; mode < b.order() && b.indices(mode)[place] < a.shape()[mode]; ++mode) {
            cell.push_back(b.indices(mode)[place]);
        }
        return cell.size() == b.order() && rule.holds(a.valueAt(cell), valueOf(b.entries(), place));
    });
    return static_cast<double>(count) / static_cast<double>(places.size());
}

} // namespace

RoundingRule::RoundingRule(const SparseTensor& a, const SparseTensor& b)
{
    const std::vector<double> sizes = sampledSizes(b);
    if (sizes.empty()) {
        return;
    }
    const double median = sizes[(sizes.size() - 1) / 2];
    const auto* narrow = std::ranges::find_if(kNarrowFloats, [&, ofA = sampledSizes(a)](const NarrowFloat& type) {
        return type.gave(ofA) || type.gave(sizes);
    });
    if (narrow == kNarrowFloats.end()) {
        m_absolute = median * m_relative / 10;
        return;
    }
    m_relative = std::scalbn(1.0, 1 - narrow->bits);
    m_absolute = std::max(median / 10, std::scalbn(1.0, narrow->leastExponent)) * m_relative;
    // Where the terms of sums were rounded too, small results are as far off as usual ones.
    RoundingRule ofSums = *this;
    ofSums.m_absolute = std::max(m_absolute, 4 * median * m_relative);
    if (shareOfRounding(ofSums, a, b) > shareOfRounding(*this, a, b) + 0.05) {
        m_absolute = ofSums.m_absolute;
    }
}

bool RoundingRule::holds(std::complex<double> a, std::complex<double> b) const
{
    // Whole numbers are exact, up to where single precision stops holding them all.
    const auto isExact = [](std::complex<double> value) {
        return value.imag() == 0 && std::trunc(value.real()) == value.real() && std::abs(value.real()) < 0x1p24;
    };
    const double error = std::abs(a - b);
    return std::isfinite(error) && error > 0 && !(isExact(a) && isExact(b)) &&
           error <= std::max(m_relative * std::abs(b), m_absolute);
}

std::string Diagnosis::text() const
{
    if (rounding == 0) {
        return place;
    }
    std::vector<std::string> needed;
    for (const auto& [name, value] : {std::pair{"atol", clearing.atol}, {"rtol", clearing.rtol}}) {
        needed.resize(needed.size() + (value > 0 ? 1 : 0), fmt::format("{} {}", name, formatRounded(value, 2)));
    }
    const std::string rest =
        place.empty() ? "; " + counted(real, "is", "are") + " real" : "; of the real ones, " + place;
    return fmt::format("{} only rounding, which {} would clear{}",
                       real == 0 && rounding > 1 ? "all are" : counted(rounding, "is", "are"),
                       fmt::join(needed, " with "), real > 0 ? rest : "");
}

Diagnosis diagnose(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance, const Context& context)
{
    Diagnoser diagnoser(a, b, tolerance);
    for (const PairedPiece& piece : pairedPieces(a.entries(), b.entries())) {
        context.checkpoint();
        forEachInEither(piece.a, piece.b, [&](std::size_t inA, std::size_t inB) { diagnoser.add(piece, inA, inB); });
    }
    return diagnoser.finish();
}

} // namespace tenscope

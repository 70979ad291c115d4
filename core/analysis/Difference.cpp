#include "core/analysis/Difference.h"

#include "core/analysis/PairedPieces.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <ranges>

namespace tenscope {
namespace {

struct Side {
    EntryBatch entries;
    double fill;

    std::optional<std::complex<double>> at(std::size_t place) const
    {
        return place == kNoEntry ? std::nullopt : std::optional(valueOf(entries, place));
    }
};

Difference differenceOfSides(const Side& a, const Side& b, const Tolerance& tolerance, std::size_t listed)
{
    Difference result;
    forEachInEither(a.entries, b.entries, [&](std::size_t inA, std::size_t inB) {
        const std::complex<double> x = a.at(inA).value_or(a.fill);
        const std::complex<double> y = b.at(inB).value_or(b.fill);
        const bool inBoth = inA != kNoEntry && inB != kNoEntry;
        if (x != y) {
            result.maxAbsError = std::max(result.maxAbsError, errorBetween(x, y));
        }
        if (tolerance.accepts(x, y, inBoth)) {
            ++result.equal;
            return;
        }
        ++(inBoth ? result.changed : (inB == kNoEntry ? result.onlyA : result.onlyB));
        if (result.first.size() < listed) {
            result.first.push_back(
                {inA != kNoEntry ? a.entries.coordinate(inA) : b.entries.coordinate(inB), a.at(inA), b.at(inB)});
        }
    });
    return result;
}

/// Tests whether moving each of one tensor's entries gives the other's.
class MoveTest {
public:
    MoveTest(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance, const Context& context)
        : m_a(a), m_b(b), m_tolerance(tolerance), m_context(context)
    {
    }

    /// An entry that equals an absent cell need not be found in the other tensor.
    bool counts(const SparseTensor& tensor, std::size_t place) const
    {
        return m_tolerance.strict ||
               !isClose(valueOf(tensor.entries(), place), tensor.info().fill, m_tolerance.atol, m_tolerance.rtol);
    }

    auto counted(const SparseTensor& tensor) const
    {
        return std::views::iota(std::size_t{0}, tensor.nnz()) |
               std::views::filter([this, &tensor](std::size_t place) { return counts(tensor, place); });
    }

    /// Mode k of `b` is mode `modes[k]` of `a`, moved by `shifts[k]`.
    bool holds(const std::vector<std::size_t>& modes, const std::vector<std::int64_t>& shifts) const
    {
        std::atomic<bool> fits = true;
        parallelFor(
            tbb::blocked_range<std::size_t>(0, m_a.nnz(), 4096), [&](const tbb::blocked_range<std::size_t>& range) {
                m_context.checkpoint();
                std::vector<IndexRange> cell(modes.size());
                for (std::size_t i = range.begin(); i < range.end() && fits; ++i) {
                    for (std::size_t k = 0; k < modes.size(); ++k) {
                        cell[k] = IndexRange::only(m_a.indices(modes[k])[i] + shifts[k]);
                    }
                    const bool inside =
                        std::ranges::all_of(cell, [](const IndexRange& index) { return index.begin < kMaxModeSize; });
                    const EntryBatch image = inside ? m_b.candidates(cell) : EntryBatch();
                    if (counts(m_a, i) && (image.size == 0 || !isClose(valueOf(m_a.entries(), i), valueOf(image, 0),
                                                                       m_tolerance.atol, m_tolerance.rtol))) {
                        fits = false;
                    }
                }
            });
        return fits;
    }

private:
    const SparseTensor& m_a;
    const SparseTensor& m_b;
    const Tolerance& m_tolerance;
    const Context& m_context;
};

/// The swaps of two modes; and up to five modes, all other orders after them.
std::vector<std::vector<std::size_t>> otherModeOrders(const std::vector<std::size_t>& natural)
{
    std::vector<std::vector<std::size_t>> orders;
    for (std::size_t first = 0; first < natural.size(); ++first) {
        for (std::size_t second = first + 1; second < natural.size(); ++second) {
            orders.push_back(natural);
            std::swap(orders.back()[first], orders.back()[second]);
        }
    }
    for (auto order = natural; natural.size() <= 5 && std::ranges::next_permutation(order).found;) {
        if (std::ranges::count(orders, order) == 0) {
            orders.push_back(order);
        }
    }
    return orders;
}

} // namespace

double Tolerance::parse(std::string_view text)
{
    const double number = parseReal(trimmed(text)).value_or(-1);
    return number >= 0 ? number : throw UsageError(inQuotes(text) + " is no tolerance; give a number from 0 up");
}

Difference differenceOf(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance, std::size_t listed,
                        const Context& context)
{

    const std::size_t order = std::max(a.order(), b.order());
    // Pages that are never written read as zeros, and take no memory.
    const auto zeros = Column<Index>::ofSize(a.order() == b.order() ? 0 : std::max(a.nnz(), b.nnz()));
    std::array sides{Side{a.entries(), a.info().fill}, Side{b.entries(), b.info().fill}};
    for (Side& side : sides) {
        for (; side.entries.order < order; ++side.entries.order) {
            side.entries.indices[side.entries.order] = zeros.data();
        }
    }
    const std::vector<PairedPiece> pieces = pairedPieces(sides[0].entries, sides[1].entries);
    std::vector<Difference> parts(pieces.size());
    parallelFor(std::size_t{0}, parts.size(), [&](std::size_t k) {
        context.checkpoint();
        parts[k] = differenceOfSides({pieces[k].a, sides[0].fill}, {pieces[k].b, sides[1].fill}, tolerance, listed);
    });
    Difference all{.shapesDiffer = a.shape() != b.shape()};
    for (const Difference& part : parts) {
        all.onlyA += part.onlyA;
        all.onlyB += part.onlyB;
        all.changed += part.changed;
        all.equal += part.equal;
        all.maxAbsError = std::max(all.maxAbsError, part.maxAbsError);
        std::ranges::copy(part.first | std::views::take(listed - all.first.size()), std::back_inserter(all.first));
    }
    all.fillsDiffer = !isClose(a.info().fill, b.info().fill, tolerance.atol, tolerance.rtol) &&
                      all.onlyA + all.onlyB + all.changed + all.equal < std::max(a.shape().cells(), b.shape().cells());
    return all;
}

std::optional<std::string> explainDifference(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance,
                                             const Context& context)
{
    const MoveTest test(a, b, tolerance, context);
    auto ofA = test.counted(a);
    auto ofB = test.counted(b);
    if (a.order() != b.order() || ofA.empty() || std::ranges::distance(ofA) != std::ranges::distance(ofB)) {
        return std::nullopt;
    }
    const std::vector<std::size_t> natural = modesBut(a);
    std::vector<std::int64_t> shifts(a.order());
    for (const auto& order : otherModeOrders(natural)) {
        if (test.holds(order, shifts)) {
            std::vector<std::uint64_t> numbers(order.size());
            std::ranges::transform(order, numbers.begin(), [](std::size_t mode) { return toUser(mode); });
            return fmt::format("B is A with its modes swapped, as by 'permute {}'", fmt::join(numbers, ","));
        }
    }
    // A shift keeps the entries in their order, so the first of each tells how far it goes.
    std::vector<std::string> moves;
    for (const std::size_t mode : natural) {
        shifts[mode] = std::int64_t{b.indices(mode)[ofB.front()]} - a.indices(mode)[ofA.front()];
        if (shifts[mode] != 0) {
            moves.push_back(fmt::format("{:+} in {}", shifts[mode], a.modeName(mode)));
        }
    }
    if (moves.empty() || !test.holds(natural, shifts)) {
        return std::nullopt;
    }
    return fmt::format("B is A with its indices shifted by {}", fmt::join(moves, ", "));
}

} // namespace tenscope

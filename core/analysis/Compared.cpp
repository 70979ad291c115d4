#include "core/analysis/Compared.h"

#include "core/analysis/PairedPieces.h"
#include "core/base/Parallel.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/build/TensorBuilder.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {
namespace {

/// An entry for each cell that either stores, worth `valueAt(x, y, isInA, isInB)`.
template <class ValueAt>
TensorPtr unionTensor(const SparseTensor& a, const SparseTensor& b, const Context& context, const ValueAt& valueAt)
{
    const std::vector<PairedPiece> pieces = pairedPieces(a.entries(), b.entries());
    std::vector<std::size_t> starts(pieces.size() + 1);
    parallelFor(std::size_t{0}, pieces.size(), [&](std::size_t k) {
        context.checkpoint();
        std::size_t count = 0;
        forEachInEither(pieces[k].a, pieces[k].b, [&](std::size_t, std::size_t) { ++count; });
        starts[k + 1] = count;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<std::uint64_t> sizes(a.order());
    std::ranges::transform(a.shape().sizes(), b.shape().sizes(), sizes.begin(), std::ranges::max);
    TensorInfo info{Shape(sizes), ValueKind::Real, 0, a.info().modes};
    for (std::size_t mode = 0; mode < a.order(); ++mode) {
        ModeInfo& own = info.modes[mode];
        own.name = own.name.empty() ? b.info().modes[mode].name : own.name;
        own.labels = own.labels ? own.labels : b.info().modes[mode].labels;
        if (sizes[mode] > a.shape()[mode]) {
            // These know only A's indices.
            own.origins = nullptr;
            own.groups = nullptr;
        }
    }
    requireRoomFor(info, starts.back(), context);
    TensorBuilder builder(context);
    builder.begin({.order = a.order()});
    const EntrySpace all = builder.lend(starts.back());
    parallelFor(std::size_t{0}, pieces.size(), [&](std::size_t k) {
        context.checkpoint();
        const PairedPiece& piece = pieces[k];
        std::size_t place = starts[k];
        forEachInEither(piece.a, piece.b, [&](std::size_t inA, std::size_t inB) {
            for (std::size_t mode = 0; mode < all.order; ++mode) {
                all.indices[mode][place] = inA != kNoEntry ? piece.a.indices[mode][inA] : piece.b.indices[mode][inB];
            }
            all.values[place++] =
                valueAt(inA != kNoEntry ? valueOf(piece.a, inA) : a.info().fill,
                        inB != kNoEntry ? valueOf(piece.b, inB) : b.info().fill, inA != kNoEntry, inB != kNoEntry);
        });
    });
    builder.accept(all.size);
    return builder.finish({.info = info}).tensor;
}

} // namespace

TensorPtr differenceTensor(const SparseTensor& a, const SparseTensor& b, const CompareOptions& options,
                           const Context& context)
{
    return unionTensor(
        a, b, context,
        [&, rounding = RoundingRule(a, b)](std::complex<double> x, std::complex<double> y, bool isInA,
                                           bool isInB) -> double {
            if (options.tolerance.accepts(x, y, isInA && isInB)) {
                return 0;
            }
            if (!options.showsErrors()) {
                const unsigned kind = isInA && isInB ? differs::kChanged : (isInA ? differs::kOnlyA : differs::kOnlyB);
                return rounding.holds(x, y) ? differs::kRounding : kind;
            }
            const double error = x.imag() == y.imag() ? x.real() - y.real() : std::abs(x - y);
            return options.show == CompareOptions::Show::Error || error == 0 ? error : error / std::abs(y);
        });
}

TensorPtr comparedColumn(const Compared& compared, ComparedColumn column, const Context& context)
{
    return unionTensor(*compared.a, *compared.b, context,
                       [column](std::complex<double> x, std::complex<double> y, bool, bool) {
                           return column == ComparedColumn::Error ? (x == y ? 0 : errorBetween(x, y))
                                                                  : (column == ComparedColumn::A ? x : y).real();
                       });
}

std::optional<std::complex<double>> comparedValue(const Compared& compared, ComparedColumn column,
                                                  std::span<const Index> cell)
{
    if (column == ComparedColumn::Error) {
        const std::complex<double> x =
            comparedValue(compared, ComparedColumn::A, cell).value_or(compared.a->info().fill);
        const std::complex<double> y =
            comparedValue(compared, ComparedColumn::B, cell).value_or(compared.b->info().fill);
        return x == y ? 0 : x - y;
    }
    const EntryBatch entry = (column == ComparedColumn::A ? compared.a : compared.b)->at(cell);
    return entry.size > 0 ? std::optional(valueOf(entry, 0)) : std::nullopt;
}

std::string describeCounts(const Difference& difference)
{
    return fmt::format("{} only in A, {} only in B, {} changed, {} equal", formatCount(difference.onlyA),
                       formatCount(difference.onlyB), formatCount(difference.changed), formatCount(difference.equal));
}

std::string describeVerdict(const Compared& compared)
{
    const Difference& difference = compared.difference;
    std::string text = difference.any() ? describeCounts(difference)
                                        : "No differences in " + counted(difference.equal, "entry", "entries");
    text += difference.maxAbsError > 0 ? "; the greatest error is " + formatRounded(difference.maxAbsError, 4) : "";
    if (const double relative = compared.diagnosis.relativeError; relative > 0) {
        text += ", and ‖A − B‖ / ‖B‖ is " + formatRounded(relative, 3);
    }
    text += difference.shapesDiffer
                ? fmt::format(". A is {} and B is {}", compared.a->shape().toString(), compared.b->shape().toString())
                : "";
    text += difference.fillsDiffer ? fmt::format(". Absent cells are worth {} in A and {} in B",
                                                 compared.a->info().fill, compared.b->info().fill)
                                   : "";
    if (compared.explanation) {
        return text + ". " + *compared.explanation;
    }
    const std::string diagnosis = compared.diagnosis.text();
    return text + (diagnosis.empty() ? "" : ". Of the differences, " + diagnosis);
}

std::string describeValue(const std::optional<std::complex<double>>& value)
{
    if (!value) {
        return "absent";
    }
    return value->imag() == 0 ? formatExact(value->real()) : fmt::format("{}{:+}i", value->real(), value->imag());
}

} // namespace tenscope

#include "core/analysis/structure/IndexTotals.h"

#include "core/analysis/SelectedEntries.h"
#include "core/platform/Vectorized.h"

#include <complex>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

/// A count and a sum. As a complex number, both take one addition.
using Total = std::complex<double>;

struct ModeTotals {
    std::size_t mode = 0;
    Index start = 0;
    std::vector<Total> totals;
};

/// Makes each entry a count of one and its value, or zero if that is not finite.
TENSCOPE_VECTORIZED void makeAddends(std::span<const double> values, Total* addends)
{
    for (std::size_t i = 0; i < values.size(); ++i) {
        addends[i] = {1, values[i] * 0 == 0 ? values[i] : 0};
    }
}

void addEach(std::span<const Index> indices, const Total* addends, Index start, std::span<Total> totals)
{
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (const std::size_t t = indices[i] - start; t < totals.size()) [[likely]] {
            totals[t] += addends[i];
        }
    }
}

/// For sorted indices, where each addition to a total would wait for the one before.
void addRuns(std::span<const Index> indices, const Total* addends, Index start, std::span<Total> totals)
{
    for (std::size_t i = 0; i < indices.size() && indices[i] - start < totals.size();) {
        const std::size_t run = runLength(indices.subspan(i));
        totals[indices[i] - start] += std::reduce(addends + i, addends + i + run);
        i += run;
    }
}

void addBlock(std::vector<ModeTotals>& modes, const EntryBatch& block)
{
    // So few that they stay in the first-level cache.
    std::array<Total, 512> addends;
    for (std::size_t begin = 0; begin < block.size; begin += addends.size()) {
        const EntryBatch part = block.part(begin, std::min(begin + addends.size(), block.size));
        makeAddends({part.values, part.size}, addends.data());
        for (auto& [mode, start, totals] : modes) {
            (mode == 0 ? addRuns : addEach)({part.indices[mode], part.size}, addends.data(), start, totals);
        }
    }
}

TENSCOPE_VECTORIZED std::pair<Index, Index> endsOf(std::span<const Index> indices)
{
    Index low = indices[0];
    Index high = indices[0];
    for (const Index index : indices) {
        low = index < low ? index : low;
        high = index > high ? index : high;
    }
    return {low, high};
}

void totalInOnePass(const SparseTensor& tensor, const std::vector<ModeTotals>& zeros, const Context& context,
                    const std::function<void(const IndexTotals&)>& visit)
{
    const auto parts = scanBlocks(tensor.entries(), zeros, context, addBlock);
    for (std::size_t place = 0; place < zeros.size(); ++place) {
        const std::size_t length = zeros[place].totals.size();
        IndexTotals all{std::vector<double>(length), std::vector<double>(length)};
        for (const std::vector<ModeTotals>& part : parts) {
            for (std::size_t t = 0; t < length; ++t) {
                all.counts[t] += part[place].totals[t].real();
                all.sums[t] += part[place].totals[t].imag();
            }
        }
        visit(all);
    }
}

} // namespace

void forEachModesTotals(const SparseTensor& tensor, std::size_t longest, const Context& context,
                        const std::function<void(const IndexTotals&)>& visit)
{
    std::vector<std::pair<Index, Index>> ends(tensor.order());
    forEachInParallel(tensor.nnz() > 0 ? tensor.order() : 0, context, [&](std::size_t mode) {
        const std::span<const Index> indices = tensor.indices(mode);
        ends[mode] = mode == 0 ? std::pair(indices.front(), indices.back()) : endsOf(indices);
    });
    std::vector<ModeTotals> zeros;
    for (std::size_t mode = 0, together = 0; mode < tensor.order(); ++mode) {
        const auto [first, last] = ends[mode];
        const std::size_t length = std::min({std::size_t{last} - first + 1, longest, 4096 + (64 * tensor.nnz())});
        together += length;
        if (together > longest) {
            totalInOnePass(tensor, std::exchange(zeros, {}), context, visit);
            together = length;
        }
        zeros.push_back({mode, first, std::vector<Total>(length)});
    }
    totalInOnePass(tensor, zeros, context, visit);
}

} // namespace tenscope

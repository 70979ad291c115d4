#include "core/lab/bias/SeedRun.h"

#include "core/base/Text.h"
#include "core/generate/RandomStream.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {

SeedRun::SeedRun(TensorPtr made, std::uint64_t ownSeed, std::size_t most)
    : tensor(std::move(made)), seed(ownSeed), sample(std::min(tensor->nnz(), most))
{
    // One entry of each stretch is taken, and is shuffled in among those before it.
    const auto startOf = [this](std::size_t stretch) {
        return static_cast<std::size_t>(Wide{stretch} * tensor->nnz() / sample.size());
    };
    std::uint64_t state = scrambled(~seed);
    for (std::size_t taken = 0, begin = 0; taken < sample.size(); ++taken) {
        const std::size_t end = startOf(taken + 1);
        sample[taken] = begin + Draw::below(scrambled(state += kGoldenStep), end - begin);
        std::swap(sample[taken], sample[Draw::below(scrambled(state += kGoldenStep), taken + 1)]);
        begin = end;
    }
}

std::vector<Index> SeedRun::sampledIndices(std::size_t mode) const
{
    std::vector<Index> indices(sample.size());
    std::ranges::transform(sample, indices.begin(),
                           [all = tensor->indices(mode)](std::size_t entry) { return all[entry]; });
    return indices;
}

std::vector<double> SeedRun::sampledValues() const
{
    std::vector<double> values(sample.size());
    std::ranges::transform(sample, values.begin(), [all = tensor->values()](std::size_t entry) { return all[entry]; });
    return values;
}

double Judging::adjusted(double p, double tests)
{
    constexpr double kFamilies = 5; // Seeds, counts, indices, dependence and values.
    return std::min(p * tests * kFamilies, 1.0);
}

bool Judging::offer(BiasFinding finding, std::optional<BiasPlot> plot) const
{
    if (finding.p > kFalseAlarms) {
        return false;
    }
    if (plot) {
        finding.plot = report.add(std::move(*plot));
    }
    report.findings.push_back(std::move(finding));
    return true;
}

bool Judging::hasFound(std::string_view kind) const
{
    return std::ranges::count(report.findings, kind, &BiasFinding::kind) > 0;
}

std::string describeIndices(IndexRange range)
{
    return range.size() == 1
               ? "index " + formatCount(toUser(range.begin))
               : fmt::format("indices {} to {}", formatCount(toUser(range.begin)), formatCount(toUser(range.end - 1)));
}

} // namespace tenscope

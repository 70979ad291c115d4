#include "core/lab/ModeProfile.h"

namespace tenscope {

ModeCounts::ModeCounts(const SparseTensor& tensor, std::size_t mode) : size(tensor.shape()[mode])
{
    while ((size - 1) >> shift >= kMostBins) {
        ++shift;
    }
    bins.resize(((size - 1) >> shift) + 1);
    std::array<std::uint64_t, 2> front{};
    std::array<std::uint64_t, 2> back{};
    for (const Index index : tensor.indices(mode)) {
        ++bins[index >> shift];
        if (index < 2) {
            ++front[index];
        }
        if (size - 1 - index < 2) {
            ++back[size - 1 - index];
        }
    }
    for (std::uint64_t place = 0; place < std::min<std::uint64_t>(size, 2); ++place) {
        edges[place] = front[place];
        edges[size - 1 - place] = back[place];
    }
}

double ModeCounts::countAt(std::uint64_t index) const
{
    const auto found = edges.find(index);
    return found == edges.end() ? 0 : static_cast<double>(found->second);
}

ModeProfile::ModeProfile(std::span<const ModeCounts> runs)
{
    for (const ModeCounts& run : runs) {
        size = std::max(size, run.size);
        shift = std::max(shift, run.shift);
    }
    const std::size_t count = ((size - 1) >> shift) + 1;
    mean.resize(count);
    deviation.resize(count);
    const auto seeds = static_cast<double>(runs.size());
    for (const ModeCounts& run : runs) {
        std::vector<double> entries(count);
        for (std::size_t bin = 0; bin < run.bins.size(); ++bin) {
            entries[bin >> (shift - run.shift)] += static_cast<double>(run.bins[bin]);
        }
        for (std::size_t bin = 0; bin < count; ++bin) {
            const double perIndex =
                entries[bin] / static_cast<double>(std::min((bin + 1) << shift, size) - (bin << shift));
            mean[bin] += perIndex / seeds;
            deviation[bin] += perIndex * perIndex / seeds;
        }
    }
    for (std::size_t bin = 0; bin < count; ++bin) {
        deviation[bin] = std::sqrt(std::max(deviation[bin] - (mean[bin] * mean[bin]), 0.0));
    }
}

} // namespace tenscope

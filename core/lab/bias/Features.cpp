#include "core/lab/bias/Features.h"

#include "core/analysis/Statistics.h"
#include "core/lab/bias/Lens.h"
#include "core/lab/bias/SeedRun.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

constexpr std::size_t kSizeClasses = 16;

/// 1, 2, 3, 4 to 5, 6 to 7, 8 to 15, and so on: each class's first size.
std::uint64_t startOfSizeClass(std::size_t number)
{
    return number < 5 ? std::array<std::uint64_t, 5>{1, 2, 3, 4, 6}.at(number) : std::uint64_t{1} << (number - 2);
}

std::size_t sizeClassOf(std::uint64_t size)
{
    return size < 8 ? std::array<std::size_t, 8>{0, 0, 1, 2, 3, 3, 4, 4}.at(size)
                    : std::min<std::size_t>(std::bit_width(size) + 1, kSizeClasses - 1);
}

std::vector<double> asPercentages(std::vector<double> counts)
{
    const double total = std::max(std::reduce(counts.begin(), counts.end()), 1.0);
    std::ranges::for_each(counts, [total](double& count) { count *= 100 / total; });
    return counts;
}

class FeatureList {
public:
    FeatureList(const SparseTensor& tensor, const TensorInfo& common) : m_tensor(tensor), m_common(common)
    {
        for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
            std::vector<Index>& indices = m_indices.emplace_back(tensor.nnz());
            std::ranges::transform(
                tensor.indices(mode), indices.begin(),
                [last = static_cast<Index>(common.shape[mode] - 1)](Index index) { return std::min(index, last); });
        }
    }

    void addCounts(const Statistics& statistics)
    {
        features.push_back({"counts", {}, "number of entries", {static_cast<double>(m_tensor.nnz())}});
        for (std::size_t mode = 0; mode < m_tensor.order(); ++mode) {
            const ModeStatistics& own = statistics.modes[mode];
            const std::string name = m_common.modeName(mode);
            features.push_back(
                {"fibers", {mode}, "number of fibers along " + name, {static_cast<double>(own.fibers.groups)}});
            features.push_back({"fibers", {mode}, "mean length of the fibers along " + name, {own.fibers.mean}});
            features.push_back({"fibers", {mode}, "variation of the fibers along " + name, {own.fibers.cv}});
            features.push_back(
                {"profiles", {mode}, "number of used indices in " + name, {static_cast<double>(own.slices.groups)}});
            features.push_back({"profiles", {mode}, "variation of the slices of " + name, {own.slices.cv}});
        }
    }

    /// The steps between neighbors in the tree of CSF show clusters and runs, which a profile over many seeds hides.
    void addSteps()
    {
        std::vector steps(m_tensor.order(), std::vector<double>(kSizeClasses));
        for (std::size_t entry = 1; entry < m_tensor.nnz(); ++entry) {
            std::size_t mode = 0;
            while (m_tensor.indices(mode)[entry] == m_tensor.indices(mode)[entry - 1]) {
                ++mode;
            }
            ++steps[mode][sizeClassOf(m_tensor.indices(mode)[entry] - m_tensor.indices(mode)[entry - 1])];
        }
        for (std::size_t mode = 0; mode < steps.size(); ++mode) {
            steps[mode].resize(sizeClassOf(m_common.shape[mode]) + 1);
            BiasPlot plot{.title = "% of the steps to the next index of " + m_common.modeName(mode)};
            for (std::size_t number = 0; number < steps[mode].size(); ++number) {
                plot.labels.push_back(formatCount(startOfSizeClass(number)) + (number < 3 ? "" : "+"));
            }
            features.push_back(
                {"fibers",
                 {mode},
                 "percentage of the steps to the next index of " + m_common.modeName(mode),
                 asPercentages(steps[mode]),
                 [labels = plot.labels](std::size_t number) { return "that are " + labels[number] + " long"; },
                 plot});
        }
    }

    void addProfile(std::size_t mode)
    {
        const std::uint64_t size = m_common.shape[mode];
        const std::string name = m_common.modeName(mode);
        const std::uint64_t width = (size + 63) / 64;
        std::vector<double> bins((size + width - 1) / width);
        std::vector<double> edges(2);
        for (const Index index : m_indices[mode]) {
            ++bins[index / width];
            edges[0] += index == 0 ? 100 / static_cast<double>(m_tensor.nnz()) : 0;
            edges[1] += index == size - 1 ? 100 / static_cast<double>(m_tensor.nnz()) : 0;
        }
        features.push_back({"profiles",
                            {mode},
                            "percentage of the entries",
                            asPercentages(bins),
                            [=](std::size_t bin) {
                                return fmt::format("where {} has {}", name,
                                                   describeIndices({bin * width, std::min((bin + 1) * width, size)}));
                            },
                            BiasPlot{.title = "% of the entries along " + name +
                                              (width > 1 ? ", in bins of " + formatCount(width) : ""),
                                     .indices = size,
                                     .binWidth = width}});
        features.push_back({"profiles", {mode}, "percentage of the entries", edges, [name](std::size_t edge) {
                                return fmt::format("at the {} index of {}", edge == 0 ? "first" : "last", name);
                            }});
        for (const Lens lens :
             {Lens{Lens::Kind::Stretch, 4}, Lens{Lens::Kind::Remainder, 2}, Lens{Lens::Kind::Remainder, 12}}) {
            addTable("profiles", {mode}, lens, false);
        }
    }

    void addPair(std::size_t first, std::size_t second)
    {
        addTable("pair-densities", {first, second}, {Lens::Kind::Stretch, 8}, true);
        addTable("pair-densities", {first, second}, {Lens::Kind::Stretch, 2}, false);
        addTable("pair-densities", {first, second}, {Lens::Kind::Remainder, 2}, false);
        const double diagonal = std::transform_reduce(m_indices[first].begin(), m_indices[first].end(),
                                                      m_indices[second].begin(), 0.0, std::plus(), std::equal_to());
        features.push_back({"pair-densities",
                            {first, second},
                            fmt::format("number of entries on the diagonal of {} and {}", m_common.modeName(first),
                                        m_common.modeName(second)),
                            {diagonal}});
    }

    void addValues(const Summary& summary, std::uint64_t distinct, const ValueBars& bars)
    {
        Moments values;
        double wholes = 0;
        for (const double value : m_tensor.values()) {
            if (std::abs(value) < 1e150) {
                values.add(value);
                wholes += std::trunc(value) == value ? 100 : 0;
            }
        }
        const double entries = std::max(static_cast<double>(m_tensor.nnz()), 1.0);
        const auto add = [this](const char* name, double number, double tolerance) {
            features.push_back({"values", {}, name, {number}, {}, {}, tolerance});
        };
        add("mean value", values.mean(), 1e-5);
        add("deviation of the values", values.deviation(), 1e-5);
        add("least value", values.count() > 0 ? std::max(summary.min, -1e150) : 0, 1e-5);
        add("greatest value", values.count() > 0 ? std::min(summary.max, 1e150) : 0, 1e-5);
        add("percentage of whole numbers", wholes / entries, 0.01);
        add("percentage of finite values", 100 * values.count() / entries, 0);
        add("number of different values", static_cast<double>(distinct), 0.1);
        features.push_back({"values",
                            {},
                            "percentage of the values",
                            bars.percentages(m_tensor.values()),
                            [labels = bars.labels()](std::size_t bar) { return "in the bar at " + labels[bar]; },
                            BiasPlot{.title = "% of the entries by value", .labels = bars.labels()}});
        for (std::size_t mode = 0; mode < m_tensor.order(); ++mode) {
            addValuesAlong(mode, values.mean());
        }
    }

    /// Values that are sorted, or follow their places, have the same histogram as those that do not.
    void addValuesAlong(std::size_t mode, double mean)
    {
        const std::uint64_t size = m_common.shape[mode];
        const Lens lens = Lens{Lens::Kind::Stretch, 4}.fittedTo(size);
        const std::vector<std::uint16_t> classes = lens.classesOf(m_indices[mode], size);
        std::vector<double> above(lens.classes);
        for (std::size_t entry = 0; entry < classes.size(); ++entry) {
            above[classes[entry]] += m_tensor.values()[entry] > mean + (1e-4 * std::abs(mean)) ? 1 : 0;
        }
        features.push_back({"values",
                            {mode},
                            "percentage of the values above the mean that lie",
                            asPercentages(above),
                            [lens, size, name = m_common.modeName(mode)](std::size_t place) {
                                return "where " + lens.describe(static_cast<std::uint32_t>(place), name, size);
                            }});
    }

    std::vector<Feature> features;

private:
    void addTable(std::string_view kind, const std::vector<std::size_t>& modes, Lens lens, bool isDrawn)
    {
        std::vector<std::size_t> cells(m_tensor.nnz());
        std::vector<std::string> places{"where"};
        std::vector<std::string> axes;
        for (const std::size_t mode : modes) {
            const std::uint64_t size = m_common.shape[mode];
            const Lens own = lens.fittedTo(size);
            std::ranges::transform(cells, own.classesOf(m_indices[mode], size), cells.begin(),
                                   [own](std::size_t cell, std::size_t next) { return (cell * own.classes) + next; });
            for (const std::string& before : std::exchange(places, {})) {
                for (std::uint32_t number = 0; number < own.classes; ++number) {
                    places.push_back(before + (axes.empty() ? " " : " and ") +
                                     own.describe(number, m_common.modeName(mode), size));
                }
            }
            axes.push_back(own.axisName(m_common.modeName(mode), size));
        }
        std::vector<double> counts(places.size());
        std::ranges::for_each(cells, [&](std::size_t cell) { ++counts[cell]; });
        features.push_back({kind, modes, "percentage of the entries", asPercentages(counts),
                            [places](std::size_t cell) { return places[cell]; }});
        if (isDrawn) {
            const std::size_t rows = lens.fittedTo(m_common.shape[modes[0]]).classes;
            features.back().plot = {.title = "Density over the mean, in A and in B",
                                    .grids = {{rows, counts.size() / rows, {}}},
                                    .rowLabel = axes[0],
                                    .columnLabel = axes[1]};
        }
    }

    const SparseTensor& m_tensor;
    const TensorInfo& m_common;
    std::vector<std::vector<Index>> m_indices;
};

} // namespace

std::vector<Feature> featuresOf(const SparseTensor& tensor, const TensorInfo& common, const ValueBars& bars,
                                const Context& context)
{
    constexpr std::size_t kMostPaired = 6;
    const Summary summary = summarize(tensor.entries(), context);
    const Statistics statistics = statisticsOf(tensor, summary, context);
    FeatureList list(tensor, common);
    list.addCounts(statistics);
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        context.checkpoint();
        list.addProfile(mode);
    }
    list.addSteps();
    list.addValues(summary, statistics.distinctValues, bars);
    for (std::size_t second = 1; second < std::min(tensor.order(), kMostPaired); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            context.checkpoint();
            list.addPair(first, second);
        }
    }
    return std::move(list.features);
}

} // namespace tenscope

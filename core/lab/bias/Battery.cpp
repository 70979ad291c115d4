#include "core/lab/bias/Battery.h"

#include "core/base/Parallel.h"
#include "core/lab/bias/IndexTests.h"

#include <fmt/format.h>

namespace tenscope {

Battery::Battery(std::size_t seeds, bool isShapeInferred, const Context& context)
    : m_sampleSize(std::clamp<std::size_t>((std::size_t{1} << 22U) / seeds, 1024, 32'768)),
      m_isShapeInferred(isShapeInferred), m_context(context)
{
}

void Battery::start(const TensorInfo& info)
{
    m_info = info;
    m_indices.clear();
    for (std::size_t mode = 0; mode < info.shape.order(); ++mode) {
        m_indices.emplace_back(mode, info.shape[mode]);
    }
    m_dependence = DependenceTests(info.shape);
    m_overlaps = {};
    m_repeats = RepeatTests(info.shape.order());
    m_values = {};
    std::ranges::for_each(m_kept, [this](const SeedRun& run) { test(run); });
}

void Battery::test(const SeedRun& run)
{
    m_context.checkpoint();
    parallelInvoke([&] { m_overlaps.add(run, m_info.shape); }, [&] { m_values.add(run); },
                   [&] { m_repeats.add(run, m_info.shape); }, [&] { m_dependence.add(run); },
                   [&] { parallelForEach(m_indices, [&](IndexTally& tally) { tally.add(run); }); });
}

void Battery::add(const LoadedTensor& loaded, std::uint64_t seed)
{
    TensorInfo info = loaded.tensor->info();
    if (m_seeds++ > 0) {
        if (info.shape.order() != m_info.shape.order() || (!m_isShapeInferred && info.shape != m_info.shape)) {
            throw UsageError("the shape of the tensor changes with the seed");
        }
        std::vector<std::uint64_t> sizes = info.shape.sizes();
        std::ranges::transform(sizes, m_info.shape.sizes(), sizes.begin(), std::ranges::max);
        info.shape = Shape(sizes);
    }
    if (m_seeds == 1 || info.shape != m_info.shape) {
        start(info);
    }
    const SeedRun run(loaded.tensor, seed, m_sampleSize);
    test(run);
    m_counts.add(*loaded.tensor, loaded.report);
    if (m_isShapeInferred) {
        m_context.memory.require(m_keptBytes += static_cast<double>(loaded.tensor->memoryBytes()),
                                 "the tensors of a study whose shape is not given");
        m_kept.push_back(run);
    }
}

BiasReport Battery::partialReport() const
{
    BiasReport report{.seeds = m_seeds};
    for (std::size_t mode = 0; mode < m_indices.size(); ++mode) {
        report.add(m_indices[mode].plot(m_info.modeName(mode)));
    }
    return report;
}

BiasReport Battery::judge(const std::optional<ExpectedCount>& expected)
{
    BiasReport report = partialReport();
    Judging judging{report, m_info};
    if (m_overlaps.areAllTheSame()) {
        judging.offer({"same-tensor",
                       {},
                       fmt::format("All {} seeds give the same tensor.", m_seeds),
                       "a seed that is never passed to the random source, or a fixed one that replaces it.",
                       0,
                       1,
                       0});
        return report;
    }
    const auto density = static_cast<double>(m_counts.meanEntries() / m_info.shape.cells());
    std::vector<IndexEvidence> modes(m_indices.size(), {PooledCounts(1)});
    parallelFor(std::size_t{0}, modes.size(),
                [&](std::size_t mode) { modes[mode] = m_indices[mode].evidence(density); });
    double collisionChance = 1;
    double clump = 0;
    for (const IndexEvidence& mode : modes) {
        collisionChance *= std::max(mode.collisionChance, 1 / static_cast<double>(mode.counts.size));
        clump = std::max(clump, mode.ofStretch.dispersion);
    }
    m_overlaps.judge(judging, collisionChance, clump);
    m_repeats.judge(judging);
    m_counts.judge(expected, judging);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        m_context.checkpoint();
        const std::size_t first = report.findings.size();
        judgeIndices(std::move(modes[mode]), mode, m_isShapeInferred, judging);
        m_repeats.explainByFixedIndices(mode, first, judging);
    }
    if (!m_dependence.judge(judging)) {
        m_overlaps.judgePool(judging);
    }
    m_values.judge(judging);
    if (clump > 3) {
        report.limits.push_back(
            fmt::format("The entries come in clumps of about {}. The tests allow for that, and so see less.",
                        formatCount(std::llround(clump))));
    }
    if (modes.size() > DependenceTests::kMostTripled) {
        report.limits.push_back(
            fmt::format("Triples were tested among the first {} modes, and pairs among the first {}.",
                        DependenceTests::kMostTripled, DependenceTests::kMostPaired));
    }
    return report;
}

} // namespace tenscope

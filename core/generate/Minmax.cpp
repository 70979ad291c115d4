#include "core/base/Pipeline.h"
#include "core/generate/Catalog.h"
#include "core/generate/MinmaxTrace.h"
#include "core/generate/MinmaxTree.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

// The tree is walked a mode at a time, with the nodes that share a prefix kept together in depth-first order. Entries
// thus come out sorted, with later writes already in place of earlier ones. The first modes are expanded once; what
// lies below each of their prefixes is independent, and is worked out on all threads.
namespace tenscope {
namespace {

using Child = MinmaxTree::Child;

/// Equal prefixes all draw, so a small tensor can still ask for years of work.
constexpr double kMaxDraws = 1e10;
constexpr double kDrawsPerTask = 32768;

/// The distinct prefixes of one length, in order, each with its nodes.
struct Level {
    std::size_t depth = 0;
    std::vector<Index> prefixes = {};
    std::vector<MinmaxTree::Node> nodes = {};
    /// Where each prefix's nodes end.
    std::vector<std::size_t> ends = {};

    std::span<const Index> prefix(std::size_t group) const { return std::span(prefixes).subspan(group * depth, depth); }
    std::size_t start(std::size_t group) const { return group == 0 ? 0 : ends[group - 1]; }

    std::span<const MinmaxTree::Node> nodesOf(std::size_t group) const
    {
        return std::span(nodes).subspan(start(group), ends[group] - start(group));
    }
};

/// The draws that one node makes, with all below it, once it has `depth` indices.
double drawsBelow(const MinmaxTree& tree, std::size_t depth)
{
    double draws = 1 + (tree.runShare() * static_cast<double>(tree.shape()[tree.lastMode()]));
    for (std::size_t mode = tree.lastMode(); mode-- > depth;) {
        draws = 1 + (tree.fanOut(mode) > 0 ? draws * tree.fanOut(mode) : 0);
    }
    return draws;
}

Level expand(const MinmaxTree& tree, const Level& level, IndexRange groups, const Context& context)
{
    const double count =
        static_cast<double>(level.start(groups.end) - level.start(groups.begin)) * tree.fanOut(level.depth);
    context.memory.require(count * static_cast<double>((3 * sizeof(Child)) + (level.depth * sizeof(Index))),
                           fmt::format("{} prefixes", formatRounded(count, 2)));
    Level next{.depth = level.depth + 1};
    std::vector<Child> children;
    for (std::size_t group = groups.begin; group < groups.end; ++group) {
        children.clear();
        for (const MinmaxTree::Node node : level.nodesOf(group)) {
            context.checkpoint();
            tree.forEachPoint(node, level.depth,
                              [&](const MinmaxTree::Point& point) { children.push_back({point.index, point.node}); });
        }
        std::ranges::stable_sort(children, {}, &Child::index);
        for (std::size_t i = 0; i < children.size(); ++i) {
            next.nodes.push_back(children[i].node);
            if (i + 1 == children.size() || children[i + 1].index != children[i].index) {
                std::ranges::copy(level.prefix(group), std::back_inserter(next.prefixes));
                next.prefixes.push_back(children[i].index);
                next.ends.push_back(next.nodes.size());
            }
        }
    }
    return next;
}

/// Works out the entries below some prefixes of the top level.
struct MinmaxTask {
    IndexRange groups;
    std::vector<std::vector<Index>> indices;
    std::vector<double> values;

    void run(const MinmaxTree& tree, const Level& top, const Context& context)
    {
        Level own;
        const Level* level = &top;
        IndexRange range = groups;
        while (level->depth < tree.lastMode()) {
            own = expand(tree, *level, range, context);
            level = &own;
            range = {0, own.ends.size()};
        }
        indices.resize(tree.shape().order());
        std::ranges::for_each(indices, &std::vector<Index>::clear);
        values.clear();
        for (std::size_t group = range.begin; group < range.end; ++group) {
            writeFiber(tree, level->nodesOf(group), context);
            for (std::size_t mode = 0; mode < level->depth; ++mode) {
                indices[mode].resize(values.size(), level->prefix(group)[mode]);
            }
        }
    }

    EntryBatch batch() const
    {
        EntryBatch entries{indices.size(), values.size(), {}, values.data(), nullptr};
        std::ranges::transform(indices, entries.indices.begin(), [](const auto& column) { return column.data(); });
        return entries;
    }

private:
    void writeFiber(const MinmaxTree& tree, std::span<const MinmaxTree::Node> leaves, const Context& context)
    {
        m_cells.clear();
        for (const MinmaxTree::Node leaf : leaves) {
            context.checkpoint();
            if (m_cells.empty()) {
                tree.appendRun(leaf, m_cells);
                continue;
            }
            m_run.clear();
            m_merged.clear();
            tree.appendRun(leaf, m_run);
            // Where both have a cell, set_union takes it from the first: the later write.
            std::ranges::set_union(m_run, m_cells, std::back_inserter(m_merged), {}, &Child::index, &Child::index);
            m_cells.swap(m_merged);
        }
        for (const Child& cell : m_cells) {
            if (const double value = tree.value(cell.node, cell.index); value != 0) {
                indices.back().push_back(cell.index);
                values.push_back(value);
            }
        }
    }

    std::vector<Child> m_cells;
    std::vector<Child> m_run;
    std::vector<Child> m_merged;
};

std::vector<Note> notesOnEmptiness(const MinmaxTree& tree)
{
    for (std::size_t mode = 0; mode < tree.lastMode(); ++mode) {
        if (tree.fanOut(mode) == 0) {
            return {{Note::Topic::Parameters, fmt::format("the tensor is empty: {} is shorter than 1 / sampling, so it "
                                                          "draws no centers",
                                                          modeLabel(mode))}};
        }
    }
    return {};
}

EntryTrailer runMinmax(const GeneratorRequest& request, EntrySink& sink, const Context& context)
{
    const MinmaxTree tree(request);
    EntryTrailer trailer{.info = {request.shape, ValueKind::Integer}, .notes = notesOnEmptiness(tree)};
    sink.begin({.order = request.shape.order()});
    if (!trailer.notes.empty()) {
        return trailer;
    }
    if (drawsBelow(tree, 0) > kMaxDraws) {
        throw LimitError(fmt::format("these parameters take about {} draws, over the limit of {}",
                                     formatRounded(drawsBelow(tree, 0), 2), formatRounded(kMaxDraws, 2)));
    }
    context.memory.require(drawsBelow(tree, tree.lastMode()) * 6 * sizeof(Child), "a run along the last mode");

    Level top{.nodes = {MinmaxTree::kRoot}, .ends = {1}};
    while (top.depth < tree.lastMode() && drawsBelow(tree, top.depth) > kDrawsPerTask) {
        top = expand(tree, top, {0, top.ends.size()}, context);
    }
    const auto nodesPerTask = static_cast<std::size_t>(kDrawsPerTask / drawsBelow(tree, top.depth));
    std::size_t next = 0;
    const auto fetch = [&](MinmaxTask& task) {
        if (next == top.ends.size()) {
            return false;
        }
        context.reportProgress(static_cast<double>(next) / static_cast<double>(top.ends.size()));
        const auto last = std::lower_bound(top.ends.begin() + static_cast<std::ptrdiff_t>(next), top.ends.end() - 1,
                                           top.start(next) + nodesPerTask);
        task.groups = {next, static_cast<std::size_t>(last - top.ends.begin()) + 1};
        next = task.groups.end;
        return true;
    };
    runPipeline<MinmaxTask>(
        context, fetch, [&](MinmaxTask& task) { task.run(tree, top, context); },
        [&](const MinmaxTask& task) { sink.append(task.batch()); });
    return trailer;
}

} // namespace

Generator minmaxGenerator()
{
    using Type = Parameter::Type;
    return {.name = "minmax",
            .help = "Game trees: clusters in the leading modes, runs along the last",
            .parameters =
                {
                    {"sampling",
                     "How many clusters each mode gets, as a share of its length: 0.1 gives 6 in a mode of 64",
                     Type::Real,
                     "0.1",
                     {0, 1},
                     {0, 0.5}},
                    {"points",
                     "How many indices are drawn around each cluster's center: 3 gives up to 3 rows per cluster",
                     Type::Integer,
                     "3",
                     {1, 1e6},
                     {1, 12}},
                    {"spread",
                     "How far the points lie from their center, as a standard deviation: 0 puts them all on it",
                     Type::Real,
                     "2",
                     {0, 1e10},
                     {0, 20}},
                    {"low",
                     "The least value that is drawn: -10 gives signed values",
                     Type::Real,
                     "0",
                     {-1e15, 1e15},
                     {-20, 20}},
                    {"high",
                     "Values stay below this, and are cut to whole numbers: 20 gives at most 19",
                     Type::Real,
                     "20",
                     {-1e15, 1e15},
                     {0, 100}},
                    {"run_fill",
                     "The chance that a cell of a run along the last mode is written: 0.5 leaves gaps in the runs",
                     Type::Real,
                     "1",
                     {0, 1},
                     {0, 1}},
                },
            .expectedEntries = [](const GeneratorRequest& request) { return expectedEntriesOf(MinmaxTree(request)); },
            .run = runMinmax,
            .defaultShape = {64, 64, 64},
            .opensOnSlice = true,
            .presets = {{"signed", {{"points", "4"}, {"low", "-10"}, {"high", "10"}}}},
            .trace = traceMinmax,
            .intents = {
                {"uneven",
                 "Runs between two random ends cover the middle most often, and clusters thin out toward the edges."}}};
}

} // namespace tenscope

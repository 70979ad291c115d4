#include "core/generate/MinmaxTrace.h"

#include "core/generate/MinmaxTree.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace tenscope {
namespace {

using Node = MinmaxTree::Node;
using Point = MinmaxTree::Point;

/// Visits, prefix by prefix, all of the tree that lies within a selection.
struct TreeWalk {
    const MinmaxTree& tree;
    const Selection& selection;
    const Context& context;
    /// The prefix so far tells the mode. Points outside the selection are reported too.
    std::function<void(const Point&)> onPoint;
    std::function<void()> onPrefix;
    /// With the whole coordinate in `prefix`, how often it was written, and the value it ends with.
    std::function<void(std::uint64_t, double)> onCell;
    std::vector<Index> prefix = {};
    bool stopped = false;

    void visit(const std::vector<Node>& nodes)
    {
        context.checkpoint();
        if (prefix.size() == tree.lastMode()) {
            visitFiber(nodes);
            return;
        }
        std::map<Index, std::vector<Node>> children;
        for (const Node node : nodes) {
            tree.forEachPoint(node, prefix.size(), [&](const Point& point) {
                onPoint(point);
                if (selection[prefix.size()].contains(point.index)) {
                    children[point.index].push_back(point.node);
                }
            });
        }
        for (auto child = children.begin(); child != children.end() && !stopped; ++child) {
            prefix.push_back(child->first);
            onPrefix();
            visit(child->second);
            prefix.pop_back();
        }
    }

    void visitFiber(const std::vector<Node>& leaves)
    {
        std::vector<MinmaxTree::Child> cells;
        for (std::size_t i = 0; onCell && i < leaves.size(); ++i) {
            tree.appendRun(leaves[i], cells);
        }
        if (leaves.size() > 1) {
            std::ranges::stable_sort(cells, {}, &MinmaxTree::Child::index);
        }
        prefix.push_back(0);
        for (std::size_t first = 0, i = 0; i < cells.size(); ++i) {
            if (i + 1 == cells.size() || cells[i + 1].index != cells[i].index) {
                prefix.back() = cells[i].index;
                if (selection.back().contains(cells[i].index)) {
                    onCell(i + 1 - first, tree.value(cells[i].node, cells[i].index));
                }
                first = i + 1;
            }
        }
        prefix.pop_back();
    }
};

class MinmaxTrace final : public Trace {
public:
    explicit MinmaxTrace(const GeneratorRequest& request)
        : m_tree(request), m_expected(expectedEntries({"minmax", request.shape, request.seed, request.arguments.all()}))
    {
    }

    std::vector<Tally> tallies(const Context& context) const override
    {
        std::vector<std::uint64_t> prefixes(m_tree.lastMode());
        Tally draws{"points drawn", 0.0};
        Tally clipped{"clipped to an edge", {}};
        Tally written{"cells written", {}};
        Tally overwritten{"overwritten", {}};
        Tally dropped{"dropped as zeros", {}};
        Tally stored{"stored", m_expected};
        const Selection all = selectAll(m_tree.shape());
        TreeWalk walk{m_tree, all, context, {}, {}, {}};
        walk.onPoint = [&](const Point& point) {
            ++draws.achieved;
            clipped.achieved += point.clipped ? 1 : 0;
        };
        walk.onPrefix = [&] { ++prefixes[walk.prefix.size() - 1]; };
        walk.onCell = [&](std::uint64_t times, double value) {
            written.achieved += times;
            overwritten.achieved += times - 1;
            ++(value == 0 ? dropped : stored).achieved;
        };
        walk.visit({MinmaxTree::kRoot});

        std::vector<Tally> result;
        double nodes = 1;
        double points = 0;
        for (std::size_t mode = 0; mode < prefixes.size(); ++mode) {
            nodes *= m_tree.fanOut(mode);
            points += nodes;
            result.push_back({"prefixes to " + modeLabel(mode), nodes, prefixes[mode]});
        }
        draws.requested = points;
        written.requested = nodes * m_tree.runShare() * static_cast<double>(m_tree.shape()[m_tree.lastMode()]);
        result.insert(result.begin(), {draws, clipped});
        result.insert(result.end(), {written, overwritten, dropped, stored});
        return result;
    }

    std::vector<std::string> story(std::span<const Index> cell, const Context& context) const override
    {
        std::vector<std::vector<Point>> paths(1);
        for (std::size_t mode = 0; mode < m_tree.lastMode(); ++mode) {
            std::vector<std::vector<Point>> longer;
            for (const auto& path : paths) {
                context.checkpoint();
                m_tree.forEachPoint(path.empty() ? MinmaxTree::kRoot : path.back().node, mode, [&](const Point& point) {
                    if (point.index == cell[mode]) {
                        longer.emplace_back(path).push_back(point);
                    }
                });
            }
            if (longer.empty()) {
                return withPath(paths.back(), fmt::format("No point of {} fell on index {}, so nothing was written.",
                                                          modeLabel(mode), toUser(cell[mode])));
            }
            paths = std::move(longer);
        }
        return storyOfRuns(paths, cell.back());
    }

    Marks marks(const std::set<Overlay>& overlays, const Selection& selection, std::size_t rowMode,
                std::size_t columnMode, const Context& context) const override
    {
        Marks result{overlays};
        TreeWalk walk{m_tree, selection, context, {}, [] {}, {}};
        // `span` is the mark's extent in the mode that is being drawn; later modes are covered in full.
        const auto add = [&](Overlay overlay, std::array<double, 2> span) {
            const auto extent = [&](std::size_t mode) -> std::array<double, 2> {
                if (mode < walk.prefix.size()) {
                    return {static_cast<double>(walk.prefix[mode]), walk.prefix[mode] + 1.0};
                }
                if (mode >= selection.size()) {
                    return {0, 1};
                }
                return mode == walk.prefix.size() ? span
                                                  : std::array{static_cast<double>(selection[mode].begin),
                                                               static_cast<double>(selection[mode].end)};
            };
            if (overlays.contains(overlay) && !walk.stopped) {
                result.marks.insert({overlay, extent(rowMode), extent(columnMode), walk.prefix.size() == rowMode});
                walk.stopped = result.marks.size() > Marks::kMost;
            }
        };
        walk.onPoint = [&](const Point& point) {
            if (walk.prefix.size() == rowMode || walk.prefix.size() == columnMode) {
                add(Overlay::Centers, {point.center - m_tree.spread(), point.center + m_tree.spread()});
                if (point.clipped) {
                    add(Overlay::Clipped, {static_cast<double>(point.index), point.index + 1.0});
                }
            }
        };
        if (overlays.contains(Overlay::Overwritten) || overlays.contains(Overlay::Dropped)) {
            walk.onCell = [&](std::uint64_t times, double value) {
                if (times > 1) {
                    add(Overlay::Overwritten, {});
                }
                if (value == 0) {
                    add(Overlay::Dropped, {});
                }
            };
        }
        walk.visit({MinmaxTree::kRoot});
        return walk.stopped ? Marks{overlays, {}, true} : result;
    }

private:
    /// Positions are told as the user counts, so that one from 5 up to 6 is cut to index 5.
    static std::vector<std::string> withPath(const std::vector<Point>& path, std::string ending)
    {
        std::vector<std::string> lines;
        lines.reserve(path.size() + 2);
        for (const Point& point : path) {
            lines.push_back(fmt::format("Mode {}: center {:.1f}, offset {:+.1f} → {}{}", toUser(lines.size()),
                                        point.center + static_cast<double>(toUser(0)), point.offset,
                                        point.clipped ? "clipped to " : "", toUser(point.index)));
        }
        lines.push_back(std::move(ending));
        return lines;
    }

    std::vector<std::string> storyOfRuns(const std::vector<std::vector<Point>>& paths, Index cell) const
    {
        const auto leafOf = [](const std::vector<Point>& path) {
            return path.empty() ? MinmaxTree::kRoot : path.back().node;
        };
        const std::vector<Point>* writer = nullptr;
        std::vector<std::string> runs;
        std::uint64_t writes = 0;
        bool thinned = false;
        for (const auto& path : paths) {
            const IndexRange run = m_tree.run(leafOf(path));
            if (runs.size() < 6) {
                runs.push_back(run.size() == 0 ? "an empty one" : formatRange(run));
            }
            std::vector<MinmaxTree::Child> cells;
            if (run.contains(cell)) {
                m_tree.appendRun(leafOf(path), cells);
                thinned = true;
            }
            if (std::ranges::binary_search(cells, cell, {}, &MinmaxTree::Child::index)) {
                writer = &path;
                ++writes;
            }
        }
        if (writer == nullptr) {
            return withPath(paths.back(),
                            fmt::format("This fiber has {} ({}{}), but {}.", counted(paths.size(), "run", "runs"),
                                        fmt::join(runs, ", "), paths.size() > runs.size() ? ", ..." : "",
                                        thinned ? "run_fill left this cell out" : "the cell lies outside"));
        }
        const double value = m_tree.value(leafOf(*writer), cell);
        auto lines = withPath(*writer, fmt::format("Mode {}: the run {} wrote {}{}.", toUser(m_tree.lastMode()),
                                                   formatRange(m_tree.run(leafOf(*writer))), formatExact(value),
                                                   value == 0 ? ", which is not stored" : ""));
        if (writes > 1) {
            lines.push_back(fmt::format("It replaced {}.", counted(writes - 1, "earlier write", "earlier writes")));
        }
        return lines;
    }

    MinmaxTree m_tree;
    double m_expected;
};

} // namespace

std::shared_ptr<const Trace> traceMinmax(const GeneratorRequest& request)
{
    return std::make_shared<MinmaxTrace>(request);
}

} // namespace tenscope

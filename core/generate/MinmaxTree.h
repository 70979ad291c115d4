#pragma once

#include "core/generate/Generators.h"
#include "core/generate/RandomStream.h"

#include <algorithm>

namespace tenscope {

/// The draws of one minmax tensor. Each prefix is a node with a random name, from which its own draws and its
/// children's names are looked up. A draw therefore depends only on the seed and its place in the tree: moving
/// `spread` widens the same clusters, and more `points` or `sampling` add to those that were there.
class MinmaxTree {
public:
    using Node = std::uint64_t;
    static constexpr Node kRoot = 0;

    struct Child {
        Index index;
        Node node;
    };

    struct Point {
        double center;
        double offset;
        bool clipped;
        Index index;
        Node node;
    };

    explicit MinmaxTree(const GeneratorRequest& request);

    const Shape& shape() const { return m_shape; }
    std::size_t lastMode() const { return m_shape.order() - 1; }

    /// How many children each node has in a mode.
    double fanOut(std::size_t mode) const { return static_cast<double>(centers(mode)) * m_points; }

    /// The share of the last mode that a run writes, on average.
    double runShare() const;

    double runFill() const { return m_runFill; }
    std::uint32_t points() const { return m_points; }

    /// The chance that a written cell is not 0.
    double nonZeroShare() const;

    double spread() const { return m_spread; }

    /// Visits a node's children in a mode, in depth-first order.
    template <class Visit>
    void forEachPoint(Node parent, std::size_t mode, const Visit& visit) const
    {
        const auto length = static_cast<double>(m_shape[mode]);
        for (std::uint64_t number = 0, count = centers(mode); number < count; ++number) {
            const Draw cluster = m_random.at(parent, Center, static_cast<std::uint32_t>(number));
            const double center = Draw::unit(cluster.first) * length;
            for (std::uint32_t point = 0; point < m_points; ++point) {
                const double offset = m_spread * m_random.at(cluster.second, Offset, point).normal();
                const double position = center + offset;
                visit(Point{center, offset, position <= -1 || position >= length,
                            static_cast<Index>(std::clamp(position, 0.0, length - 1)),
                            m_random.at(cluster.second, Name, point).first});
            }
        }
    }

    /// A full prefix's run, before `run_fill` thins it.
    IndexRange run(Node leaf) const;

    /// Appends, in order, the cells that a full prefix writes.
    void appendRun(Node leaf, std::vector<Child>& cells) const;

    double value(Node leaf, Index cell) const;

private:
    enum Purpose : std::uint8_t { Center, Offset, Name, Run, Value, Threshold };

    std::uint64_t centers(std::size_t mode) const;
    void appendThinned(Node part, IndexRange range, double floor, Node leaf, std::vector<Child>& cells) const;

    Shape m_shape;
    RandomStream m_random;
    double m_sampling;
    std::uint32_t m_points;
    double m_spread;
    double m_low;
    double m_high;
    double m_runFill;
};

/// The mean over all seeds, to within a few percent.
double expectedEntriesOf(const MinmaxTree& tree);

} // namespace tenscope

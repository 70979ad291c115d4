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

    explicit MinmaxTree(const GeneratorRequest& request);

    const Shape& shape() const { return m_shape; }
    std::size_t lastMode() const { return m_shape.order() - 1; }

    /// How many children each node has in a mode.
    double fanOut(std::size_t mode) const { return static_cast<double>(centers(mode)) * m_points; }

    /// The share of the last mode that a run writes, on average.
    double runShare() const;

    /// The chance that a written cell is not 0.
    double nonZeroShare() const;

    void appendChildren(Node parent, std::size_t mode, std::vector<Child>& children) const;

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

} // namespace tenscope

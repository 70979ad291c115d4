#include "core/generate/MinmaxTree.h"

#include <fmt/format.h>

namespace tenscope {

MinmaxTree::MinmaxTree(const GeneratorRequest& request)
    : m_shape(request.shape), m_random(request.seed), m_sampling(request.arguments.number("sampling")),
      m_points(static_cast<std::uint32_t>(request.arguments.number("points"))),
      m_spread(request.arguments.number("spread")), m_low(request.arguments.number("low")),
      m_high(request.arguments.number("high")), m_runFill(request.arguments.number("run_fill"))
{
    if (m_low > m_high) {
        throw UsageError(fmt::format("low ({}) must not be above high ({})", formatExact(m_low), formatExact(m_high)));
    }
}

std::uint64_t MinmaxTree::centers(std::size_t mode) const
{
    // In binary, 0.29 x 100 falls just short of 29; the floor is meant of the number that was typed.
    return static_cast<std::uint64_t>(m_sampling * static_cast<double>(m_shape[mode]) * (1 + 0x1p-50));
}

double MinmaxTree::runShare() const
{
    const auto length = static_cast<double>(m_shape[lastMode()]);
    return m_runFill * (1 - (1 / (length * length))) / 3;
}

double MinmaxTree::nonZeroShare() const
{
    if (m_low == m_high) {
        return std::abs(m_low) < 1 ? 0 : 1;
    }
    return 1 - (std::max(0.0, std::min(m_high, 1.0) - std::max(m_low, -1.0)) / (m_high - m_low));
}

IndexRange MinmaxTree::run(Node leaf) const
{
    const Draw ends = m_random.at(leaf, Run, 0);
    const std::uint64_t one = Draw::below(ends.first, m_shape[lastMode()]);
    const std::uint64_t other = Draw::below(ends.second, m_shape[lastMode()]);
    return {std::min(one, other), std::max(one, other)};
}

void MinmaxTree::appendRun(Node leaf, std::vector<Child>& cells) const
{
    const IndexRange whole = run(leaf);
    if (m_runFill < 1) {
        appendThinned(leaf, whole, 0, leaf, cells);
        return;
    }
    for (std::uint64_t cell = whole.begin; cell < whole.end; ++cell) {
        cells.push_back({static_cast<Index>(cell), leaf});
    }
}

/// Each cell has a uniform threshold, and is written if that is below `run_fill`; so raising it only adds cells.
/// Drawing the least threshold of a range and its place, and then the two sides given that, makes the time follow the
/// cells written and not the length of the run.
void MinmaxTree::appendThinned(Node part, IndexRange range, double floor, Node leaf, std::vector<Child>& cells) const
{
    if (range.size() == 0) {
        return;
    }
    const Draw draw = m_random.at(part, Threshold, 0);
    const double least =
        floor - ((1 - floor) * std::expm1(std::log1p(-Draw::unit(draw.first)) / static_cast<double>(range.size())));
    if (least >= m_runFill) {
        return;
    }
    const std::uint64_t cell = range.begin + Draw::below(draw.second, range.size());
    const Draw sides = m_random.at(part, Threshold, 1);
    appendThinned(sides.first, {range.begin, cell}, least, leaf, cells);
    cells.push_back({static_cast<Index>(cell), leaf});
    appendThinned(sides.second, {cell + 1, range.end}, least, leaf, cells);
}

double MinmaxTree::value(Node leaf, Index cell) const
{
    const Draw pair = m_random.at(leaf, Value, cell / 2);
    const double drawn = m_low + ((m_high - m_low) * Draw::unit(cell % 2 == 0 ? pair.first : pair.second));
    return static_cast<double>(static_cast<std::int64_t>(drawn));
}

} // namespace tenscope

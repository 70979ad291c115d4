#include "core/analysis/Storage.h"

#include "core/analysis/Tally.h"
#include "core/base/Text.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace tenscope {
namespace {

using ModeOrder = std::vector<std::size_t>;

std::string tacoFormat(const std::vector<std::string_view>& levels, const ModeOrder& order = {})
{
    return fmt::format("Format({{{}}}{})", fmt::join(levels, ", "),
                       std::ranges::is_sorted(order) ? "" : fmt::format(", {{{}}}", fmt::join(order, ", ")));
}

int valueBytesOf(const SparseTensor& tensor)
{
    return tensor.info().kind == ValueKind::Complex ? 16 : 8;
}

int pointerBytesOf(const SparseTensor& tensor)
{
    return tensor.nnz() > INT32_MAX ? 8 : 4;
}

class StorageSurvey {
public:
    StorageSurvey(const SparseTensor& tensor, const Statistics& statistics, const Context& context)
        : m_tensor(tensor), m_context(context), m_order(tensor.order()), m_nnz(tensor.nnz()),
          m_value(valueBytesOf(tensor)), m_pointer(pointerBytesOf(tensor))
    {
        m_nodes[modesBut(tensor)] = tensor.nnz();
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            m_nodes[{mode}] = statistics.modes[mode].slices.groups;
            m_nodes[modesBut(tensor, {&mode, 1})] = statistics.modes[mode].fibers.groups;
        }
    }

    std::vector<StorageCost> all()
    {
        const Shape& shape = m_tensor.shape();
        std::vector<StorageCost> costs{
            {"dense", shape.cells() * m_value, paddingOf(shape.cells()),
             tacoFormat(std::vector<std::string_view>(m_order, "Dense"))},
            {"COO", m_nnz * ((m_order * kIndex) + m_value), 0, fmt::format("COO({})", m_order)}};
        for (std::size_t mode = 0; m_order == 2 && mode < 2; ++mode) {
            costs.push_back({mode == 0 ? "CSR" : "CSC", ((shape[mode] + 1) * m_pointer) + (m_nnz * (kIndex + m_value)),
                             0, tacoFormat({"Dense", "Sparse"}, {mode, 1 - mode})});
        }
        std::ranges::transform(modeOrders(), std::back_inserter(costs),
                               [&](const ModeOrder& order) { return tree(order); });
        for (int shift = 1; const std::uint64_t blocks : countBlocks(m_tensor, 4, m_context)) {
            costs.push_back(blocked(shift++, blocks));
        }
        return costs;
    }

private:
    static constexpr long double kIndex = 4;

    double paddingOf(long double values) const { return values > 0 ? static_cast<double>(1 - (m_nnz / values)) : 0; }

    /// All of them up to four modes. Beyond that: as they are, reversed, and by rising and by falling size.
    std::vector<ModeOrder> modeOrders() const
    {
        std::vector<ModeOrder> orders{modesBut(m_tensor)};
        ModeOrder order = orders[0];
        while (m_order <= 4 && std::ranges::next_permutation(order).found) {
            orders.push_back(order);
        }
        if (m_order > 4) {
            std::ranges::stable_sort(order, {}, [&](std::size_t mode) { return m_tensor.shape()[mode]; });
            orders = {orders[0], ModeOrder(orders[0].rbegin(), orders[0].rend()), order,
                      ModeOrder(order.rbegin(), order.rend())};
            std::ranges::sort(orders);
            orders.erase(std::ranges::unique(orders).begin(), orders.end());
        }
        return orders;
    }

    /// How many nodes a level has depends on the modes down to it, and not on their order.
    std::uint64_t nodesOf(ModeOrder modes)
    {
        std::ranges::sort(modes);
        const auto [known, isNew] = m_nodes.try_emplace(modes);
        if (isNew) {
            known->second = tallyByIndices(m_tensor, modes, 0, m_context).groups();
        }
        return known->second;
    }

    StorageCost tree(const ModeOrder& order)
    {
        long double bytes = m_nnz * m_value;
        std::uint64_t parents = 1;
        std::vector<std::uint64_t> numbers;
        for (auto level = order.begin(); level != order.end(); ++level) {
            // Below a level that has a node for each entry, all have.
            const std::uint64_t nodes = parents == m_tensor.nnz() ? parents : nodesOf({order.begin(), level + 1});
            bytes += ((std::exchange(parents, nodes) + 1) * m_pointer) + (nodes * kIndex);
            numbers.push_back(toUser(*level));
        }
        return {fmt::format("CSF {}", fmt::join(numbers, ",")), bytes, 0,
                tacoFormat(std::vector<std::string_view>(m_order, "Sparse"), order)};
    }

    /// A matrix's blocks are in CSR, and any other tensor's in COO.
    StorageCost blocked(int shift, long double blocks) const
    {
        const Shape block(std::vector(m_order, std::uint64_t{1} << shift));
        const std::uint64_t blockRows = ((m_tensor.shape()[0] - 1) >> shift) + 1;
        const long double places =
            m_order == 2 ? ((blockRows + 1) * m_pointer) + (blocks * kIndex) : blocks * m_order * kIndex;
        std::vector<std::string_view> levels(2 * m_order, "Dense");
        if (m_order == 2) {
            levels[1] = "Sparse";
        } else {
            std::fill_n(levels.begin(), m_order, "Singleton(ModeFormat::NOT_UNIQUE)");
            levels[0] = "Sparse(ModeFormat::NOT_UNIQUE)";
            levels[m_order - 1] = m_order == 1 ? "Sparse" : "Singleton";
        }
        return {m_order > 3 ? fmt::format("blocks {}^{}", block[0], m_order) : "blocks " + block.toString(),
                places + (blocks * block.cells() * m_value), paddingOf(blocks * block.cells()), tacoFormat(levels),
                block[0]};
    }

    const SparseTensor& m_tensor;
    const Context& m_context;
    std::size_t m_order;
    long double m_nnz;
    long double m_value;
    long double m_pointer;
    std::map<ModeOrder, std::uint64_t> m_nodes;
};

} // namespace

std::vector<StorageCost> storageCosts(const SparseTensor& tensor, const Statistics& statistics, const Context& context)
{
    std::vector<StorageCost> costs = StorageSurvey(tensor, statistics, context).all();
    std::ranges::stable_sort(costs, {}, &StorageCost::bytes);
    return costs;
}

std::string describeWidths(const SparseTensor& tensor)
{
    return fmt::format("In bytes, an index takes 4, a pointer {}, and a value {}.", pointerBytesOf(tensor),
                       valueBytesOf(tensor));
}

std::string describeBytes(const StorageCost& cost)
{
    return cost.bytes < 1e15L ? formatCount(static_cast<std::uint64_t>(cost.bytes)) : fmt::format("{:.3g}", cost.bytes);
}

} // namespace tenscope

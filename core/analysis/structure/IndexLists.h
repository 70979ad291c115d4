#pragma once

#include "core/base/Context.h"
#include "core/platform/Column.h"
#include "core/tensor/Shape.h"

namespace tenscope {

/// Stands for no index, vertex or rank.
inline constexpr Index kNoIndex = UINT32_MAX;

/// A list of indices for each key, as the rows of a matrix in CSR are.
class IndexLists {
public:
    /// Lists each item under the key at the same place, and keeps their order. Where the keys are sorted already, the
    /// items are borrowed and not copied.
    IndexLists(std::span<const Index> keys, std::span<const Index> items, std::size_t keyCount, const Context& context);

    std::size_t size() const { return m_starts.size() - 1; }
    /// The place of a key's first item among all the items.
    std::size_t startOf(std::size_t key) const { return m_starts[key]; }
    std::span<const Index> items() const { return m_items; }
    std::span<const Index> operator[](std::size_t key) const { return partOf(m_items, key); }

    /// A key's part of another array that runs parallel to the items.
    template <class T>
    std::span<T> partOf(std::span<T> parallel, std::size_t key) const
    {
        return parallel.subspan(m_starts[key], m_starts[key + 1] - m_starts[key]);
    }

private:
    void findRuns(std::span<const Index> keys, const Context& context);
    void distribute(std::span<const Index> keys, const Context& context);

    std::vector<std::size_t> m_starts;
    std::span<const Index> m_items;
    Column<Index> m_storage;
};

/// 0, 1, and so on.
std::vector<Index> numbersBelow(std::size_t count);

/// For each number, its place in an order of all of them.
std::vector<Index> placesIn(std::span<const Index> order);

/// These sort on all threads, and can be stopped. `isBefore` must tell any two numbers apart.
void sortWords(std::span<std::uint64_t> words, const Context& context);
void sortNumbers(std::span<Index> numbers, const std::function<bool(Index, Index)>& isBefore, const Context& context);

/// The places of the amounts, from the greatest to the least. Ties keep their order.
std::vector<Index> byFallingAmount(std::span<const double> amounts, const Context& context);

} // namespace tenscope

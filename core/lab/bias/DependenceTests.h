#pragma once

#include "core/lab/bias/Contrast.h"
#include "core/lab/bias/Lens.h"
#include "core/lab/bias/SeedRun.h"

namespace tenscope {

/// Looks for modes whose indices depend on each other, and for values that depend on the indices or on each other.
class DependenceTests {
public:
    /// Later modes are left out of the pairs, and of the triples.
    static constexpr std::size_t kMostPaired = 12;
    static constexpr std::size_t kMostTripled = 6;

    explicit DependenceTests(const Shape& shape);

    void add(const SeedRun& run);
    /// Returns whether it found a dependence with a pattern that can be seen: not only between random groups of
    /// indices.
    bool judge(const Judging& judging) const;

private:
    /// A column is a mode. After them come the rank of an entry's value, that of the next entry's, and the entry's side
    /// of the diagonal.
    using Columns = std::vector<std::size_t>;

    struct Table {
        Columns columns;
        /// One for each column. Without any, the table counts the entries on and beside the diagonal.
        std::vector<Lens> lenses;
        Contrast contrast;
    };

    void addTable(const Columns& columns, std::vector<Lens> lenses);
    bool isAboutValues(const Columns& columns) const { return columns.back() >= m_order; }
    bool isSide(std::size_t column) const { return column == m_order + 2; }
    bool isExplainedBy(const Columns& columns, const Columns& known) const;
    std::string nameOf(std::size_t column, const TensorInfo& info) const;
    std::string describeCell(const Table& table, std::size_t place, const TensorInfo& info) const;
    BiasFinding findingOf(const Table& table, const Contrast::Cell& cell, const TensorInfo& info) const;
    BiasPlot plotOf(const Table& table, std::size_t place, const TensorInfo& info) const;

    std::size_t m_order;
    /// Of each column.
    std::vector<std::uint64_t> m_sizes;
    /// Those of the same columns stand together, and pairs before triples.
    std::vector<Table> m_tables;
};

} // namespace tenscope

#include "core/lab/bias/DependenceTests.h"

#include "core/base/Parallel.h"
#include "core/base/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

constexpr std::uint32_t kValueRanks = 64;
/// The diagonals this near the main one are counted one by one, from the lowest on. These follow.
constexpr std::int64_t kNearDiagonals = 8;
constexpr std::size_t kNearPlaces = (2 * kNearDiagonals) + 1;
constexpr std::array kFarPlaces{"on the antidiagonal", "far above the diagonal", "far below the diagonal"};

constexpr std::array kSides{"below", "on", "above"};

std::size_t diagonalPlaceOf(std::int64_t row, std::int64_t column, std::uint64_t size)
{
    if (std::abs(column - row) <= kNearDiagonals) {
        return column - row + kNearDiagonals;
    }
    return kNearPlaces + (std::cmp_equal(row + column + 1, size) ? 0 : 1 + std::size_t{row > column});
}

std::string describeDiagonalPlace(std::size_t place)
{
    const std::int64_t offset = static_cast<std::int64_t>(place) - kNearDiagonals;
    if (place >= kNearPlaces) {
        return kFarPlaces.at(place - kNearPlaces);
    }
    return offset == 0 ? "on the diagonal"
                       : fmt::format("{} {} the diagonal", std::abs(offset), offset > 0 ? "above" : "below");
}

BiasPlot plotOfDiagonals(const Contrast& contrast, std::size_t marked)
{
    BiasPlot plot{.title = "Entries over those that chance gives, by distance from the diagonal",
                  .curves = {{}},
                  .marks = {IndexRange::only(marked)}};
    for (std::size_t place = 0; place < kNearPlaces; ++place) {
        plot.curves[0].mean.push_back(contrast.ratioAt(place));
        plot.labels.push_back(std::to_string(static_cast<std::int64_t>(place) - kNearDiagonals));
    }
    return plot;
}

/// The ranks of the sampled entries' values, and of those of the entries after them. Equal values have equal ranks.
std::array<std::vector<Index>, 2> valueRanksOf(const SeedRun& run)
{
    const std::span<const double> values = run.tensor->values();
    const auto valueAt = [&](std::size_t entry) { return std::isnan(values[entry]) ? INFINITY : values[entry]; };
    std::vector<double> some(std::min<std::size_t>(run.sample.size(), 2048));
    std::transform(run.sample.begin(), run.sample.begin() + std::ssize(some), some.begin(), valueAt);
    std::ranges::sort(some);
    std::array<double, kValueRanks> bounds{};
    for (std::size_t rank = 0; rank < kValueRanks; ++rank) {
        bounds[rank] = some[rank * some.size() / kValueRanks];
    }
    const auto rankOf = [&](std::size_t entry) {
        Index rank = 0;
        for (Index step = kValueRanks / 2; step > 0; step /= 2) {
            rank += bounds[rank + step] < valueAt(entry) ? step : 0;
        }
        return rank;
    };
    std::array<std::vector<Index>, 2> ranks;
    for (const std::size_t entry : run.sample) {
        ranks[0].push_back(rankOf(entry));
        ranks[1].push_back(rankOf(entry + 1 < values.size() ? entry + 1 : 0));
    }
    return ranks;
}

/// 0 below the diagonal, 1 on it, and 2 above it.
std::vector<Index> sidesOfDiagonal(const std::vector<Index>& rows, const std::vector<Index>& columns)
{
    std::vector<Index> sides(rows.size());
    std::ranges::transform(rows, columns, sides.begin(), [](Index row, Index column) {
        return (row <= column ? 1U : 0U) + (row < column ? 1U : 0U);
    });
    return sides;
}

} // namespace

DependenceTests::DependenceTests(const Shape& shape) : m_order(shape.order()), m_sizes(shape.sizes())
{
    using enum Lens::Kind;
    m_sizes.insert(m_sizes.end(), {kValueRanks, kValueRanks, kSides.size()});
    const auto addAlike = [this](const Columns& columns, std::initializer_list<Lens> lenses) {
        std::ranges::for_each(lenses, [&](Lens lens) { addTable(columns, std::vector(columns.size(), lens)); });
    };
    for (std::size_t second = 1; second < std::min(m_order, kMostPaired); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            addAlike({first, second}, {{Stretch, 32},
                                       {Stretch, 2},
                                       {Stretch, 8},
                                       {Remainder, 2},
                                       {Remainder, 12},
                                       {Remainder, 16},
                                       {Remainder, 35},
                                       {Hash, 64}});
            addTable({first, second}, {{Stretch, 8}, {Remainder, 16}});
            addTable({first, second}, {{Remainder, 16}, {Stretch, 8}});
            addTable({first, second}, {});
        }
    }
    for (std::size_t third = 2; third < std::min(m_order, kMostTripled); ++third) {
        for (std::size_t second = 1; second < third; ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                addAlike({first, second, third}, {{Stretch, 4},
                                                  {Stretch, 16},
                                                  {Remainder, 2},
                                                  {Remainder, 3},
                                                  {Remainder, 5},
                                                  {Remainder, 8},
                                                  {Hash, 16}});
            }
        }
    }
    if (m_order > 3 && m_order <= kMostPaired) {
        Columns all(m_order);
        std::iota(all.begin(), all.end(), 0);
        addAlike(all, {{Remainder, 2}});
    }
    for (std::size_t mode = 0; mode < m_order; ++mode) {
        for (const Lens lens : {Lens{Stretch, 8}, Lens{Stretch, 32}, Lens{Remainder, 12}, Lens{Hash, 64}}) {
            addTable({mode, m_order}, {lens, {Stretch, lens.classes == 8 ? 2U : 8U}});
        }
    }
    if (m_order > 1) {
        addAlike({m_order, m_order + 2}, {{Stretch, 4}});
    }
    for (const Lens lens : m_order > 1 ? std::vector<Lens>{{Stretch, 8}, {Remainder, 2}} : std::vector<Lens>()) {
        addTable({0, 1, m_order}, {lens, lens, {Stretch, 4}});
    }
    addAlike({m_order, m_order + 1}, {{Stretch, 8}});
}

void DependenceTests::addTable(const Columns& columns, std::vector<Lens> lenses)
{
    std::size_t cells = lenses.empty() ? kNearPlaces + kFarPlaces.size() : 1;
    for (std::size_t slot = 0; slot < lenses.size(); ++slot) {
        lenses[slot] = lenses[slot].fittedTo(m_sizes[columns[slot]]);
        cells *= lenses[slot].classes;
    }
    if (std::ranges::none_of(m_tables,
                             [&](const Table& table) { return table.columns == columns && table.lenses == lenses; })) {
        m_tables.push_back({columns, lenses, Contrast(cells)});
    }
}

void DependenceTests::add(const SeedRun& run)
{
    // The sample is in random order, so turning each column by another number of places deals its indices anew.
    const std::size_t count = run.sample.size();
    const std::size_t longestTurn = std::max<std::size_t>(m_order, 3) * Contrast::kDeals;
    if (count <= longestTurn) {
        return;
    }
    std::vector<std::vector<Index>> columns(m_order);
    for (std::size_t mode = 0; mode < m_order; ++mode) {
        columns[mode] = run.sampledIndices(mode);
    }
    std::ranges::move(valueRanksOf(run), std::back_inserter(columns));
    columns.push_back(sidesOfDiagonal(columns[0], columns[std::min<std::size_t>(m_order - 1, 1)]));
    std::map<std::pair<std::size_t, Lens>, std::vector<std::uint16_t>> classes;
    for (const Table& table : m_tables) {
        for (std::size_t slot = 0; slot < table.lenses.size(); ++slot) {
            classes.try_emplace({table.columns[slot], table.lenses[slot]});
        }
    }
    for (std::vector<Index>& column : columns) {
        column.resize(count + longestTurn);
        std::copy_n(column.begin(), longestTurn, column.end() - static_cast<std::ptrdiff_t>(longestTurn));
    }
    parallelForEach(classes, [&](auto& entry) {
        entry.second = entry.first.second.classesOf(columns[entry.first.first], m_sizes[entry.first.first]);
    });
    parallelForEach(m_tables, [&](Table& table) {
        std::array counts{std::vector<std::uint32_t>(table.contrast.size()),
                          std::vector<std::uint32_t>(table.contrast.size())};
        std::vector<std::uint16_t> cells(count);
        for (std::size_t deal = 0; deal <= Contrast::kDeals; ++deal) {
            std::ranges::fill(cells, 0);
            for (std::size_t slot = 0; slot < table.lenses.size(); ++slot) {
                const std::uint16_t* own = classes.at({table.columns[slot], table.lenses[slot]}).data() + (slot * deal);
                std::ranges::transform(cells, std::span(own, count), cells.begin(),
                                       [radix = table.lenses[slot].classes](std::uint16_t cell, std::uint16_t next) {
                                           return static_cast<std::uint16_t>((cell * radix) + next);
                                       });
            }
            for (std::size_t k = 0; table.lenses.empty() && k < count; ++k) {
                cells[k] = static_cast<std::uint16_t>(diagonalPlaceOf(
                    columns[table.columns[0]][k], columns[table.columns[1]][k + deal], m_sizes[table.columns[1]]));
            }
            std::ranges::for_each(cells,
                                  [tally = counts[deal == 0 ? 0 : 1].data()](std::uint16_t cell) { ++tally[cell]; });
        }
        table.contrast.add(counts[0], counts[1]);
    });
}

std::string DependenceTests::nameOf(std::size_t column, const TensorInfo& info) const
{
    return column < m_order ? info.modeName(column)
                            : std::array{"value's rank", "next value's rank", "below, on and above the diagonal"}.at(
                                  column - m_order);
}

std::string DependenceTests::describeCell(const Table& table, std::size_t place, const TensorInfo& info) const
{
    if (table.lenses.empty()) {
        return describeDiagonalPlace(place);
    }
    std::vector<std::string> parts(table.lenses.size());
    for (std::size_t slot = parts.size(); slot-- > 0; place /= table.lenses[slot].classes) {
        const std::size_t column = table.columns[slot];
        const Lens lens = table.lenses[slot];
        const auto number = static_cast<std::uint32_t>(place % lens.classes);
        const char* height = std::array{"low", "middling", "high"}.at(((6 * number) + 3) / (2 * lens.classes));
        if (column < m_order) {
            parts[slot] = lens.describe(number, info.modeName(column), m_sizes[column]);
        } else if (isSide(column)) {
            parts[slot] = fmt::format("the entry lies {} the diagonal", kSides.at(number));
        } else {
            parts[slot] = fmt::format("the {}value is {}", column > m_order ? "next " : "", height);
        }
    }
    return fmt::format("where {}", fmt::join(parts, " and "));
}

BiasFinding DependenceTests::findingOf(const Table& table, const Contrast::Cell& cell, const TensorInfo& info) const
{
    BiasFinding finding{
        isAboutValues(table.columns) ? "value-position" : "dependent-modes", {}, {}, {}, cell.p, cell.ratio};
    std::vector<std::string> names;
    for (const std::size_t column : table.columns) {
        if (column < m_order) {
            finding.modes.push_back(column);
            names.push_back(info.modeName(column));
        }
    }
    const auto uses = [&](Lens::Kind kind) { return std::ranges::count(table.lenses, kind, &Lens::kind) > 0; };
    const std::string place = describeCell(table, cell.place, info);
    std::string evidence =
        cell.ratio == 0 ? fmt::format("there is never an entry {}", place)
                        : fmt::format("{}, there are {} the entries that chance gives", place, formatRatio(cell.ratio));
    if (uses(Lens::Kind::Hash) || cell.strength == 0) {
        evidence = "all seeds favor the same combinations, in a fine pattern";
    }
    if (isSide(table.columns.back())) {
        finding.modes = {0, 1};
        finding.message = fmt::format("The values depend on the side of the diagonal: {}.", evidence);
        finding.cause = "a shift that makes the diagonal dominant, or a mirror image that gets no value of its own.";
        return finding;
    }
    if (isAboutValues(table.columns)) {
        finding.message = fmt::format("The values depend on {}: {}.",
                                      names.empty() ? "the value of the entry before"
                                                    : fmt::format("the index in {}", fmt::join(names, " and ")),
                                      evidence);
        finding.cause =
            "one draw that gives both an index and the value, or values that are sorted or made from a counter.";
        return finding;
    }
    finding.message = fmt::format("The indices in {} depend on each other: {}.", fmt::join(names, " and "), evidence);
    finding.cause =
        uses(Lens::Kind::Remainder)
            ? "the low bits of a weak random source, or indices that are made of one draw with %."
            : "a draw that is used for two indices, a bound that depends on another index, or a weak random source.";
    if (table.lenses.empty()) {
        finding.cause = "a draw that is used twice, a test such as i != j or i < j, or a shuffle that never leaves an "
                        "index in place.";
    }
    return finding;
}

BiasPlot DependenceTests::plotOf(const Table& table, std::size_t place, const TensorInfo& info) const
{
    if (table.lenses.empty()) {
        return place < kNearPlaces ? plotOfDiagonals(table.contrast, place)
                                   : plotOf(*std::ranges::find(m_tables, table.columns, &Table::columns), 0, info);
    }
    const std::size_t rows = table.lenses[0].classes;
    const std::size_t columns = table.lenses[1].classes;
    const std::size_t layers = table.contrast.size() / (rows * columns);
    BiasGrid grid{rows, columns, {}};
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        grid.ratios.push_back(table.contrast.ratioAt((cell * layers) + (place % layers)));
    }
    const auto axisOf = [&](std::size_t slot) {
        return table.lenses[slot].axisName(nameOf(table.columns[slot], info), m_sizes[table.columns[slot]]);
    };
    const Table rest{
        {table.columns.begin() + 2, table.columns.end()}, {table.lenses.begin() + 2, table.lenses.end()}, Contrast(0)};
    return {.title = "Entries over those that chance gives" +
                     (rest.lenses.empty() ? "" : ", " + describeCell(rest, place % layers, info)),
            .grids = {grid},
            .rowLabel = axisOf(0),
            .columnLabel = axisOf(1)};
}

/// What holds for a pair also shows in the triples with that pair, and values that follow their places follow each
/// other.
bool DependenceTests::isExplainedBy(const Columns& columns, const Columns& known) const
{
    return std::ranges::includes(columns, known) ||
           (isAboutValues(known) && (columns[0] == m_order || (isAboutValues(columns) && columns.size() > 2)));
}

bool DependenceTests::judge(const Judging& judging) const
{
    std::vector<Columns> found;
    bool hasPattern = false;
    for (auto first = m_tables.begin(), last = first; first != m_tables.end(); first = last) {
        const Columns& columns = first->columns;
        last = std::find_if(first, m_tables.end(), [&](const Table& table) { return table.columns != columns; });
        if (std::ranges::any_of(found, [&](const Columns& known) { return isExplainedBy(columns, known); })) {
            continue;
        }
        const auto tests =
            2 * static_cast<double>(std::ranges::count(m_tables, isAboutValues(columns), [this](const Table& table) {
                return isAboutValues(table.columns);
            }));
        // A cell that stands out tells more than a faint pattern, and either tells more than random groups.
        std::optional<std::tuple<bool, double, const Table*, Contrast::Cell>> best;
        for (const Table& table : std::span(first, last)) {
            Contrast::Cell cell = table.contrast.oddestCell(judging.redundancy);
            cell.p = Judging::adjusted(cell.p, tests);
            if (cell.p > kFalseAlarms && judging.redundancy == 1) {
                cell = {cell.place, cell.ratio, 0, Judging::adjusted(table.contrast.chanceOfAgreement(), tests)};
            }
            const std::pair rank{std::ranges::count(table.lenses, Lens::Kind::Hash, &Lens::kind) == 0,
                                 cell.strength - cell.p};
            if (cell.p <= kFalseAlarms && (!best || rank > std::pair(std::get<0>(*best), std::get<1>(*best)))) {
                best = {rank.first, rank.second, &table, cell};
            }
        }
        if (best) {
            const auto& [isPattern, strength, table, cell] = *best;
            judging.offer(findingOf(*table, cell, judging.info), plotOf(*table, cell.place, judging.info));
            found.push_back(columns);
            hasPattern = hasPattern || (isPattern && !isAboutValues(columns));
        }
    }
    return hasPattern;
}

} // namespace tenscope

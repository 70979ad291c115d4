#include "core/io/tables/TablePlan.h"

#include "core/io/tables/DateColumns.h"
#include "core/io/tables/TableSample.h"
#include "core/io/text/Columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace tenscope {
namespace {

using ColumnRole = TableColumn::Role;

constexpr std::size_t kMostTitles = 10;

/// The width of most rows; of two that are equally common, the greater.
std::size_t usualWidthOf(const std::vector<SampleRow>& rows)
{
    std::map<std::size_t, std::size_t, std::greater<>> counts{{0, 0}};
    for (const SampleRow& row : rows) {
        ++counts[row.fields.size()];
    }
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

/// Units are short words, some of them in brackets or missing, below the names of the columns.
bool looksLikeUnits(const RowFields& fields)
{
    const auto isMark = [](std::string_view field) {
        return field.empty() || field == "-" || field.starts_with('(') || field.starts_with('[');
    };
    return std::ranges::none_of(fields, [](std::string_view field) { return isFigure(field) || isDate(field); }) &&
           std::ranges::any_of(fields, isMark);
}

/// pandas heads the sizes of groups with 0, as in store,product,0. The groups are sorted, and the header is out of
/// line.
bool headsGroupSizes(std::span<const SampleRow> rows)
{
    const RowFields& names = rows[0].fields;
    const auto isName = [](std::string_view field) { return !isFigure(field) && !isDate(field); };
    const auto isGroup = [&](const SampleRow& row) {
        return row.fields[0] != names[0] && parseWhole(row.fields.back()) > 0U;
    };
    const auto keyOf = [](const SampleRow& row) { return row.fields[0]; };
    const std::span groups = rows.subspan(1);
    return groups.size() > 2 && names.back() == "0" && std::all_of(names.begin(), names.end() - 1, isName) &&
           std::ranges::all_of(groups, isGroup) && std::ranges::is_sorted(groups, {}, keyOf) &&
           names[0] > keyOf(groups[0]);
}

bool isOneOf(std::string_view name, std::string_view names)
{
    return std::ranges::count(words(names), lowercased(name)) > 0;
}

bool namesEndsOfEdges(std::string_view first, std::string_view second)
{
    return isOneOf(second, "target dst to node2 node_2") || (isOneOf(first, "u") && isOneOf(second, "v"));
}

class TablePlanner {
public:
    TablePlanner(const TextSample& sample, char separator)
        : m_options(sample.options), m_all(rowsOf(sample, separator)), m_rows(m_all), m_width(usualWidthOf(m_all)),
          m_plan{{separator}}
    {
    }

    std::optional<TablePlan> run()
    {
        if (m_width < 2) {
            return std::nullopt;
        }
        takeHeader();
        if (m_rows.empty()) {
            return std::nullopt;
        }
        m_plan.firstLine = m_rows.front().number;
        // Empty fields at the end of a row are dropped, and leave only their separators.
        const auto regular = std::ranges::count_if(m_rows, [this](const SampleRow& row) {
            const char separator = m_plan.dialect.separator;
            return isFull(row) || (separator != ' ' && row.fields.size() < m_width &&
                                   std::cmp_equal(std::ranges::count(row.text, separator) + 1, m_width));
        });
        m_plan.isRegular = m_all.size() > 1 && m_plan.titles.size() <= kMostTitles &&
                           (m_plan.dialect.separator == ' ' ? 10 * regular >= 9 * std::ssize(m_rows)
                                                            : 2 * regular > std::ssize(m_rows));
        m_tallies = talliesOf(m_rows, m_width, m_options.isDayFirst.has_value());
        for (std::size_t column = 0; column < m_width; ++column) {
            m_plan.columns.push_back(columnByContent(column));
        }
        findDateColumns(m_plan, m_rows, m_options);
        applyOptions();
        findUnixTimes();
        findValue();
        for (TableColumn& column : m_plan.columns) {
            column.role =
                column.role == ColumnRole::Index && !column.currency.empty() ? ColumnRole::Words : column.role;
        }
        const auto numeric = columnsThat([](const TableColumn& column) {
            return column.role == ColumnRole::Index || column.role == ColumnRole::Value;
        });
        m_plan.dialect = dialectOfColumns(m_rows, numeric, m_plan.dialect.separator);
        return m_plan;
    }

private:
    /// Whether a row has the numbers and dates that those below it have, in at least one column.
    static bool fitsTallies(const SampleRow& row, const std::vector<FieldTally>& tallies)
    {
        // pandas heads its row numbers with nothing, and columns without a name with 0, 1, 2.
        if (row.fields.size() != tallies.size() || countsFromZero(row.fields) || listsYears(row.fields) ||
            (row.fields[0].empty() && row.fields.back() == "0")) {
            return false;
        }
        for (std::size_t column = 0; column < tallies.size(); ++column) {
            const std::string_view field = row.fields[column];
            if (tallies[column].isNumeric() ? isFigure(field) || Money::in(field) || (!field.empty() && isGap(field))
                                            : tallies[column].isDates() && isDate(field, true)) {
                return true;
            }
        }
        return false;
    }

    bool isFull(const SampleRow& row) const { return row.fields.size() == m_width; }

    /// Where the rows start whose columns hold what they should.
    std::size_t findFirstRow()
    {
        // The last rows tell what the columns hold, whatever stands above them.
        const auto tallies = talliesOf(m_rows.last((m_rows.size() + 1) / 2), m_width, m_options.isDayFirst.has_value());
        const bool areWords =
            std::ranges::none_of(tallies, [](const FieldTally& tally) { return tally.isNumeric() || tally.isDates(); });
        auto first = std::ranges::find_if(
            m_rows, [&](const SampleRow& row) { return areWords ? isFull(row) : fitsTallies(row, tallies); });
        const bool hasNamesAbove =
            std::any_of(m_rows.begin(), first, [this](const SampleRow& row) { return isFull(row); });
        if (first != m_rows.end() && m_options.header.value_or(areWords || headsGroupSizes({first, m_rows.end()})) &&
            !hasNamesAbove) {
            m_plan.headerMayBeRow =
                areWords && !m_options.header && !first->fields[0].empty() && !countsFromZero(first->fields);
            ++first;
        }
        return static_cast<std::size_t>(first - m_rows.begin());
    }

    void takeHeader()
    {
        std::span above = m_rows.first(findFirstRow());
        auto header = std::ranges::find_if(
            above, [this](const SampleRow& row) { return isFull(row) && usualValueColumn(row.fields); });
        header = header != above.end()
                     ? header
                     : std::ranges::find_if(above, [this](const SampleRow& row) { return isFull(row); });
        const bool isShort = header == above.end() && !above.empty() && above.back().fields.size() > 1;
        if (header != above.end() && m_options.header != false) {
            m_names = header->fields;
            m_plan.headerLine = header->number;
            // What follows the header is a row, even if it is faulty, unless it gives the units.
            const bool hasUnits = header + 1 != above.end() && looksLikeUnits(header[1].fields);
            above = {above.begin(), header + (hasUnits ? 2 : 1)};
        } else if (isShort && above.back().fields.size() + 1 == m_width && above.size() < m_rows.size() &&
                   m_rows[above.size()].fields[0] == "1" && m_plan.dialect.separator != ',' &&
                   m_options.header != false) {
            // R leaves out the name of its row numbers.
            m_names = above.back().fields;
            m_names.emplace(m_names.begin());
            m_plan.headerLine = above.back().number;
        } else if (isShort && m_plan.dialect.separator != ' ' && m_options.header != false) {
            above = above.first(above.size() - 1);
        }
        m_rows = m_rows.subspan(above.size());
        for (const SampleRow& row : above) {
            if (row.number != m_plan.headerLine) {
                m_plan.titles.push_back({row.number, std::string(trimmed(row.text))});
            }
        }
    }

    TableColumn columnByContent(std::size_t place) const
    {
        const FieldTally& tally = m_tallies[place];
        const bool isNamed = !m_names.empty() && !countsFromZero(m_names);
        TableColumn column{isNamed ? withSingleQuotes(m_names[place]) : "",
                           tally.isNumeric() ? ColumnRole::Index : ColumnRole::Words};
        column.currency = tally.isNumeric() ? tally.currency : "";

        if (place == 0 && tally.isNumeric() && !m_names.empty() && (m_names[0].empty() || m_names[0] == "Unnamed: 0")) {
            column.role = ColumnRole::LeftOut;
        }
        return column;
    }

    TableColumn& asked(const std::string& name) { return m_plan.columns[askedColumn(m_names, m_width, name)]; }

    void applyOptions()
    {
        for (const std::string& name : m_options.words) {
            asked(name).role = ColumnRole::Words;
        }
        for (const std::string& name : m_options.skip) {
            asked(name).role = ColumnRole::LeftOut;
        }
        if (!m_options.value.empty() && (m_options.value != "none" || std::ranges::count(m_names, "none") > 0)) {
            asked(m_options.value).role = ColumnRole::Value;
        }
    }

    /// The columns that have one of these roles.
    std::vector<std::size_t> columnsThat(const std::function<bool(const TableColumn&)>& holds) const
    {
        std::vector<std::size_t> found;
        for (std::size_t place = 0; place < m_width; ++place) {
            if (holds(m_plan.columns[place])) {
                found.push_back(place);
            }
        }
        return found;
    }

    void findUnixTimes()
    {
        const std::vector<std::size_t> open = columnsThat(&TableColumn::isMode);
        for (const std::size_t place : open) {
            TableColumn& column = m_plan.columns[place];
            const FieldTally& tally = m_tallies[place];
            const bool isNamed = speaksOfTime(column.name);
            const bool isLikely =
                place == open.back() ? isNamed || (column.name.empty() && m_width > 2) : isNamed && m_options.time;
            if (isLikely && open.size() > 1 && column.role == ColumnRole::Index && tally.unixTimes == tally.figures) {
                column.role = m_options.time ? ColumnRole::UnixTimes : ColumnRole::TimesLeftOut;
                m_hasUnixTimes = true;
            }
        }
    }

    /// Without its gaps, it would be read as a list of edges: a vector has each index once.
    bool areEdgesWithGaps() const
    {
        std::set<std::string_view> seen;
        return m_options.skipsGaps && m_width == 2 && m_tallies[1].wholes == m_tallies[1].figures &&
               std::ranges::any_of(
                   m_rows, [&](const SampleRow& row) { return isFull(row) && !seen.insert(row.fields[0]).second; });
    }

    void findValue()
    {
        const auto others = columnsThat([](const TableColumn& column) { return column.role < ColumnRole::UnixTimes; });
        const auto numeric = columnsThat([](const TableColumn& column) { return column.role == ColumnRole::Index; });
        std::vector<std::size_t> fractional;
        std::ranges::copy_if(numeric, std::back_inserter(fractional), [this](std::size_t place) {
            return !m_tallies[place].currency.empty() || 10 * m_tallies[place].wholes < 9 * m_tallies[place].figures;
        });
        if (!m_options.value.empty() || numeric.empty() ||
            others.size() < (m_options.time && m_hasUnixTimes && !fractional.empty() ? 1 : 2)) {
            return;
        }
        if (const auto usual = usualValueColumn(m_names); usual && std::ranges::count(numeric, *usual) > 0) {
            m_plan.columns[*usual].role = ColumnRole::Value;
        } else if (numeric == others && others.size() == 2 &&
                   (namesEndsOfEdges(m_plan.columns[others[0]].name, m_plan.columns[others[1]].name) ||
                    areEdgesWithGaps())) {
            m_plan.isGraph = true;
        } else if (m_hasUnixTimes && others.size() == 2 && fractional.empty() &&
                   !isOneOf(m_plan.columns[others[1]].name, "amount quantity qty price total")) {
            m_plan.isGraph = numeric == others && others.back() == 1;
        } else if (fractional.size() == 1 || numeric.back() == others.back()) {
            m_plan.columns[fractional.size() == 1 ? fractional.front() : numeric.back()].role = ColumnRole::Value;
        }
    }

    const ReadOptions& m_options;
    std::vector<SampleRow> m_all;
    /// Once the header is taken, those below it.
    std::span<const SampleRow> m_rows;
    std::size_t m_width;
    TablePlan m_plan;
    RowFields m_names;
    std::vector<FieldTally> m_tallies;
    bool m_hasUnixTimes = false;
};

} // namespace

std::optional<TablePlan> TablePlan::of(const TextSample& sample)
{
    return TablePlanner(sample, separatorOf(sample)).run();
}

std::string TablePlan::nameOf(std::size_t column) const
{
    return columns[column].name.empty() || headerMayBeRow ? fmt::format("column {}", column + 1)
                                                          : "column " + inQuotes(columns[column].name);
}

} // namespace tenscope

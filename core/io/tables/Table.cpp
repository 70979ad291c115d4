#include "core/io/tables/Table.h"

#include "core/io/tables/Pivot.h"
#include "core/io/tables/TableRows.h"
#include "core/io/text/Columns.h"
#include "core/io/text/Triplets.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <utility>

namespace tenscope {
namespace {

/// Turns a table's keys into indices, and says what was assumed.
class TableTensor {
public:
    using Role = TableColumn::Role;

    TableTensor(TablePlan plan, const ReadOptions& options, const Context& context)
        : m_plan(std::move(plan)), m_options(options), m_step(options.time.value_or(TimeStep::Day)), m_context(context),
          m_rows(m_plan, m_step, options.skipsGaps), m_order(m_rows.modes.size()), m_sizes(m_order), m_offsets(m_order),
          m_indices(m_order)
    {
        if (m_order == 0 || m_order > kMaxOrder) {
            throw InputError(
                m_plan.firstLine,
                fmt::format("the table has {} columns for modes, and a tensor has 1 to {}", m_order, kMaxOrder));
        }

        m_trailer.info.modes.resize(m_order);
    }

    EntryTrailer read(ByteSource& source, EntrySink& sink, bool areEdges)
    {
        LineReader reader(source);
        while (reader.peek(0) != nullptr && reader.peek(0)->number < m_plan.firstLine) {
            reader.skipTo(reader.peek(0)->number + 1);
        }
        m_rows.read(reader, m_options.chunkBytes, m_context);
        if (m_rows.gaps.count > 0) {
            if (m_rows.lines.entries() == 0) {
                throw InputError(0, "every row lacks a field; --skip leaves a column out");
            }
            m_remarks.push_back(fmt::format("{} left out{}",
                                            counted(m_rows.gaps.count, "row with a gap is", "rows with gaps are"),
                                            m_rows.gaps.where()));
        }
        settleHeader();
        indexWords(areEdges);
        indexNumbers();
        indexTimes();
        labelNumbersFromZero();
        m_trailer.info.shape = shapeOnLine(m_sizes, 0);
        m_trailer.info.kind = has(Role::Value) ? ValueKind::Real : ValueKind::Pattern;
        if (m_plan.isGraph) {
            makeSquare(m_trailer);
        }
        feed(sink);
        m_trailer.format = "table";
        m_trailer.areEvents = true;
        m_trailer.lines = std::move(m_rows.lines);
        m_trailer.notes.insert(m_trailer.notes.begin(), {Note::Topic::Layout, describe()});
        return std::move(m_trailer);
    }

private:
    Role roleOf(std::size_t mode) const { return m_plan.columns[m_rows.modes[mode].column].role; }
    bool has(Role role) const { return std::ranges::count(m_plan.columns, role, &TableColumn::role) > 0; }

    void settleHeader()
    {
        std::vector<std::string> names;
        std::ranges::transform(m_plan.columns, std::back_inserter(names), &TableColumn::name);
        const auto recurs = [this](const std::string& word) {
            return std::ranges::any_of(m_rows.modes, [&](const auto& mode) { return mode.vocabulary.has(word); });
        };
        if (std::exchange(m_plan.headerMayBeRow, false) && std::ranges::any_of(names, recurs)) {
            m_rows.prepend(names, std::exchange(m_plan.headerLine, 0));
            std::ranges::for_each(m_plan.columns, [](TableColumn& column) { column.name.clear(); });
        }
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            const std::string& name = m_plan.columns[m_rows.modes[mode].column].name;
            m_trailer.info.modes[mode].name = name == unnamedColumn(mode) ? "" : printable(name);
        }
    }

    /// For each mode, the first one with which it shares its indices.
    std::vector<std::size_t> groupModes(bool areEdges) const
    {
        const auto wordColumns = std::ranges::count(m_plan.columns, Role::Words, &TableColumn::role);
        const bool areTriples = m_order == 3 && wordColumns == 3 && m_plan.headerLine == 0;
        std::vector<std::size_t> groups(m_order);
        std::iota(groups.begin(), groups.end(), 0);
        for (std::size_t second = 1; second < m_order; ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                if (roleOf(first) == Role::Words && roleOf(second) == Role::Words &&
                    (areEdges || (areTriples && second == first + 2) ||
                     m_rows.modes[first].vocabulary.mostlyShares(m_rows.modes[second].vocabulary))) {
                    const auto [kept, joined] = std::minmax({groups[first], groups[second]});
                    std::ranges::replace(groups, joined, kept);
                }
            }
        }
        return groups;
    }

    void indexWords(bool areEdges)
    {
        const std::vector<std::size_t> groups = groupModes(areEdges);
        for (std::size_t group = 0; group < m_order; ++group) {
            std::vector<std::size_t> members;
            std::vector<const Vocabulary*> vocabularies;
            std::vector<std::string> names;
            for (std::size_t mode = 0; mode < m_order; ++mode) {
                if (groups[mode] == group && roleOf(mode) == Role::Words) {
                    members.push_back(mode);
                    vocabularies.push_back(&m_rows.modes[mode].vocabulary);
                    names.push_back(m_plan.nameOf(m_rows.modes[mode].column));
                }
            }
            SortedWords sorted(vocabularies);
            for (std::size_t place = 0; place < members.size(); ++place) {
                m_indices[members[place]] = std::move(sorted.indices[place]);
                m_sizes[members[place]] = sorted.labels->size();
                m_trailer.info.modes[members[place]].labels = sorted.labels;
            }
            if (members.size() > 1) {
                m_remarks.push_back(fmt::format("{} share their indices", fmt::join(names, " and ")));
            }
        }
    }

    void indexNumbers()
    {
        bool hasZero = false;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            hasZero = hasZero || (roleOf(mode) == Role::Index && m_rows.modes[mode].extent.lowest == 0);
        }
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (const Extent& extent = m_rows.modes[mode].extent; roleOf(mode) == Role::Index) {
                m_offsets[mode] = static_cast<Index>(m_options.baseOf(mode, m_order).value_or(hasZero ? 0 : 1));
                if (extent.lowest < m_offsets[mode]) {
                    throw InputError(0, m_plan.nameOf(m_rows.modes[mode].column) +
                                            " holds an index 0; if it counts from 0, use --base 0");
                }
                m_sizes[mode] = extent.highest + 1 - m_offsets[mode];
            }
        }
        if (hasZero && m_options.base.empty()) {
            m_remarks.emplace_back("indices count from 0, since there is an index 0");
        }
    }

    /// Beside labels, a number on an axis is taken for the file's own. Short modes that count from 0, such as hours,
    /// therefore get their numbers as labels.
    void labelNumbersFromZero()
    {
        constexpr std::uint64_t kLongest = 1000;
        const bool hasOtherLabels = hasLabels(m_trailer.info);
        for (std::size_t mode = 0; hasOtherLabels && mode < m_order; ++mode) {
            if (roleOf(mode) != Role::Index || m_offsets[mode] != 0) {
                continue;
            }
            if (m_sizes[mode] > kLongest) {
                m_remarks.push_back(m_plan.nameOf(m_rows.modes[mode].column) + " is shown from 1, so its 0 is index 1");
                continue;
            }
            auto labels = std::make_shared<Labels>();
            for (std::uint64_t number = 0; number < m_sizes[mode]; ++number) {
                labels->append(std::to_string(number));
            }
            m_trailer.info.modes[mode].labels = labels;
        }
    }

    void indexTimes()
    {
        constexpr double kBytesPerLabel = 48;
        for (std::size_t mode = 0; mode < m_order; ++mode) {
            if (const Extent& extent = m_rows.modes[mode].extent;
                roleOf(mode) == Role::Dates || roleOf(mode) == Role::UnixTimes) {
                m_offsets[mode] = static_cast<Index>(extent.lowest);
                m_sizes[mode] = extent.highest + 1 - extent.lowest;
                m_context.memory.require(static_cast<double>(m_sizes[mode]) * kBytesPerLabel,
                                         "the labels of so long a time");
                auto labels = std::make_shared<Labels>();
                for (auto step = static_cast<Index>(extent.lowest); step <= extent.highest; ++step) {
                    labels->append(labelOfStep(step, m_step));
                }
                m_trailer.info.modes[mode].labels = labels;
                m_remarks.push_back(fmt::format("{} has one index per {}{}", m_plan.nameOf(m_rows.modes[mode].column),
                                                nameOf(kTimeSteps, m_step),
                                                roleOf(mode) == Role::UnixTimes ? ", in UTC" : ""));
            }
        }
    }

    void feed(EntrySink& sink)
    {
        sink.begin({m_order});
        for (; !m_rows.blocks.empty(); m_rows.blocks.pop_front()) {
            m_context.checkpoint();
            const TableRows::Block& block = m_rows.blocks.front();
            const EntrySpace space = sink.lend(block.values.size());
            for (std::size_t mode = 0; mode < m_order; ++mode) {
                std::ranges::transform(block.keys[mode], space.indices[mode],
                                       [&indices = m_indices[mode], offset = m_offsets[mode]](Index key) {
                                           return indices.empty() ? key - offset : indices[key];
                                       });
            }
            std::ranges::copy(block.values, space.values);
            sink.accept(block.values.size());
        }
    }

    std::string describe() const
    {
        std::vector<std::string> parts{"read as a table"};
        for (const TextLine& title : m_plan.titles) {
            parts.push_back(fmt::format("line {} is left out: {}", title.number, inQuotes(title.text)));
        }
        if (m_plan.headerLine > 0) {
            parts.push_back(fmt::format("line {} is its header", m_plan.headerLine));
        }
        for (std::size_t column = 0; column < m_plan.columns.size(); ++column) {
            if (const Role role = m_plan.columns[column].role; role == Role::Value) {
                parts.push_back("the values are in " + m_plan.nameOf(column));
            } else if (role == Role::TimesLeftOut) {
                parts.push_back("the Unix times in " + m_plan.nameOf(column) +
                                " are left out, and --time makes them a mode");
            } else if (role == Role::LeftOut) {
                parts.push_back(m_plan.nameOf(column) + " is left out");
            }
        }
        if (!has(Role::Value)) {
            parts.emplace_back("each row is worth 1");
        }
        parts.insert(parts.end(), m_remarks.begin(), m_remarks.end());
        if (m_options.time && !has(Role::Dates) && !has(Role::UnixTimes)) {
            parts.emplace_back("no column holds dates or Unix times, so the step of time does not apply");
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    TablePlan m_plan;
    const ReadOptions& m_options;
    TimeStep m_step;
    const Context& m_context;
    TableRows m_rows;
    std::size_t m_order;
    std::vector<std::uint64_t> m_sizes;
    /// A key less its mode's offset is its index; but for a word, whose index is looked up.
    std::vector<Index> m_offsets;
    std::vector<std::vector<Index>> m_indices;
    std::vector<std::string> m_remarks;
    EntryTrailer m_trailer;
};

TablePlan planOfTable(ByteSource& source, const ReadOptions& options)
{
    auto plan = TablePlan::of({source.peek(TextSample::kBytes), {}, options});
    if (!plan) {
        throw InputError(0, "a table needs rows of two columns or more");
    }
    return std::move(*plan);
}

} // namespace

bool looksLikeTable(const TextSample& sample)
{
    using enum TableColumn::Role;
    const ReadOptions& options = sample.options;
    // Most files are coordinates, and are passed over at a glance.
    const auto isPlain = [](std::string_view row) {
        const std::size_t lastField = row.find_last_of(" \t,;") + 1;
        return row.find_first_not_of("0123456789 \t,;") >= lastField &&
               !fromUnixTime(parseReal(row.substr(lastField)).value_or(1e9));
    };
    const bool isAsked =
        options.skipsGaps || !options.words.empty() || options.value == "none" || options.time || options.isDayFirst;
    if (!isAsked && std::ranges::all_of(sample.rows, isPlain)) {
        return false;
    }
    try {
        const auto plan = TablePlan::of(sample);
        const auto isSpecial = [](const TableColumn& column) {
            return column.role == Value ? !column.currency.empty() : column.role != Index && column.role != LeftOut;
        };
        // Through a pipe, words between blanks are more likely a program's complaint.
        const bool mayBeProse =
            plan && plan->dialect.separator == ' ' && sample.name.empty() && !isAsked &&
            std::ranges::count(plan->columns, Words, &TableColumn::role) == std::ssize(plan->columns);
        return plan && plan->isRegular && !mayBeProse &&
               (options.value == "none" || (options.skipsGaps && plan->titles.empty()) || plan->isGraph ||
                plan->dialect.separator == '|' || std::ranges::any_of(plan->columns, isSpecial));
    } catch (const UsageError&) {
        const ReadOptions none;
        return isAsked ||
               looksLikeTable({sample.text, sample.name, none}); // Its reader will say which option is wrong.
    }
}

EntryTrailer readTable(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const TablePlan plan = planOfTable(source, options);
    const bool isLeftAlone = options.value.empty() && options.skip.empty() && options.words.empty();
    const bool isPivotLike = isLeftAlone && mayBePivotTable({source.peek(TextSample::kBytes), {}, options});
    const std::string hint(isPivotLike
                               ? "; if it is a matrix with labels in its first row and column, use --format pivot"
                               : (plan.columns.size() > 9 ? kGridHint : ""));
    try {
        EntryTrailer trailer = TableTensor(plan, options, context).read(source, sink, false);
        trailer.notes.front().text += hint;
        return trailer;
    } catch (const NoUnixTime& error) {
        if (options.time || !options.value.empty() || !plan.columns[error.column()].name.empty()) {
            throw;
        }
        throw TimesAreValues(error.what(), error.column() + 1);
    } catch (InputError& error) {
        error.addAdvice(hint);
        throw;
    }
}

EntryTrailer readTableOfEdges(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    ReadOptions edges = options;
    edges.header = false;
    edges.words = {"1", "2"};
    EntryTrailer trailer = TableTensor(planOfTable(source, edges), edges, context).read(source, sink, true);
    trailer.format = "edges";
    return trailer;
}

} // namespace tenscope

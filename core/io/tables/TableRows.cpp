#include "core/io/tables/TableRows.h"

#include "core/base/Pipeline.h"
#include "core/io/tables/RowFields.h"
#include "core/io/text/TextBody.h"

#include <fmt/format.h>

#include <charconv>

namespace tenscope {
namespace {

/// Until a column's order of day and month is known, its keys are hours. One of these marks a date that has only one
/// reading. The others are read with the day first.
constexpr Index kHasDayFirst = 1U << 30U;
constexpr Index kHasMonthFirst = 1U << 31U;

std::optional<Index> keyOfDoubtfulDate(std::string_view field)
{
    const auto dayFirst = parseDate(field, DateOrder::DayFirst, true);
    const auto monthFirst = parseDate(field, DateOrder::MonthFirst, true);
    if (dayFirst) {
        return *dayFirst | (monthFirst ? 0 : kHasDayFirst);
    }
    return monthFirst ? std::optional(*monthFirst | kHasMonthFirst) : std::nullopt;
}

double valueInColumn(std::string_view field, const TableColumn& column, const Dialect& dialect)
{
    const auto money = column.currency.empty() ? std::nullopt : Money::in(field);
    if (!money) {
        return requireValue(field, dialect, 0);
    }
    if (money->currency != column.currency) {
        throw InputError(0, fmt::format("{} is in another currency than the first amount", inQuotes(field)));
    }
    return requireValue(money->figure, dialect, 0) * (money->isNegated ? -1 : 1);
}

} // namespace

struct TableRows::Chunk {
    struct Word {
        std::string_view text;
        std::uint32_t hash;
    };

    TextChunk text;
    Block block;
    LineMap lines;
    std::vector<std::uint64_t> linesWithGaps;
    /// For each mode of words.
    std::vector<std::vector<Word>> words;
    /// The words that had doubled quotes.
    std::deque<std::string> respelled;
};

TableRows::TableRows(const TablePlan& plan, TimeStep step, bool skipsGaps)
    : m_plan(plan), m_step(step), m_skipsGaps(skipsGaps)
{
    for (std::size_t column = 0; column < plan.columns.size(); ++column) {
        if (plan.columns[column].isMode()) {
            modes.push_back({column});
        }
    }
}

Index TableRows::keyOf(std::string_view field, std::size_t column, std::uint64_t line) const
{
    using enum TableColumn::Role;
    const TableColumn& about = m_plan.columns[column];
    const auto fault = [&](std::string_view cause) {
        return fmt::format("{} in {} is {}", inQuotes(field), m_plan.nameOf(column), cause);
    };
    if (about.role == Dates) {
        const auto time = about.isDoubtful ? keyOfDoubtfulDate(field)
                                           : parseDate(field, about.dateOrder, about.dateOrder != DateOrder::YearFirst);
        if (!time) {
            throw InputError(line, fault("no date like the others"));
        }
        return about.isDoubtful ? *time : stepsUntil(*time, m_step);
    }
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
    const bool isPlain = error == std::errc() && end == field.end();
    if (about.role != TableColumn::Role::Index) {
        const auto time = fromUnixTime(isPlain ? static_cast<double>(number) : parseReal(field).value_or(0));
        return time ? stepsUntil(*time, m_step) : throw NoUnixTime(line, fault("no Unix time like the others"), column);
    }
    if (!isPlain) {
        refuseGroupedThousands(field, m_plan.dialect, line);
        number = parseWholeField(field, m_plan.dialect).value_or(kMaxModeSize);
    }
    if (number >= kMaxModeSize) {
        throw InputError(line, fault(fmt::format("no index, which is a whole number below 2^32; --words {0} makes "
                                                 "labels of this column, and --skip {0} leaves it out",
                                                 column + 1)));
    }
    return static_cast<tenscope::Index>(number);
}

bool TableRows::hasGap(std::span<const std::string_view> fields) const
{
    for (std::size_t column = 0; column < m_plan.columns.size(); ++column) {
        const TableColumn::Role role = m_plan.columns[column].role;
        const std::string_view field = column < fields.size() ? fields[column] : "";
        if (role != TableColumn::Role::LeftOut &&
            (role == TableColumn::Role::Words ? field.empty() : isGap(field) && !lowercased(field).ends_with("inf"))) {
            return true;
        }
    }
    return false;
}

void TableRows::parseRow(std::span<const std::string_view> fields, std::uint64_t line, Chunk& chunk) const
{
    using Role = TableColumn::Role;
    double value = 1;
    for (std::size_t column = 0, mode = 0; column < m_plan.columns.size(); ++column) {
        const Role role = m_plan.columns[column].role;
        std::string_view field = column < fields.size() ? fields[column] : "";
        if (field.empty() && role != Role::LeftOut) {
            throw InputError(line, fmt::format("the field in {} is missing; --gaps skip leaves such rows out",
                                               m_plan.nameOf(column)));
        }
        if (role == Role::Words) {
            field = field.find("\"\"") == std::string_view::npos
                        ? field
                        : chunk.respelled.emplace_back(withSingleQuotes(field));
            chunk.words[mode++].push_back({field, Vocabulary::hashOf(field)});
        } else if (role == Role::Value) {
            try {
                value = valueInColumn(field, m_plan.columns[column], m_plan.dialect);
            } catch (const InputError& error) {
                throw InputError(
                    line, isGap(field) ? fmt::format("the value {} in {} is missing; --gaps skip leaves such rows out",
                                                     inQuotes(field), m_plan.nameOf(column))
                                       : fmt::format("in {}, {}", m_plan.nameOf(column), error.what()));
            }
        } else if (role == Role::TimesLeftOut) {
            keyOf(field, column, line);
        } else if (role != Role::LeftOut) {
            chunk.block.keys[mode++].push_back(keyOf(field, column, line));
        }
    }
    chunk.block.values.push_back(value);
}

void TableRows::parse(Chunk& chunk) const
{
    chunk.block = {std::vector<std::vector<Index>>(modes.size()), {}};
    chunk.block.values.reserve(chunk.text.lines);
    chunk.words.resize(modes.size());
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        chunk.block.keys[mode].reserve(chunk.text.lines);
        chunk.words[mode].clear();
    }
    chunk.lines = {};
    chunk.linesWithGaps.clear();
    chunk.respelled.clear();
    const std::size_t width = m_plan.columns.size();
    std::vector<std::string_view> fields;
    std::string_view rest = chunk.text.text;
    for (std::uint64_t line = chunk.text.firstLine; !rest.empty(); ++line) {
        std::string_view text = takeLine(rest);
        text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
        splitRow(text, m_plan.dialect.separator, fields);
        const bool mayBeRow = fields.size() == width && m_plan.columns[0].role == TableColumn::Role::Words &&
                              fields[0].size() > 1 && fields[0][1] != ' ';
        if (fields.empty() || isFrameLine(text, m_plan.dialect.separator) || (!mayBeRow && isIdleLine(text))) {
            continue;
        }
        if (fields.size() > width) {
            throw InputError(line, fmt::format("expected {} fields but found {}: {}", width, fields.size(),
                                               inQuotes(trimmed(text))));
        }
        if (m_skipsGaps && hasGap(fields)) {
            chunk.linesWithGaps.push_back(line);
            continue;
        }
        parseRow(fields, line, chunk);
        chunk.lines.append(line, 1);
    }
}

void TableRows::take(Chunk& chunk)
{
    constexpr std::size_t kAhead = 8;
    for (std::size_t place = 0; place < modes.size(); ++place) {
        Mode& mode = modes[place];
        std::vector<Index>& keys = chunk.block.keys[place];
        const std::vector<Chunk::Word>& found = chunk.words[place];
        for (std::size_t row = 0; row < found.size(); ++row) {
            mode.vocabulary.prefetch(found[std::min(row + kAhead, found.size() - 1)].hash);
            keys.push_back(mode.vocabulary.add(found[row].text, found[row].hash));
        }
        if (!keys.empty()) {
            const auto [lowest, highest] = std::ranges::minmax(keys);
            mode.extent.include({lowest, highest});
        }
    }
    lines.append(chunk.lines);
    gaps.count += chunk.linesWithGaps.size();
    std::copy_n(chunk.linesWithGaps.begin(),
                std::min(chunk.linesWithGaps.size(), Finding::kMaxLines - gaps.firstLines.size()),
                std::back_inserter(gaps.firstLines));
    blocks.push_back(std::move(chunk.block));
}

void TableRows::read(LineReader& reader, std::size_t chunkBytes, const Context& context)
{
    std::uint64_t textBytes = 0;
    const auto fetch = [&](Chunk& chunk) {
        context.reportProgress(reader.progress().value_or(0));
        return reader.nextChunk(chunk.text, chunkBytes);
    };
    runPipeline<Chunk>(
        context, fetch, [this](Chunk& chunk) { parse(chunk); },
        [&](Chunk& chunk) {
            take(chunk);
            refuseIdleText(textBytes += chunk.text.text.size(), lines.entries() + gaps.count, chunk.text.firstLine);
            std::uint64_t bytes = lines.entries() * entryBytes(modes.size(), false);
            std::ranges::for_each(modes, [&](const Mode& mode) { bytes += 2 * mode.vocabulary.memoryBytes(); });
            context.memory.require(static_cast<double>(bytes), "a table, which cannot be streamed,");
        });
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const TableColumn& column = m_plan.columns[modes[mode].column];
        if (column.role == TableColumn::Role::Dates && column.isDoubtful) {
            settleDates(mode);
        }
    }
}

void TableRows::settleDates(std::size_t mode)
{
    const std::string name = m_plan.nameOf(modes[mode].column);
    Index marks = 0;
    for (std::uint64_t row = 0; const Block& block : blocks) {
        for (const Index key : block.keys[mode]) {
            marks |= key & (kHasDayFirst | kHasMonthFirst);
            if (marks == (kHasDayFirst | kHasMonthFirst)) {
                throw InputError(
                    lines.lineOf(row),
                    fmt::format("the date in {} has its day and month in another order than those above", name));
            }
            ++row;
        }
    }
    if (marks == 0) {
        throw InputError(m_plan.firstLine, fmt::format("the dates in {} do not show whether the day or the month comes "
                                                       "first; use --dates day-first or --dates month-first",
                                                       name));
    }
    modes[mode].extent = {};
    for (Block& block : blocks) {
        for (Index& key : block.keys[mode]) {
            const bool isSwapped = marks == kHasMonthFirst && (key & marks) == 0;
            key = stepsUntil(isSwapped ? withDayAndMonthSwapped(key) : key & ~marks, m_step);
            modes[mode].extent.include({key, key});
        }
    }
}

void TableRows::prepend(std::span<const std::string> fields, std::uint64_t line)
{
    Block block{{}, {1}};
    for (Mode& mode : modes) {
        block.keys.push_back({mode.vocabulary.add(fields[mode.column], Vocabulary::hashOf(fields[mode.column]))});
    }
    blocks.push_front(std::move(block));
    LineMap all;
    all.append(line, 1);
    all.append(lines);
    lines = all;
}

} // namespace tenscope

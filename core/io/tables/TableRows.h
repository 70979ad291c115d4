#pragma once

#include "core/io/tables/TablePlan.h"
#include "core/io/tables/Vocabulary.h"
#include "core/io/text/ChunkParser.h"
#include "core/tensor/ReadReport.h"

#include <deque>

namespace tenscope {

/// A row's time lies outside the years that made its column one of Unix times.
class NoUnixTime : public InputError {
public:
    NoUnixTime(std::uint64_t line, std::string cause, std::size_t column)
        : InputError(line, std::move(cause)), m_column(column)
    {
    }

    std::size_t column() const { return m_column; }

private:
    std::size_t m_column;
};

/// All rows of a table. Which index a word or a time gets is known only after the last, so each mode holds keys: the
/// number as it is written, the word's number in its vocabulary, or the count of time steps.
class TableRows {
public:
    struct Block {
        std::vector<std::vector<Index>> keys;
        std::vector<double> values;
    };

    struct Mode {
        std::size_t column;
        Extent extent = {};
        Vocabulary vocabulary = {};
    };

    TableRows(const TablePlan& plan, TimeStep step, bool skipsGaps);

    /// Parses the rest of the text on all threads. Throws an InputError that names the line and the column.
    void read(LineReader& reader, std::size_t chunkBytes, const Context& context);

    /// Puts a row of words before all others.
    void prepend(std::span<const std::string> fields, std::uint64_t line);

    std::vector<Mode> modes;
    std::deque<Block> blocks;
    LineMap lines;
    /// The rows that were left out for lack of a field.
    Finding gaps;

private:
    struct Chunk;

    void parse(Chunk& chunk) const;
    bool hasGap(std::span<const std::string_view> fields) const;
    void parseRow(std::span<const std::string_view> fields, std::uint64_t line, Chunk& chunk) const;
    Index keyOf(std::string_view field, std::size_t column, std::uint64_t line) const;
    void take(Chunk& chunk);
    /// Makes steps of time of the keys of a column whose first dates were in doubt.
    void settleDates(std::size_t mode);

    const TablePlan& m_plan;
    TimeStep m_step;
    bool m_skipsGaps;
};

} // namespace tenscope

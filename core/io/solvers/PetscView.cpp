#include "core/io/solvers/Solvers.h"
#include "core/io/text/Triplets.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// In the output for MATLAB, the heading is a comment.
bool isHeadingOf(std::string_view object, std::string_view line)
{
    line = trimmed(line.substr(line.starts_with('%') ? 1 : 0));
    return line.starts_with(object) && line.substr(object.size()).starts_with(" Object:");
}

bool isPetscHeading(std::string_view line)
{
    return isHeadingOf("Mat", line) || isHeadingOf("Vec", line);
}

/// What stands between the numbers: the object's type, the process that holds the next ones, and MATLAB's brackets.
bool isPetscRemark(std::string_view line)
{
    return isIdleLine(line) || line.starts_with("type:") || line.starts_with("Process [") || line == "];" ||
           line.ends_with("= [") || line.find("= zeros(") != std::string_view::npos;
}

class ViewedObject {
public:
    ViewedObject(bool isMatrix, EntrySink& sink, const Context& context)
        : m_isMatrix(isMatrix), m_feed(sink, {isMatrix ? 2U : 1U}, context)
    {
    }

    void take(std::string_view line, std::uint64_t number)
    {
        if (m_isMatrix && line.starts_with("row ")) {
            takeSparseRow(line, number);
        } else {
            takeDenseRow(line, number);
        }
        shapeOnLine({++m_rows}, number);
    }

    std::uint64_t numbersRead() const { return m_rows + m_entries; }

    EntryTrailer finish(const ReadOptions& options)
    {
        m_feed.flush();
        if (m_rows == 0) {
            throw InputError(0, "PETSc's heading stands above no numbers");
        }
        EntryTrailer trailer{.info = {}, .format = "petsc-view", .shapeInferred = m_isSparse && !options.shape};
        const std::uint64_t columns = std::max<std::uint64_t>(m_columns, 1);
        trailer.info.shape = options.shape.value_or(m_isMatrix ? Shape({m_rows, columns}) : Shape({m_rows}));
        return trailer;
    }

private:
    void add(std::uint64_t column, double value)
    {
        m_feed.add(std::array{static_cast<Index>(m_rows), static_cast<Index>(column)}.data(), value);
        ++m_entries;
    }

    /// "row 3: (0, 2.5)  (7, -1.)"
    void takeSparseRow(std::string_view line, std::uint64_t number)
    {
        m_isSparse = true;
        takeWord(line);
        if (const std::string_view row = takeWord(line); row != fmt::format("{}:", m_rows)) {
            throw InputError(number, fmt::format("expected row {}, but found {}", m_rows, inQuotes(row)));
        }
        for (std::string_view first = takeWord(line); !first.empty(); first = takeWord(line)) {
            const std::string_view second = takeWord(line);
            const bool isPair = first.starts_with('(') && first.ends_with(',') && second.ends_with(')');
            const auto column = isPair ? parseWhole(first.substr(1, first.size() - 2)) : std::nullopt;
            if (!column || *column >= kMaxModeSize) {
                throw InputError(number, fmt::format("expected a column and a real value in brackets, but found {}",
                                                     inQuotes(fmt::format("{} {}", first, second))));
            }
            add(*column, requireValue(second.substr(0, second.size() - 1), {}, number));
            m_columns = std::max(m_columns, *column + 1);
        }
    }

    void takeDenseRow(std::string_view line, std::uint64_t number)
    {
        std::uint64_t column = 0;
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line), ++column) {
            if (const double value = requireValue(word, {}, number); value != 0) {
                add(column, value);
            }
        }
        m_columns = m_rows > 0 ? m_columns : (m_isMatrix ? column : 1);
        if (column != m_columns) {
            throw InputError(number,
                             fmt::format("expected {}, but found {}", counted(m_columns, "value", "values"), column));
        }
    }

    bool m_isMatrix;
    EntryFeed m_feed;
    bool m_isSparse = false;
    std::uint64_t m_rows = 0;
    std::uint64_t m_columns = 0;
    std::uint64_t m_entries = 0;
};

} // namespace

bool looksLikePetscView(const TextSample& sample)
{
    std::string_view text = trimmed(sample.text);
    return isPetscHeading(takeLine(text)) && !looksLikePetscText(sample) &&
           std::ranges::any_of(sample.rows, [](std::string_view row) {
               return row.starts_with("row ") || row.starts_with("type:") || row.ends_with("= [");
           });
}

EntryTrailer readPetscView(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    LineCursor lines(reader);
    std::optional<ViewedObject> object;
    std::uint64_t bytes = 0;
    while (const auto next = lines.next()) {
        context.checkpoint();
        refuseIdleText(bytes += next->size() + 1, object ? object->numbersRead() : 0, lines.number());
        const std::string_view line =
            trimmed(next->substr(next->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
        if (isPetscHeading(line) && object && object->numbersRead() > 0) {
            EntryTrailer trailer = object->finish(options);
            trailer.notes.push_back({Note::Topic::Layout, "of several objects, the first was read"});
            return trailer;
        }
        if (isPetscHeading(line) && !object) {
            object.emplace(isHeadingOf("Mat", line), sink, context);
        } else if (object && !isPetscHeading(line) && !isPetscRemark(line)) {
            object->take(line, lines.number());
        }
    }
    if (!object) {
        throw InputError(0, "expected a line that starts with 'Mat Object:' or 'Vec Object:'");
    }
    return object->finish(options);
}

} // namespace tenscope

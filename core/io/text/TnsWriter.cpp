#include "core/io/text/TnsWriter.h"

#include "core/base/Csv.h"
#include "core/io/Content.h"
#include "core/io/Formats.h"
#include "core/io/Losses.h"
#include "core/io/tables/LabeledCsv.h"
#include "core/io/text/Columns.h"
#include "core/io/text/EntryWriter.h"
#include "core/io/text/LineReader.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

void writeEntriesAndShape(const EntryLines& lines, char separator, ByteSink& out)
{
    lines.write(ValueFields::Real, separator);
    if (lines.needsShapeLine()) {
        out.write(fmt::format("{}{}0\n", lines.info.shape.toString({&separator, 1}), separator));
    }
}

/// `pattern` may hold {order}, {sizes} and {count}.
std::vector<Note> writeAfterHeader(std::string_view pattern, const EntryLines& lines, ByteSink& out)
{
    out.write(fmt::format(fmt::runtime(pattern), fmt::arg("order", lines.info.shape.order()),
                          fmt::arg("sizes", lines.info.shape.toString(" ")), fmt::arg("count", lines.count)));
    lines.write(ValueFields::Real, ' ');
    return notesOnLosses(lines.info);
}

/// Such as PAR1, with which a Parquet file starts.
bool resemblesSignature(const std::string& name)
{
    try {
        MemorySource start(name);
        Content content(start, {});
        return formatOf(content.bytes(), {}).name != formats().front().name;
    } catch (const Error&) {
        return true;
    }
}

/// Whether a header row with this name in it would be read as it was meant.
bool suitsHeader(const std::string& name)
{
    const auto isNumeric = [](std::string_view word) { return parseField(word, {.decimalComma = true}).has_value(); };
    // A column without a name, or with pandas' for that, is taken for row numbers, and so is one with only a byte order
    // mark.
    const bool looksUnnamed =
        trimmed(name).empty() || trimmed(name) == "Unnamed: 0" || name.starts_with(kByteOrderMark);
    const bool namesFormat = resemblesSignature(name) || lowercased(trimmed(name)).starts_with("sptensor") ||
                             lowercased(name).find("matrixmarket") != std::string::npos;
    return !looksUnnamed && !namesFormat && name == printable(name) && lowercased(trimmed(name)) != "value" &&
           name.find_first_of("#%\"") == std::string::npos && name.find("//") == std::string::npos &&
           std::ranges::none_of(split(name, " ,;"), isNumeric);
}

} // namespace

std::vector<Note> writeTns(const EntryLines& lines, ByteSink& out)
{
    writeEntriesAndShape(lines, ' ', out);
    return notesOnLosses(lines.info);
}

std::vector<Note> writeOrderAndSizes(const EntryLines& lines, ByteSink& out)
{
    return writeAfterHeader("{order}\n{sizes}\n", lines, out);
}

std::vector<Note> writeExtended(const EntryLines& lines, ByteSink& out)
{
    return writeAfterHeader("{order} {count}\n{sizes}\n", lines, out);
}

std::vector<Note> writeSizesAndCount(const EntryLines& lines, ByteSink& out)
{
    return writeAfterHeader("{sizes} {count}\n", lines, out);
}

std::vector<Note> writeSptensor(const EntryLines& lines, ByteSink& out)
{
    return writeAfterHeader("sptensor indices-start-at-one\n{order}\n{sizes}\n{count}\n", lines, out);
}

std::vector<Note> writeCsv(const EntryLines& lines, ByteSink& out)
{
    std::vector<Note> notes = notesOnLosses(lines.info, {.modeNames = true, .labels = true});
    std::string header;
    std::string labelHeader;
    for (std::size_t mode = 0; mode < lines.info.shape.order(); ++mode) {
        const std::string& name = lines.info.modes[mode].name;
        const bool named = !name.empty() && suitsHeader(name);
        const std::string column = named ? name : unnamedColumn(mode);
        header += csvField(column) + ",";
        labelHeader += lines.info.modes[mode].labels ? "," + csvField(column + std::string(kLabelSuffix)) : "";
        if (!named && !name.empty()) {
            notes.push_back({Note::Topic::Layout, fmt::format("the name {} cannot head a column, and was written as {}",
                                                              inQuotes(name), unnamedColumn(mode))});
        }
    }
    out.write(header + "value" + labelHeader + "\n");
    labelHeader.empty() ? writeEntriesAndShape(lines, ',', out) : writeLabeledRows(lines, out);
    return notes;
}

} // namespace tenscope

#include "core/io/text/TnsWriter.h"

#include "core/base/Csv.h"
#include "core/io/Losses.h"
#include "core/io/text/Columns.h"
#include "core/io/text/EntryWriter.h"

#include <fmt/core.h>

namespace tenscope {
namespace {

/// Whether the entries alone would read back as another tensor.
bool needsShapeLine(const SparseTensor& tensor)
{
    const std::size_t nnz = tensor.nnz();
    if (nnz == 0) {
        return true;
    }
    bool endsInCorner = true;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const auto indices = tensor.indices(mode);
        const auto last = static_cast<Index>(tensor.shape()[mode] - 1);
        if (std::ranges::find(indices, last) == indices.end()) {
            return true;
        }
        endsInCorner = endsInCorner && indices.back() == last;
    }
    // The two lines "2 0" and "7 3" are the header of an empty 7 x 3 matrix.
    const bool looksLikeHeader =
        tensor.order() == 1 && nnz == 2 && tensor.indices(0)[0] == 1 && tensor.values()[0] == 0;
    return (endsInCorner && tensor.values().back() == 0) || looksLikeHeader;
}

void writeEntriesAndShape(const SparseTensor& tensor, char separator, ByteSink& out, const Context& context)
{
    writeEntryLines(tensor.entries(), ValueFields::Real, out, context, separator);
    if (needsShapeLine(tensor)) {
        out.write(fmt::format("{}{}0\n", tensor.shape().toString({&separator, 1}), separator));
    }
}

/// `pattern` may hold {order}, {sizes} and {count}.
std::vector<Note> writeAfterHeader(std::string_view pattern, const SparseTensor& tensor, ByteSink& out,
                                   const Context& context)
{
    out.write(fmt::format(fmt::runtime(pattern), fmt::arg("order", tensor.order()),
                          fmt::arg("sizes", tensor.shape().toString(" ")), fmt::arg("count", tensor.nnz())));
    writeEntryLines(tensor.entries(), ValueFields::Real, out, context);
    return notesOnLosses(tensor.info());
}

/// Whether a header row with this name in it would be read as it was meant.
bool suitsHeader(const std::string& name)
{
    const auto isNumeric = [](std::string_view word) { return parseField(word, {.decimalComma = true}).has_value(); };
    return lowercased(name) != "value" && name.find_first_of("#%\"") == std::string::npos &&
           name.find("//") == std::string::npos && std::ranges::none_of(split(name, " ,;"), isNumeric);
}

} // namespace

std::vector<Note> writeTns(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    writeEntriesAndShape(tensor, ' ', out, context);
    return notesOnLosses(tensor.info());
}

std::vector<Note> writeOrderAndSizes(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    return writeAfterHeader("{order}\n{sizes}\n", tensor, out, context);
}

std::vector<Note> writeExtended(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    return writeAfterHeader("{order} {count}\n{sizes}\n", tensor, out, context);
}

std::vector<Note> writeSizesAndCount(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    return writeAfterHeader("{sizes} {count}\n", tensor, out, context);
}

std::vector<Note> writeSptensor(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    return writeAfterHeader("sptensor\n{order}\n{sizes}\n{count}\n", tensor, out, context);
}

std::vector<Note> writeCsv(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    std::vector<Note> notes = notesOnLosses(tensor.info(), {.modeNames = true});
    std::string header;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const std::string& name = tensor.info().modes[mode].name;
        const bool named = !name.empty() && suitsHeader(name);
        header.append(named ? csvField(name) : unnamedColumn(mode)).append(",");
        if (!named && !name.empty()) {
            notes.push_back({Note::Topic::Layout, fmt::format("the name {} cannot head a column, and was written as {}",
                                                              inQuotes(name), unnamedColumn(mode))});
        }
    }
    out.write(header + "value\n");
    writeEntriesAndShape(tensor, ',', out, context);
    return notes;
}

} // namespace tenscope

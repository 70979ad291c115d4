#include "core/io/solvers/Solvers.h"
#include "core/io/text/Triplets.h"

#include <algorithm>

namespace tenscope {
namespace {

/// The rows, the columns, the count, and 1 if one triangle stands for both. None if the line is no such header.
std::vector<std::uint64_t> cholmodHeaderIn(std::string_view line)
{
    std::string text(trimmed(line));
    if (text.ends_with("-1")) {
        text.erase(text.size() - 2, 1);
    }
    const std::vector<std::uint64_t> numbers = wholeNumbersIn(text);
    const bool fits = numbers.size() == 4 && numbers[0] > 0 && numbers[1] > 0 &&
                      (numbers[3] == 0 || (numbers[3] == 1 && numbers[0] == numbers[1]));
    return fits ? numbers : std::vector<std::uint64_t>();
}

} // namespace

bool looksLikeCholmod(const TextSample& sample)
{
    const auto header = sample.rows.empty() ? std::vector<std::uint64_t>() : cholmodHeaderIn(sample.rows[0]);
    if (header.empty() || sample.hasExtension(".tri")) {
        return !header.empty();
    }
    // Four fields to a line are more likely a tensor than a complex matrix, unless the first ends in -1.
    const auto fits = [&](std::string_view row) {
        const auto fields = words(row);
        return fields.size() >= 2 && fields.size() <= (sample.rows[0].ends_with("-1") ? 4U : 3U) &&
               parseWhole(fields[0]).value_or(~0ULL) <= header[0] && parseWhole(fields[1]).value_or(~0ULL) <= header[1];
    };
    const std::size_t following = sample.rows.size() - 1;
    return following > 0 && std::all_of(sample.rows.begin() + 1, sample.rows.end(), fits) &&
           (sample.rows.size() == kSampleRows ? header[2] >= following : header[2] == following);
}

EntryTrailer readCholmod(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    const TextLine first = takeRow(reader);
    const std::vector<std::uint64_t> header = cholmodHeaderIn(first.text);
    if (header.empty()) {
        throw InputError(first.number,
                         "expected the rows, the columns, the count and -1, 0 or 1, but found " + inQuotes(first.text));
    }
    const std::size_t width = widthOfNextRow(reader, 3);
    const Symmetry mirrored = width == 4 ? Symmetry::Hermitian : Symmetry::Symmetric;
    return readTriplets(reader,
                        {.format = "cholmod",
                         .sizes = {header[0], header[1]},
                         .width = width,
                         .base = std::nullopt,
                         .symmetry = header[3] == 0 ? Symmetry::General : mirrored,
                         .declared = DeclaredCount{header[2], first.number}},
                        options, sink, context);
}

} // namespace tenscope

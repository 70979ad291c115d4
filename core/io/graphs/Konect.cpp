#include "core/io/graphs/Graphs.h"
#include "core/io/text/Triplets.h"

namespace tenscope {
namespace {

/// sym, asym or bip; or empty.
std::string konectKindIn(std::string_view line)
{
    const std::string lower = lowercased(line);
    const auto fields = splitOutsideQuotes(lower, "% \t\r");
    const bool isKnown = trimmed(line).starts_with('%') && !fields.empty() && fields.size() <= 2 &&
                         (fields[0] == "sym" || fields[0] == "asym" || fields[0] == "bip");
    return isKnown ? std::string(fields[0]) : "";
}

} // namespace

bool looksLikeKonect(const TextSample& sample)
{
    std::string_view comments = sample.comments;
    return !konectKindIn(takeLine(comments)).empty();
}

EntryTrailer readKonect(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    const TextSample sample(source.peek(TextSample::kBytes), {}, options);
    std::string_view comments = sample.comments;
    const std::string kind = konectKindIn(takeLine(comments));
    if (kind.empty()) {
        throw InputError(1, "a KONECT file starts with '% sym', '% asym' or '% bip'");
    }
    const std::string_view second = takeLine(comments);
    const std::vector<std::uint64_t> counts = wholeNumbersIn(second.substr(second.empty() ? 0 : 1));
    LineReader reader(source);
    const TripletForm form{.format = "konect",
                           .sizes =
                               counts.size() == 3 ? std::vector{counts[1], counts[2]} : std::vector<std::uint64_t>(2),
                           .width = widthOfNextRow(reader, 2),
                           .fourth = LineLayout::Role::Skipped,
                           .symmetry = kind == "sym" ? Symmetry::Symmetric : Symmetry::General,
                           .mayGrow = true,
                           .isSquare = kind != "bip"};
    EntryTrailer trailer = readTriplets(reader, form, options, sink, context);
    noteMissingEdges(counts.size() == 3 ? counts[0] : 0, trailer);
    if (form.width == 4) {
        trailer.notes.push_back({Note::Topic::Layout, "the times in the fourth column are left out"});
    }
    return trailer;
}

} // namespace tenscope

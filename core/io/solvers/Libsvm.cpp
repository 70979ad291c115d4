#include "core/io/solvers/Solvers.h"
#include "core/io/text/Triplets.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// Calls `visit(feature, value)` for each pair of a line, after its labels. Throws an InputError.
template <class Visit>
void forEachFeature(std::string_view line, std::uint64_t number, const Visit& visit)
{
    line = line.substr(0, line.find('#'));
    bool isFirst = true;
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line), isFirst = false) {
        const std::size_t colon = word.find(':');
        if ((isFirst && colon == std::string_view::npos && parseReal(word.substr(0, word.find(',')))) ||
            word.starts_with("qid:")) {
            continue;
        }
        const auto feature = colon != std::string_view::npos ? parseWhole(word.substr(0, colon)) : std::nullopt;
        if (!feature || *feature >= kMaxModeSize) {
            throw InputError(number, fmt::format("expected a feature's number, a colon and its value, but found {}",
                                                 inQuotes(word)));
        }
        visit(*feature, requireValue(word.substr(colon + 1), {}, number));
    }
}

} // namespace

bool looksLikeLibsvm(const TextSample& sample)
{
    std::size_t good = 0;
    std::size_t pairs = 0;
    try {
        for (; good < sample.rows.size(); ++good) {
            forEachFeature(sample.rows[good], 0, [&](std::uint64_t, double) { ++pairs; });
        }
    } catch (const InputError&) {
        return good > 1 && pairs > good; // The reader will say what is wrong with that line.
    }
    return pairs > 0;
}

EntryTrailer readLibsvm(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    LineReader reader(source);
    LineCursor lines(reader);
    EntryFeed feed(sink, {2}, context);
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
    std::uint64_t entries = 0;
    Extent features;
    while (const auto line = lines.next()) {
        refuseIdleText(bytes += line->size() + 1, entries + rows, lines.number());
        context.checkpoint();
        if (!isIdleLine(*line)) {
            forEachFeature(line->substr(line->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0), lines.number(),
                           [&](std::uint64_t feature, double value) {
                               feed.add(std::array{static_cast<Index>(rows), static_cast<Index>(feature - 1)}.data(),
                                        value);
                               features.include({feature, feature});
                               ++entries;
                           });
            shapeOnLine({++rows}, lines.number());
        }
    }
    feed.flush();
    EntryTrailer trailer{.info = {}, .format = "libsvm", .shapeInferred = !options.shape};
    trailer.zeroBased[1] = features.lowest == 0;
    trailer.info.shape =
        shapeOnLine({rows, std::max<std::uint64_t>(features.highest + (features.lowest == 0 ? 1 : 0), 1)}, 0);
    trailer.notes.push_back({Note::Topic::Layout,
                             fmt::format("read as rows by features{}; the labels are left out",
                                         features.lowest == 0 ? ", which count from 0" : ""),
                             true});
    return trailer;
}

} // namespace tenscope

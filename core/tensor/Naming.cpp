#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {
namespace {

bool isEnclosed(std::string_view text, char open, char close)
{
    return text.size() >= 2 && text.front() == open && text.back() == close;
}

std::string_view withoutDoubleQuotes(std::string_view text)
{
    return isEnclosed(text, '"', '"') ? text.substr(1, text.size() - 2) : text;
}

/// A number is an index if it has the plain spelling of one that the mode has. So 00260881 is a label if there is such
/// a label, and so is 2020 in a mode of 30 years.
bool meansIndex(std::string_view text, const Labels& labels, std::uint64_t size, Numbering numbering)
{
    const auto number = parseWhole(text);
    const bool isPlain =
        number && *number >= toUser(0, numbering) && *number <= size && std::to_string(*number) == text;
    return isPlain || (isDigits(text.substr(text.starts_with(kIndexMark) ? 1 : 0)) && !labels.find(text));
}

/// The place of the colon between the two ends of a range, unless it stands within quotes.
std::size_t rangeColonIn(std::string_view text)
{
    return text.find(':', text.starts_with('"') ? text.find('"', 1) : 0);
}

Index findLabel(const TensorInfo& info, std::size_t mode, std::string_view text)
{
    constexpr std::size_t kShown = 4;
    const Labels& labels = *info.modes[mode].labels;
    text = withoutDoubleQuotes(text);
    if (const auto exact = labels.find(text)) {
        return *exact;
    }
    const std::vector<Index> found = labels.search(text, kShown + 1);
    if (found.empty()) {
        throw UsageError(fmt::format("no label of {} holds {}", info.modeName(mode), inQuotes(text)));
    }
    if (found.size() > 1) {
        std::vector<std::string> names(found.size(), "...");
        for (std::size_t i = 0; i < std::min(kShown, found.size()); ++i) {
            names[i] = inQuotes(labels[found[i]]);
        }
        throw UsageError(fmt::format("{} fits several labels of {}: {}", inQuotes(text), info.modeName(mode),
                                     fmt::join(names, ", ")));
    }
    return found[0];
}

IndexRange findInLabeledMode(const TensorInfo& info, std::size_t mode, std::string_view text, Numbering numbering)
{
    const Labels& labels = *info.modes[mode].labels;
    const auto isIndex = [&](std::string_view end) {
        return end.empty() || meansIndex(end, labels, info.shape[mode], numbering);
    };
    const std::size_t colon = rangeColonIn(text);
    const std::string_view first = trimmed(text.substr(0, colon));
    const std::string_view last = colon == std::string_view::npos ? first : trimmed(text.substr(colon + 1));
    // A label may hold a colon itself, as 10:20 and http://a do. So text with one is a range only if it is no label,
    // and if its ends are whole labels or it is no part of a label either.
    const auto isWhole = [&](std::string_view end) { return isIndex(end) || end.starts_with('"') || labels.find(end); };
    const auto isRange = [&] {
        return text == ":" ||
               (!labels.find(text) && ((isWhole(first) && isWhole(last)) || labels.search(text, 1).empty()));
    };
    if (!(colon == std::string_view::npos ? isIndex(text) : isRange())) {
        return IndexRange::only(findLabel(info, mode, text));
    }
    if (isIndex(first) && isIndex(last)) {
        return parseRange(text, numbering);
    }
    const IndexRange range{isIndex(first) ? parseRange(std::string(first) + ":", numbering).begin
                                          : findLabel(info, mode, first),
                           isIndex(last) ? parseRange(":" + std::string(last), numbering).end
                                         : findLabel(info, mode, last) + std::uint64_t{1}};
    if (range.begin >= range.end) {
        throw UsageError(fmt::format("{} comes after {} in {}; a range runs in the mode's order",
                                     inQuotes(withoutDoubleQuotes(first)), inQuotes(withoutDoubleQuotes(last)),
                                     info.modeName(mode)));
    }
    return range;
}

} // namespace

std::string isolated(std::string_view text)
{
    // Hebrew to Arabic Extended, the direction marks, the presentation forms, and the right-to-left historic scripts.
    static constexpr auto kRightToLeft =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"\u0590", "\u0900"},
                                                                      {"\u200f", "\u2010"},
                                                                      {"\ufb1d", "\uff00"},
                                                                      {"\U00010800", "\U00011000"},
                                                                      {"\U0001e800", "\U0001f000"}});
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (std::ranges::any_of(kRightToLeft, [rest = text.substr(at)](const auto& range) {
                return rest >= range.first && rest < range.second;
            })) {
            return fmt::format("\u2068{}\u2069", text);
        }
    }
    return std::string(text);
}

bool hasLabels(const TensorInfo& info)
{
    return std::ranges::any_of(info.modes, [](const ModeInfo& mode) { return mode.labels != nullptr; });
}

std::string nameOfIndex(const ModeInfo& mode, std::uint64_t index)
{
    const std::string_view label = mode.labelOf(index);
    const bool runsTogether = label.find(',') != std::string_view::npos || parseReal(label);
    return fmt::format("{0}{1}{2}{3}{2}", toUser(index), label.empty() ? "" : " ", runsTogether ? "\"" : "",
                       isolated(label));
}

std::string labelOrIndex(const ModeInfo& mode, std::uint64_t index)
{
    return mode.labelOf(index).empty() ? std::to_string(toUser(index)) : isolated(mode.labelOf(index));
}

std::string typedIndex(const TensorInfo& info, std::size_t mode, Index index)
{
    const std::string label(info.modes[mode].labelOf(index));
    if (label.empty() || label.find('"') != std::string::npos || info.modes[mode].labels->find(label) != index) {
        return std::to_string(toUser(index));
    }
    return parseReal(label) || label.find(':') != std::string::npos ? '"' + label + '"' : label;
}

std::string typedMode(const TensorInfo& info, std::size_t mode)
{
    const std::string& name = info.modes[mode].name;
    const bool isPlain = !name.empty() && !parseReal(name) && name.find_first_of(" \t,'\"") == std::string::npos &&
                         std::ranges::count(info.modes, name, &ModeInfo::name) == 1;
    return isPlain ? name : std::to_string(toUser(mode));
}

std::string nameOfCells(std::span<const ModeInfo> modes, std::span<const IndexRange> cells)
{
    std::vector<std::string> names(cells.size());
    for (std::size_t mode = 0; mode < cells.size(); ++mode) {
        names[mode] = cells[mode].size() == 1 ? nameOfIndex(modes[mode], cells[mode].begin) : formatRange(cells[mode]);
    }
    return fmt::format("({})", fmt::join(names, ", "));
}

std::size_t findMode(const TensorInfo& info, std::string_view text, Numbering numbering)
{
    text = trimmed(text);
    const std::string_view name = withoutDoubleQuotes(text);
    const auto matches = [&](const auto& spelling) {
        std::vector<std::size_t> found;
        for (std::size_t mode = 0; !name.empty() && !parseReal(text) && mode < info.modes.size(); ++mode) {
            if (spelling(info.modes[mode].name) == spelling(name)) {
                found.push_back(mode);
            }
        }
        return found;
    };
    const auto exact = matches([](std::string_view own) { return own; });
    const std::vector<std::size_t> found = exact.empty() ? matches(lowercased) : exact;
    if (found.size() > 1) {
        throw UsageError(fmt::format("{} and {} are both named {}; give the number", modeLabel(found[0]),
                                     modeLabel(found[1]), inQuotes(name)));
    }
    std::vector<std::string_view> names = namesOf(info.modes);
    std::erase(names, std::string_view());
    if (found.empty() && !names.empty() && !parseReal(name)) {
        throw UsageError(unknownName("mode", name, names));
    }
    return found.empty() ? parseMode(name, numbering) : found[0];
}

std::vector<std::size_t> findModes(const TensorInfo& info, std::string_view text, Numbering numbering)
{
    std::vector<std::size_t> modes;
    for (const std::string_view piece : splitList(text)) {
        modes.push_back(findMode(info, piece, numbering));
    }
    return modes;
}

std::vector<std::string_view> splitList(std::string_view text)
{
    return text.find('"') == std::string_view::npos ? split(text, ",") : splitOutsideQuotes(text, ",");
}

IndexRange findRange(const TensorInfo& info, std::size_t mode, std::string_view text, Numbering numbering)
{
    requireMode(info.shape, mode);
    text = trimmed(text);
    if (!info.modes[mode].labels && text.find('"') != std::string_view::npos) {
        throw UsageError(
            fmt::format("{} has no labels, so {} must be given as numbers", info.modeName(mode), inQuotes(text)));
    }
    const IndexRange range =
        info.modes[mode].labels ? findInLabeledMode(info, mode, text, numbering) : parseRange(text, numbering);
    requireRange(info.shape, mode, range);
    return range;
}

std::string withLabelsFirst(const ModeInfo& mode, std::string_view text)
{
    const auto quoted = [&](std::string_view end) {
        end = trimmed(end);
        return isDigits(end) && mode.labels->find(end) ? fmt::format("\"{}\"", end) : std::string(end);
    };
    const std::size_t colon = rangeColonIn(text);
    if (!mode.labels || (colon != std::string_view::npos && mode.labels->find(trimmed(text)))) {
        return std::string(text);
    }
    return colon == std::string_view::npos ? quoted(text)
                                           : quoted(text.substr(0, colon)) + ":" + quoted(text.substr(colon + 1));
}

std::string typedRange(const TensorInfo& info, std::size_t mode, IndexRange range)
{
    const auto typed = [&](std::uint64_t index) { return typedIndex(info, mode, static_cast<Index>(index)); };
    std::string text = range.size() == 1 ? typed(range.begin) : formatRange(range);
    if (range.size() > 1 && withLabelsFirst(info.modes[mode], text) != text) {
        text = typed(range.begin) + ":" + typed(std::min(range.end, info.shape[mode]) - 1);
    }
    std::string bare = text;
    std::erase(bare, '"');
    return withLabelsFirst(info.modes[mode], bare) == text ? bare : text;
}

void noteIfLabelToo(const TensorInfo& info, std::size_t mode, std::string_view text, std::vector<Note>& notes,
                    Numbering numbering)
{
    text = trimmed(text);
    const IndexRange range = findRange(info, mode, text, numbering);
    const std::string asLabels = withLabelsFirst(info.modes[mode], text);
    try {
        if (asLabels == text || findRange(info, mode, asLabels, numbering) == range) {
            return;
        }
    } catch (const UsageError&) {
        return; // As labels, they would be no range.
    }
    notes.push_back({Note::Topic::Labels,
                     fmt::format("{} counts the indices of {}, and so gives the {} {}; to name labels, write {}", text,
                                 info.modeName(mode), range.size() == 1 ? "label" : "labels",
                                 typedRange(info, mode, range), asLabels)});
}

Index findIndex(const TensorInfo& info, std::size_t mode, std::string_view text, Numbering numbering)
{
    const IndexRange range = findRange(info, mode, text, numbering);
    if (range.size() != 1) {
        throw UsageError(fmt::format("{} is a range; give one index of {}", inQuotes(text), info.modeName(mode)));
    }
    return static_cast<Index>(range.begin);
}

std::vector<Index> findCell(const TensorInfo& info, std::string_view text)
{
    text = trimmed(text);
    text = isEnclosed(text, '(', ')') ? text.substr(1, text.size() - 2) : text;
    const std::size_t order = info.shape.order();
    auto pieces = splitOutsideQuotes(text, ",");
    pieces = pieces.size() == order ? pieces : splitOutsideQuotes(text, ", \t");
    if (pieces.size() != order) {
        throw UsageError("give " + counted(order, "index", "indices") + ", one per mode");
    }
    std::vector<Index> cell(order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        cell[mode] = findIndex(info, mode, pieces[mode]);
    }
    return cell;
}

std::complex<double> parseNumber(std::string_view typed)
{
    std::string text = lowercased(typed);
    std::erase(text, ' ');
    if (const auto real = parseReal(text)) {
        return *real;
    }
    // The imaginary part may start at any sign; only the right one leaves a number on both sides.
    for (std::size_t at = 0; at + 1 < text.size() && (text.back() == 'i' || text.back() == 'j');
         at = std::min(text.find_first_of("+-", at + 1), text.size())) {
        const auto real = at == 0 ? 0.0 : parseReal(text.substr(0, at));
        const auto imaginary = parseReal(text.substr(at, text.size() - at - 1));
        if (real && imaginary) {
            return {*real, *imaginary};
        }
    }
    throw UsageError(inQuotes(typed) + " is no number; write it like 2.5, nan or 1-2i");
}

std::string formatValue(const EntryBatch& entries, std::size_t entry)
{
    return entries.imaginary == nullptr ? formatExact(entries.values[entry])
                                        : fmt::format("{}{:+}i", entries.values[entry], entries.imaginary[entry]);
}

} // namespace tenscope

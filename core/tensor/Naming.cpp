#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

bool isEnclosed(std::string_view text, char open, char close)
{
    return text.size() >= 2 && text.front() == open && text.back() == close;
}

/// Only the plain spelling of an index is one: 00260881 is a label, if there is such a label.
bool meansNumbers(std::string_view text, const Labels& labels, std::uint64_t size)
{
    const auto number = parseWhole(text);
    const bool isPlain = number && *number <= size && std::to_string(*number) == text;
    return isPlain || (text.find_first_not_of("0123456789: ") == std::string_view::npos && !labels.find(text));
}

Index findLabel(const TensorInfo& info, std::size_t mode, std::string_view text)
{
    constexpr std::size_t kShown = 4;
    const Labels& labels = *info.modes[mode].labels;
    text = isEnclosed(text, '"', '"') ? text.substr(1, text.size() - 2) : text;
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

} // namespace

std::string nameOfIndex(const ModeInfo& mode, std::uint64_t index)
{
    const std::string_view label = mode.labelOf(index);
    return fmt::format("{}{}{}", toUser(index), label.empty() ? "" : " ", label);
}

std::string nameOfCells(std::span<const ModeInfo> modes, std::span<const IndexRange> cells)
{
    std::vector<std::string> names(cells.size());
    for (std::size_t mode = 0; mode < cells.size(); ++mode) {
        names[mode] = cells[mode].size() == 1 ? nameOfIndex(modes[mode], cells[mode].begin) : formatRange(cells[mode]);
    }
    return fmt::format("({})", fmt::join(names, ", "));
}

IndexRange findRange(const TensorInfo& info, std::size_t mode, std::string_view text, Numbering numbering)
{
    requireMode(info.shape, mode);
    text = trimmed(text);
    const LabelsPtr& labels = info.modes[mode].labels;
    const IndexRange range = !labels || meansNumbers(text, *labels, info.shape[mode])
                                 ? parseRange(text, numbering)
                                 : IndexRange::only(findLabel(info, mode, text));
    requireRange(info.shape, mode, range);
    return range;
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

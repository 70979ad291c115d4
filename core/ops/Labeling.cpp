#include "core/ops/Labeling.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/LabelFiles.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// The first and the last number of a run such as 0..23.
std::optional<std::pair<std::uint64_t, std::uint64_t>> numberRunIn(std::string_view text)
{
    const std::size_t dots = text.find("..");
    const auto first = dots != std::string_view::npos ? parseWhole(text.substr(0, dots)) : std::nullopt;
    const auto last = first ? parseWhole(text.substr(dots + 2)) : std::nullopt;
    return first && last && *first <= *last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

void requireLabelCount(std::uint64_t count, const TensorInfo& info, std::size_t mode, std::string_view advice = {})
{
    if (count != info.shape[mode]) {
        throw UsageError(fmt::format("{} given, but {} has {}{}", counted(count, "label is", "labels are"),
                                     info.modeName(mode), counted(info.shape[mode], "index", "indices"), advice));
    }
}

void appendUnquoted(Labels& labels, std::string_view label)
{
    const bool isQuoted = label.size() >= 2 && label.front() == '"' && label.back() == '"';
    labels.append(printable(isQuoted ? label.substr(1, label.size() - 2) : label));
}

Labels labelsOfList(std::string_view list, std::string_view separators = ",")
{
    Labels labels;
    for (const std::string_view label : splitOutsideQuotes(list, separators)) {
        appendUnquoted(labels, label);
    }
    return labels;
}

/// Empty lines are left out, unless the file has one line for each index with them.
Labels labelsOfFile(const std::string& path, std::uint64_t size, const Context& context)
{
    const LabelsPtr lines = readLabelLines(path, {}, context);
    Labels labels;
    for (std::size_t line = 0; line < lines->size(); ++line) {
        if (lines->size() == size || !(*lines)[line].empty()) {
            appendUnquoted(labels, (*lines)[line]);
        }
    }
    return labels.size() == 1 && size > 1 ? labelsOfList(lines->longest(), ",;") : labels;
}

} // namespace

TensorPtr withModeName(const SparseTensor& tensor, std::size_t mode, std::string_view name)
{
    requireMode(tensor.shape(), mode);
    std::vector<ModeInfo> modes = tensor.info().modes;
    modes[mode].name = printable(name);
    return tensor.withModes(std::move(modes));
}

TensorPtr withModeLabels(const SparseTensor& tensor, std::size_t mode, std::string_view text, const Context& context)
{
    requireMode(tensor.shape(), mode);
    Labels labels;
    if (const auto run = numberRunIn(text)) {
        requireLabelCount(run->second - run->first + 1, tensor.info(), mode);
        context.memory.require(32 * static_cast<double>(tensor.shape()[mode]), "the labels");
        for (std::uint64_t index = 0; index < tensor.shape()[mode]; ++index) {
            labels.append(std::to_string(run->first + index));
        }
    } else if (const auto file = labelFileIn(text)) {
        labels = atPlace(*file, [&] { return labelsOfFile(*file, tensor.shape()[mode], context); });
        requireLabelCount(labels.size(), tensor.info(), mode, "; the file needs one label to a line, and no header");
    } else {
        labels = labelsOfList(text);
        requireLabelCount(labels.size(), tensor.info(), mode,
                          labels.size() == 1 ? "; put commas between labels, or @ before a file's name" : "");
    }
    std::vector<ModeInfo> modes = tensor.info().modes;
    modes[mode].labels = std::make_shared<const Labels>(std::move(labels));
    return tensor.withModes(std::move(modes));
}

std::optional<std::string> labelFileIn(std::string_view text)
{
    if (text.starts_with('@') && text.find(",@") == std::string_view::npos &&
        text.find(", @") == std::string_view::npos) {
        return std::string(text.substr(1));
    }
    const bool isPath = text.find_first_of("./") != std::string_view::npos &&
                        text.find(',') == std::string_view::npos && !numberRunIn(text);
    return isPath ? std::optional(std::string(text)) : std::nullopt;
}

std::string textForLabelFile(const std::string& path)
{
    return labelFileIn(path) == path ? path : "@" + path;
}

} // namespace tenscope

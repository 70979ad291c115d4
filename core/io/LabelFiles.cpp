#include "core/io/LabelFiles.h"

#include "core/io/Content.h"
#include "core/io/ForeignContent.h"
#include "core/io/text/LineReader.h"
#include "core/tensor/Naming.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace tenscope {
namespace {

struct LabelFile {
    std::filesystem::path path;
    std::string modeName;
};

/// By the mode's number in the name, which counts from 1.
std::multimap<std::uint64_t, LabelFile> labelFilesIn(const std::filesystem::path& folder)
{
    constexpr std::string_view kPrefix = "mode-";
    std::multimap<std::uint64_t, LabelFile> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const std::string lower = lowercased(name);
        std::error_code ignored;
        if (!lower.starts_with(kPrefix) || !(lower.ends_with(".map") || lower.ends_with(".map.gz")) ||
            !entry->is_regular_file(ignored)) {
            continue;
        }
        const std::string middle = name.substr(kPrefix.size(), lower.rfind(".map") - kPrefix.size());
        const std::size_t dash = std::min(middle.find('-'), middle.size());
        if (const std::uint64_t number = parseWhole(middle.substr(0, dash)).value_or(0); number > 0) {
            files.insert({number, {entry->path(), printable(middle.substr(std::min(dash + 1, middle.size())))}});
        }
    }
    return files;
}

struct LabelLines {
    std::shared_ptr<Labels> labels = std::make_shared<Labels>();
    bool hasMore = false;
};

LabelLines readLabels(const std::filesystem::path& path, std::uint64_t most, const Context& context,
                      std::string_view member = {}, bool raw = false)
{
    FileSource file(path, context);
    Content content(file, member);
    refuseForeignContent(content.bytes().peek(4096), Expecting::Text);
    LineReader reader(content.bytes());
    LineCursor lines(reader);
    LabelLines result;
    while (auto line = lines.next()) {
        const std::string_view label =
            trimmed(line->substr(line->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
        if (result.labels->size() == most) {
            if (label.empty()) {
                continue;
            }
            result.hasMore = true;
            break;
        }
        if (label.find('\r') != std::string_view::npos) {
            throw InputError(lines.number(), "a carriage return without a line feed");
        }
        result.labels->append(raw ? std::string(label) : printable(label));
        context.memory.require(2 * static_cast<double>(result.labels->memoryBytes()), "the labels");
    }
    return result;
}

} // namespace

LabelsPtr readLabelLines(const std::filesystem::path& path, std::string_view member, const Context& context, bool raw)
{
    return readLabels(path, kMaxModeSize, context, member, raw).labels;
}

bool hasLabelFilesBeside(const std::filesystem::path& file)
{
    return canBeReadAgain(file) && !labelFilesIn(std::filesystem::absolute(file).parent_path()).empty();
}

bool wouldTakeOtherLabels(const std::filesystem::path& file, const Format& format, const TensorInfo& info,
                          const Context& context)
{
    if (format.name == "csv" && hasLabels(info)) {
        return false;
    }
    EntryTrailer later{.info = {info.shape}};
    const bool isCoordinateText = format.hasColumns() || format.name == "extended" || format.name == "sptensor";
    applyLabelFiles(std::filesystem::absolute(file).parent_path(), !isCoordinateText, later, context);
    for (std::size_t mode = 0; mode < later.info.modes.size(); ++mode) {
        const ModeInfo& own = info.modes[mode];
        const ModeInfo& read = later.info.modes[mode];
        const bool isMisnamed = !read.name.empty() && read.name != own.name &&
                                std::ranges::count(info.modes, read.name, &ModeInfo::name) > 0;
        if (read.labels && (isMisnamed || !own.labels || *own.labels != *read.labels)) {
            return true;
        }
    }
    return false;
}

void noteLabelFilesBeside(const std::filesystem::path& file, std::vector<Note>& notes)
{
    if (hasLabelFilesBeside(file)) {
        notes.push_back(
            {Note::Topic::Labels,
             "the .map files in its folder will be taken for its labels, whether they belong to it or not"});
    }
}

void applyLabelFiles(const std::filesystem::path& folder, bool onlyIfExact, EntryTrailer& trailer,
                     const Context& context)
{
    const Shape& shape = trailer.info.shape;
    const auto files = labelFilesIn(folder);
    std::vector<ModeInfo> modes = trailer.info.modes;
    modes.resize(shape.order());
    std::vector<std::string> taken;
    std::vector<std::string> misfits;
    for (const auto& [number, file] : files) {
        const std::string name = printable(file.path.filename().string());
        const std::size_t mode = number - 1;
        try {
            requireMode(shape, mode);
            if (files.count(number) > 1) {
                throw UsageError("another file labels the same mode");
            }
            const auto [labels, hasMore] = readLabels(file.path, shape[mode], context);
            if (hasMore || labels->size() < shape[mode]) {
                misfits.push_back(fmt::format("{} has {} lines than its mode has indices ({})", name,
                                              hasMore ? "more" : "fewer", formatCount(shape[mode])));
            }
            modes[mode].name = modes[mode].name.empty() ? file.modeName : modes[mode].name;
            modes[mode].labels = labels;
            taken.push_back(name);
        } catch (const LimitError& error) {
            trailer.lacksLabels = true;
            trailer.notes.push_back({Note::Topic::Labels, fmt::format("{} is left out: {}", name, error.what())});
        } catch (const Error& error) {
            misfits.push_back(fmt::format("{} is left out: {}", name, error.what()));
        }
    }
    if (onlyIfExact && (!misfits.empty() || trailer.lacksLabels)) {
        return;
    }
    if (!taken.empty()) {
        trailer.info.modes = modes;
        trailer.notes.push_back(
            {Note::Topic::Labels, fmt::format("labels taken from {}", fmt::join(taken, ", ")), misfits.empty()});
    }
    std::ranges::sort(misfits);
    for (const std::string& misfit : misfits) {
        trailer.notes.push_back({Note::Topic::Labels, misfit});
    }
}

} // namespace tenscope

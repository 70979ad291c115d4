#include "core/io/Folders.h"

#include "core/io/Formats.h"
#include "core/io/LabelFiles.h"
#include "core/io/text/TextSample.h"

namespace tenscope {
namespace {

/// 10x's files may have a sample's name before their own.
std::filesystem::path tenxFileBeside(const std::filesystem::path& matrix, std::initializer_list<std::string_view> names)
{
    const std::string own = matrix.filename().string();
    const std::size_t at = own.rfind("matrix.mtx");
    for (const std::string_view name : names) {
        for (const char* end : {".tsv.gz", ".tsv"}) {
            const auto path = matrix.parent_path() / own.substr(0, at).append(name).append(end);
            if (at != std::string::npos && canBeReadAgain(path)) {
                return path;
            }
        }
    }
    return {};
}

} // namespace

std::vector<Member> membersOfFolder(const std::filesystem::path& folder)
{
    std::vector<Member> members;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const ReadOptions none;
        const TextSample named({}, name, none);
        const bool isKnown =
            named.hasExtension(".txt .tar .tgz .zip") ||
            std::ranges::any_of(formats(), [&](const Format& format) { return named.hasExtension(format.extensions); });
        if (isKnown && !name.starts_with('.') && name == printable(name) && canBeReadAgain(entry->path())) {
            const bool isMain = name.ends_with(".index.json") || !tenxFileBeside(entry->path(), {"barcodes"}).empty();
            members.push_back({name, {}, isMain ? Member::Standing::Main : Member::Standing::Usual});
        }
        if (members.size() > kMaxMembers) {
            throw LimitError("the folder has over " + formatCount(kMaxMembers) + " tensor files");
        }
    }
    if (error) {
        throw FileError("list it", error.value());
    }
    std::ranges::sort(members, {}, &Member::name);
    return members;
}

void apply10xLabels(const std::filesystem::path& file, EntryTrailer& trailer, const Context& context)
{
    const std::array files{tenxFileBeside(file, {"features", "genes"}), tenxFileBeside(file, {"barcodes"})};
    if (files[0].empty() || files[1].empty() || trailer.info.shape.order() != 2) {
        return;
    }
    std::vector<ModeInfo> modes{{"genes"}, {"barcodes"}};
    for (std::size_t mode = 0; mode < 2; ++mode) {
        const std::string name = printable(files[mode].filename().string());
        const LabelsPtr lines = atPlace(name, [&] { return readLabelLines(files[mode], context); });
        if (lines->size() != trailer.info.shape[mode]) {
            trailer.notes.push_back(
                {Note::Topic::Labels,
                 name + " is left out, since it has another number of lines than its mode has indices"});
            continue;
        }
        // A gene's name follows its id.
        const std::string tab = printable("\t");
        auto labels = std::make_shared<Labels>();
        for (std::size_t index = 0; index < lines->size(); ++index) {
            std::string_view line = (*lines)[index];
            line.remove_prefix(mode == 0 && line.find(tab) != std::string_view::npos ? line.find(tab) + tab.size() : 0);
            labels->append(line.substr(0, line.find(tab)));
        }
        modes[mode].labels = labels;
    }
    trailer.info.modes = modes;
}

} // namespace tenscope

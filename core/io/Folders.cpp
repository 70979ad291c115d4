#include "core/io/Folders.h"

#include "core/io/Content.h"
#include "core/io/Formats.h"
#include "core/io/LabelFiles.h"
#include "core/io/text/TextSample.h"

namespace tenscope {
namespace {

using FileTest = std::function<bool(const std::filesystem::path&)>;

/// 10x's files may have a sample's name before their own.
std::filesystem::path tenxFileBeside(const std::filesystem::path& matrix, std::initializer_list<std::string_view> names,
                                     const FileTest& exists = canBeReadAgain)
{
    const std::string own = matrix.filename().string();
    const std::size_t at = own.rfind("matrix.mtx");
    for (const std::string_view name : names) {
        for (const char* end : {".tsv.gz", ".tsv"}) {
            const auto path = matrix.parent_path() / own.substr(0, at).append(name).append(end);
            if (at != std::string::npos && exists(path)) {
                return path;
            }
        }
    }
    return {};
}

FileTest isAmong(std::vector<Member> members)
{
    return [members = std::move(members)](const std::filesystem::path& path) {
        return std::ranges::count(members, path.string(), &Member::name) > 0;
    };
}

std::vector<Member> membersOfArchive(const std::filesystem::path& archive, const Context& context)
{
    try {
        FileSource file(archive, context);
        const Content content(file, "/");
    } catch (const MemberNeeded& choice) {
        return choice.members();
    }
    return {};
}

void requireFewFiles(const std::vector<Member>& members)
{
    if (members.size() > kMaxMembers) {
        throw LimitError("the folder has over " + formatCount(kMaxMembers) + " tensor files");
    }
}

/// Adds the folders that lie in it to `inner`.
std::vector<Member> filesOfFolder(const std::filesystem::path& folder, std::vector<std::string>& inner,
                                  std::error_code& error)
{
    std::vector<Member> members;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const ReadOptions none;
        const TextSample named({}, name, none);
        const bool isKnown =
            named.hasExtension(".txt .tar .tgz .zip") ||
            std::ranges::any_of(formats(), [&](const Format& format) { return named.hasExtension(format.extensions); });
        if (name.starts_with('.') || name != printable(name)) {
            continue;
        }
        if (std::error_code ignored; std::filesystem::is_directory(entry->symlink_status(ignored))) {
            inner.push_back(name);
        } else if (isKnown && canBeReadAgain(entry->path())) {
            const bool isMain = name.ends_with(".index.json") || !tenxFileBeside(entry->path(), {"barcodes"}).empty();
            members.push_back({name, {}, isMain ? Member::Standing::Main : Member::Standing::Usual});
        }
        requireFewFiles(members);
    }
    return members;
}

} // namespace

std::vector<Member> membersOfFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::vector<std::string> inner;
    std::vector<Member> members = filesOfFolder(folder, inner, error);
    if (error) {
        throw FileError("list it", error.value());
    }
    for (const std::string& name : inner) {
        std::vector<std::string> deeper;
        for (const Member& file : mainOrAll(filesOfFolder(folder / name, deeper, error))) {
            members.push_back({name + "/" + file.name, {}, Member::Standing::Scalar});
        }
        requireFewFiles(members);
    }
    std::ranges::sort(members, {}, &Member::name);
    return members;
}

std::vector<Member> mainOrAll(std::vector<Member> files)
{
    if (std::ranges::count(files, Member::Standing::Main, &Member::standing) > 0) {
        std::erase_if(files, [](const Member& file) { return file.standing != Member::Standing::Main; });
    }
    return files;
}

std::optional<std::string> obviousMember(const std::vector<Member>& members)
{
    std::vector<Member> matrices;
    std::ranges::copy_if(members, std::back_inserter(matrices), [exists = isAmong(members)](const Member& member) {
        return !tenxFileBeside(member.name, {"barcodes"}, exists).empty();
    });
    const std::vector<Member>& candidates = matrices.empty() ? members : matrices;
    return candidates.size() == 1 ? std::optional(candidates[0].name) : std::nullopt;
}

void apply10xLabels(const std::filesystem::path& file, const std::string& member, EntryTrailer& trailer,
                    const Context& context)
{
    const bool isPacked = member.find("matrix.mtx") != std::string::npos;
    const FileTest exists = isPacked ? isAmong(membersOfArchive(file, context)) : canBeReadAgain;
    const std::filesystem::path matrix = isPacked ? std::filesystem::path(member) : file;
    const std::array files{tenxFileBeside(matrix, {"features", "genes"}, exists),
                           tenxFileBeside(matrix, {"barcodes"}, exists)};
    if (files[0].empty() || files[1].empty() || trailer.info.shape.order() != 2) {
        return;
    }
    std::vector<ModeInfo> modes{{"genes"}, {"barcodes"}};
    for (std::size_t mode = 0; mode < 2; ++mode) {
        const std::string name = printable(files[mode].filename().string());
        const LabelsPtr lines = atPlace(name, [&] {
            return readLabelLines(isPacked ? file : files[mode], isPacked ? files[mode].string() : "", context);
        });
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

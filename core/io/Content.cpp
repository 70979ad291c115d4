#include "core/io/Content.h"

#include "core/base/Limits.h"
#include "core/io/Members.h"
#include "core/io/bytes/Archive.h"
#include "core/io/bytes/Gzip.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

using Wrapper = ArchiveReader::Kind;

std::optional<Wrapper> wrapperOf(std::string_view start)
{
    constexpr std::size_t kTarMagicAt = 257;
    if (start.starts_with("\x28\xb5\x2f\xfd") || (start.size() > 3 && start.substr(1, 3) == "\x2a\x4d\x18")) {
        return Wrapper::Zstd; // The second is a frame to skip, with which pzstd begins.
    }
    if (start.starts_with("\xfd\x37zXZ")) {
        return Wrapper::Xz;
    }
    if (start.starts_with("BZh")) {
        return Wrapper::Bzip2;
    }
    if (start.size() > kTarMagicAt && start[kTarMagicAt - 1] == '\0' &&
        start.substr(kTarMagicAt).starts_with("ustar")) {
        return Wrapper::Tar;
    }
    const auto first = firstZipMember(start);
    return first && !first->ends_with(".npy") && !first->ends_with("/data.pkl") ? std::optional(Wrapper::Zip)
                                                                                : std::nullopt;
}

/// Some kinds of file are zip archives without saying so.
void refuseDocuments(const std::filesystem::path& member)
{
    if (member == "[Content_Types].xml" || member == "mimetype" || member == "_rels/.rels" ||
        member == "docProps/app.xml" || member.string().starts_with("xl/w")) {
        throw InputError(0, "this is a spreadsheet or another office document; save the sheet as CSV");
    }
    if (member.filename() == "data.pkl") {
        throw InputError(0, "this is a TorchScript program; save its state_dict() with torch.save");
    }
}

std::string seekMember(ArchiveReader& archive, std::string_view wanted)
{
    std::vector<Member> members;
    while (const auto name = archive.nextMember()) {
        const std::filesystem::path path = *name;
        refuseDocuments(path);
        const bool isMain =
            path.stem() == path.parent_path().filename() && (path.extension() == ".mtx" || path.extension() == ".rb");
        if (wanted.empty() ? isMain : *name == wanted || path.filename() == wanted || wanted.starts_with(*name + "/")) {
            return *name;
        }
        // macOS packs a file of attributes beside each real one.
        if (!path.filename().string().starts_with("._")) {
            members.push_back({*name});
        }
    }
    throw MemberNeeded(std::move(members), wanted);
}

} // namespace

Content::Content(ByteSource& file, std::string_view member) : m_file(file)
{
    while (auto layer = unwrap(member)) {
        if (m_layers.size() == kMaxWrappers) {
            throw LimitError(fmt::format("archives are nested more than {} deep", kMaxWrappers));
        }
        m_layers.push_back(std::move(layer));
    }
}

Content::~Content()
{
    while (!m_layers.empty()) {
        m_layers.pop_back();
    }
}

std::unique_ptr<ByteSource> Content::unwrap(std::string_view member)
{
    if (startsAsGzip(bytes())) {
        return inflating(bytes(), m_hasTrailingBytes);
    }
    const auto wrapper = wrapperOf(bytes().peek(1024));
    if (!wrapper) {
        return nullptr;
    }
    auto archive = std::make_unique<ArchiveReader>(bytes(), *wrapper);
    if (wrapper == Wrapper::Zip || wrapper == Wrapper::Tar) {
        const std::string wanted(m_member.empty() ? member : m_innerMember);
        try {
            const std::string found = seekMember(*archive, wanted);
            m_innerMember = wanted.starts_with(found + "/") ? wanted.substr(found.size() + 1) : "";
            m_member += m_member.empty() ? found : "/" + found;
        } catch (const MemberNeeded& choice) {
            throw m_member.empty() ? MemberNeeded(choice) : choice.within(m_member);
        }
    } else if (!archive->nextMember()) {
        throw InputError(0, "the file is empty");
    }
    return archive;
}

void Content::verify()
{
    constexpr std::size_t kPiece = std::size_t{1} << 20U;
    for (std::size_t depth = m_layers.size(); depth-- > 0;) {
        while (m_layers[depth]->skip(kPiece) == kPiece) {
        }
    }
}

std::optional<std::string_view> firstZipMember(std::string_view start)
{
    constexpr std::size_t kLengthAt = 26;
    constexpr std::size_t kNameAt = 30;
    if (!start.starts_with("PK\x03\x04")) {
        return std::nullopt;
    }
    if (start.size() < kNameAt) {
        return "";
    }
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(start[at]); };
    return start.substr(kNameAt, byte(kLengthAt) + (byte(kLengthAt + 1) * 256));
}

} // namespace tenscope

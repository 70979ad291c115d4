#include "core/io/Preview.h"

#include "core/base/Text.h"
#include "core/io/Content.h"
#include "core/io/Folders.h"
#include "core/io/Recognition.h"
#include "core/io/TensorFile.h"

namespace tenscope {
namespace {

void collectLines(ByteSource& content, std::uint64_t first, std::size_t count, std::vector<TextLine>& lines)
{
    constexpr std::size_t kShownBytes = 200;
    if (content.peek(4096).find('\0') != std::string_view::npos) {
        return;
    }
    LineReader reader(content);
    LineCursor cursor(reader);
    for (auto line = cursor.next(); line && lines.size() < count; line = cursor.next()) {
        if (cursor.number() >= first) {
            std::string text(line->substr(0, std::min(line->find_last_not_of('\r') + 1, kShownBytes)));
            std::ranges::replace(text, '\t', ' ');
            lines.push_back({cursor.number(), printable(text) + (line->size() > kShownBytes + 1 ? "..." : "")});
        }
    }
}

/// If an archive has only one member, that may be an archive or a bundle itself.
std::vector<Member> membersWithin(const std::filesystem::path& path, const std::string& within, const Context& context)
{
    // Names are printable, so no member has this one, and the refusal lists those that there are.
    const ReadOptions none{.member = "\n"};
    try {
        if (canBeReadAgain(path)) {
            FileSource file(path, context);
            Content content(file, within.empty() ? none.member : within + "/" + none.member);
            if (Recognized(content.bytes(), path.filename().string(), {}).format().hasMembers()) {
                readTensor(path, {.member = within.empty() ? none.member : within + "/" + none.member}, context);
            }
        }
    } catch (const MemberNeeded& choice) {
        const std::vector<Member> members =
            within.empty() || choice.members().empty() || choice.members()[0].name.starts_with(within)
                ? choice.members()
                : choice.within(within).members();
        const auto inner = members.size() == 1 && members[0].name.size() > within.size()
                               ? membersWithin(path, members[0].name, context)
                               : std::vector<Member>();
        return inner.empty() ? members : inner;
    } catch (const Error&) {
        return {};
    }
    return {};
}

} // namespace

std::vector<TextLine> previewLines(const std::filesystem::path& path, const ReadOptions& options, std::uint64_t first,
                                   std::size_t count, const Context& context)
{
    std::vector<TextLine> lines;
    if (!canBeReadAgain(path)) {
        return lines;
    }
    try {
        FileSource file(path, context);
        collectLines(Content(file, options.member).bytes(), first, count, lines);
    } catch (const MemberNeeded& choice) {
        if (options.member.empty() && choice.members().size() == 1) {
            return previewLines(path, {.member = choice.members()[0].name}, first, count, context);
        }
    } catch (const Error&) {
        return lines;
    }
    return lines;
}

std::vector<Member> membersOf(const std::filesystem::path& path, const Context& context)
{
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
        return membersWithin(path, {}, context);
    }
    return mainOrAll(membersOfFolder(path));
}

} // namespace tenscope

#include "core/io/Recognition.h"

#include "core/io/Content.h"
#include "core/io/Folders.h"
#include "core/io/Members.h"
#include "core/io/text/TextSample.h"
#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {
namespace {

bool opensAsCoordinates(const TextSample& sample)
{
    const Context context{MemoryBudget(64 * TextSample::kBytes)};
    MemorySource text(sample.text);
    TensorBuilder ignored(context);
    try {
        formats().front().read(text, sample.options, ignored, context);
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool asksForTable(const ReadOptions& options)
{
    return options.time || options.skipsGaps || !options.words.empty() || options.value == "none";
}

const Format& formatResembling(const TextSample& sample)
{
    const auto found = std::ranges::find_if(
        formats(), [&](const Format& format) { return format.resembles != nullptr && format.resembles(sample); });
    // Programs pipe coordinates to Tenscope, so nothing else is guessed of a pipe that could hold them.
    const bool isPiped = sample.name.empty() && !asksForTable(sample.options);
    return found == formats().end() || (isPiped && opensAsCoordinates(sample)) ? formats().front() : *found;
}

} // namespace

Recognized::Recognized(ByteSource& content, std::string_view name, const ReadOptions& options) : m_content(content)
{
    if (content.peek(4096).find('\0') == std::string_view::npos) {
        m_text.emplace(content);
    }
    m_format = &formatOf(bytes(), options.format);
    const bool isNamedTns = TextSample({}, name, options).hasExtension(".tns") && !asksForTable(options);
    if (options.format.empty() && m_format == &formats().front() && !isNamedTns) {
        m_format = &formatResembling({bytes().peek(TextSample::kBytes), name, options});
    }
}

const Format* formatOfFile(const std::filesystem::path& path, const ReadOptions& options)
{
    if (!canBeReadAgain(path)) {
        return nullptr;
    }
    try {
        FileSource file(path, {});
        Content content(file, options.member);
        return &Recognized(content.bytes(), content.member().empty() ? path.filename().string() : content.member(),
                           options)
                    .format();
    } catch (const MemberNeeded& choice) {
        ReadOptions only = options;
        only.member = obviousMember(choice.members()).value_or("");
        return only.member.size() > options.member.size() ? formatOfFile(path, only) : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace tenscope

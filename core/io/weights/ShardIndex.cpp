#include "core/io/Members.h"
#include "core/io/binary/Safetensors.h"
#include "core/io/weights/Weights.h"

#include <nlohmann/json.hpp>

namespace tenscope {

bool startsAsShardIndex(std::string_view start)
{
    return trimmed(start).starts_with('{') && start.find("\"weight_map\"") != std::string_view::npos;
}

EntryTrailer readShardIndex(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context)
{
    using nlohmann::json;
    if (source.file().empty()) {
        throw InputError(0, "a checkpoint's index must be a file, with its shards beside it");
    }
    const auto length = std::filesystem::file_size(source.file());
    if (length > kMaxHeaderBytes) {
        throw LimitError("a checkpoint's index has at most " + formatBytes(kMaxHeaderBytes));
    }
    std::map<std::string, std::string> shards;
    try {
        json::parse(source.peek(length)).at("weight_map").get_to(shards);
    } catch (const json::exception&) {
        throw InputError(0, "the checkpoint's index is damaged");
    }
    std::vector<Member> members;
    std::ranges::transform(shards, std::back_inserter(members),
                           [](const auto& pair) { return Member{printable(pair.first), printable(pair.second)}; });
    std::vector<Note> notes;
    const auto place = static_cast<std::ptrdiff_t>(chooseMember(members, options.member, notes));
    const std::filesystem::path shard = std::next(shards.begin(), place)->second;
    const std::filesystem::path path = source.file().parent_path() / shard;
    if (shard.is_absolute() || std::ranges::count(shard, "..") > 0) {
        throw InputError(0, "the shard " + inQuotes(shard.string()) + " lies outside the folder of the index");
    }
    return atPlace(printable(shard.string()), [&] {
        if (!canBeReadAgain(path)) {
            throw InputError(0, "this shard is not beside the index");
        }
        FileSource file(path, context);
        return (startsAsTorch(file.peek(1024)) ? readTorch : readSafetensors)(file, {.member = members[place].name},
                                                                              sink, context);
    });
}

} // namespace tenscope

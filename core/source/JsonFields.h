#pragma once

#include "core/base/Table.h"

#include <nlohmann/json.hpp>

#include <filesystem>

// What the parts of a recipe's JSON share.
namespace tenscope {

using Json = nlohmann::ordered_json;

/// A key that this version does not know is most likely a slip, which must not pass in silence.
inline void requireKeys(const Json& object, const std::vector<std::string_view>& known)
{
    for (const auto& entry : object.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(known, entry.first) == known.end()) {
            throw UsageError(unknownName("key", entry.first, known));
        }
    }
}

/// A string's content, or a number's digits: all values go through the parsers that typed ones do.
inline std::string textOf(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : value.dump();
}

inline std::string listOf(const Json& array, std::string_view separator = ",")
{
    std::string text;
    for (const Json& item : array) {
        text.append(text.empty() ? "" : separator).append(textOf(item));
    }
    return text;
}

inline std::string relativeTo(const std::filesystem::path& folder, const std::filesystem::path& path)
{
    // A linked file keeps its own name; only the folders are resolved.
    const std::filesystem::path absolute = std::filesystem::absolute(path);
    return (std::filesystem::relative(absolute.parent_path(), folder) / absolute.filename())
        .lexically_normal()
        .string();
}

inline std::filesystem::path resolvedIn(const std::filesystem::path& folder, const std::string& path)
{
    return (folder / path).lexically_normal();
}

} // namespace tenscope

#pragma once

#include "core/base/Table.h"

#include <nlohmann/json.hpp>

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

inline std::string listOf(const Json& array)
{
    std::string text;
    for (const Json& item : array) {
        text += (text.empty() ? "" : ",") + textOf(item);
    }
    return text;
}

} // namespace tenscope

#pragma once

#include "app/flags/Flags.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/ReadReport.h"

#include <nlohmann/json.hpp>

namespace tenscope::app {

using Json = nlohmann::ordered_json;

/// Prints an object, with the notes' texts as its last key. JSON has no NaN or infinity, so those come out as null.
void printJson(Json object, const std::vector<Note>& notes);

/// `--json`, and `--json-from-0` for the Python client.
class JsonFlags {
public:
    void declare(const Flags& flags);
    bool isWanted() const { return m_numbering.has_value(); }
    /// JSON is the same whatever --numbering says. Call this once the other flags have been parsed.
    void useNumbering() const;

private:
    std::optional<Numbering> m_numbering;
};

} // namespace tenscope::app

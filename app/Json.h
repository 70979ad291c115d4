#pragma once

#include "core/tensor/ReadReport.h"

#include <nlohmann/json.hpp>

namespace tenscope::app {

using Json = nlohmann::ordered_json;

/// Prints an object, with the notes' texts as its last key. JSON has no NaN or infinity, so those come out as null.
void printJson(Json object, const std::vector<Note>& notes);

/// JSON is the same for all, so from here on modes and indices count from 1. The flags must have been parsed.
void useJsonNumbering();

} // namespace tenscope::app

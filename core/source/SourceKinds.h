#pragma once

#include "core/source/Source.h"

namespace tenscope {

// What the files of the kinds of source share.

Source fileFromJson(const Json& json, const std::filesystem::path& folder);
Source generatorFromJson(const Json& json, const std::filesystem::path& folder);
Source commandFromJson(const Json& json, const std::filesystem::path& folder);

/// Adds the keys `seed` and `parameters`. Every parameter is written out, so that nothing is left to a default.
Json withTuningJson(Json json, const Tuning& tuning, const std::filesystem::path& folder);
Source tunedAsInJson(const Source& source, const Json& json, const std::filesystem::path& folder);

/// The files that the settings name.
std::vector<std::filesystem::path> filesIn(const Tuning& tuning);

/// The value of the key `shape`, which may be null or missing.
std::optional<Shape> shapeInJson(const Json& json);
Json shapeAsJson(const std::optional<Shape>& shape);

} // namespace tenscope

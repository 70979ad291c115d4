#pragma once

#include "core/recipe/Recipe.h"

// What built-in generators and commands have in common: parameters, settings and a seed. A file has none of them.
namespace tenscope {

std::vector<Parameter> parametersOf(const Source& source);
Settings settingsOf(const Source& source);
std::uint64_t seedOf(const Source& source);

Source withSettings(Source source, Settings settings);
Source withSeed(Source source, std::uint64_t seed);

/// For a file or a command, the shape must bound every index.
Source withShape(Source source, const Shape& shape);

/// Sets a parameter as the user types it, or the seed under the key "seed". Throws a UsageError for a key or a value
/// that does not fit.
Source withValue(Source source, std::string_view key, std::string_view value);

/// The seed, and the settings that differ from the defaults: "seed 2, spread 5".
std::string describeTuning(const Source& source);

/// The files whose content decides the tensor.
std::vector<std::filesystem::path> filesBehind(const Input& input);

} // namespace tenscope

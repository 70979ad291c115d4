#pragma once

#include "core/generate/Generators.h"
#include "core/generate/like/Sketch.h"

#include <filesystem>

namespace tenscope {

// Sketches as .sketch files, which docs/look-alikes.md defines. What a released version wrote must always open.

inline constexpr std::size_t kMostSketchBytes = std::size_t{256} << 10U;

std::string sketchToText(const Sketch& sketch);
/// Throws an InputError for a sketch that is damaged, or newer than this program.
Sketch sketchFromText(std::string_view text);

/// The look-alike that a .sketch file opens as. Unset for a file of any other name.
std::optional<GeneratorSource> lookAlikeIn(const std::filesystem::path& path, const Context& context);

/// Reads a sketch, or sketches the tensor in any other file. The last one is remembered while its file stays the same.
std::shared_ptr<const Sketch> loadSketch(const std::filesystem::path& path, const Context& context);

} // namespace tenscope

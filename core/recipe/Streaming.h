#pragma once

#include "core/recipe/Loading.h"

namespace tenscope {

// Drawing and writing inputs that may not fit the memory budget.

/// A PartialVisitor gets what has been read so far, as a streamed tensor whose shape is that of its largest indices. It
/// can be drawn with up to kPartialSide bins along each axis.
inline constexpr int kPartialSide = 1024;
using PartialVisitor = std::function<void(const LoadedTensor&)>;

/// What becomes of entries beyond the budget, where the context allows both. If the disk is too small, they are
/// streamed.
enum class Beyond : std::uint8_t { Stream, Disk };

/// Loads an input; or streams it, so that the view can be drawn at up to that size without another pass. A file that
/// takes a while, and has no steps, is shown to `onPartial` now and then.
LoadedTensor loadForView(const Input& input, const View& view, PixelSize size, const Context& context,
                         TensorCache* cache = nullptr, const PartialVisitor& onPartial = {},
                         Beyond beyond = Beyond::Stream);

/// The steps that keep only some cells of a tensor, as a recipe holds them.
std::vector<std::string> stepsToKeep(const Selection& cells, const Shape& shape);

/// Writes an input's tensor, as a stream if need be. `notes` gets what the format could not hold.
LoadedTensor loadAndWrite(const Input& input, const std::filesystem::path& path, std::string_view format,
                          const Context& context, std::vector<Note>& notes);

} // namespace tenscope

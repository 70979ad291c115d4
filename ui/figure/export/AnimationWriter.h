#pragma once

#include "core/base/Context.h"
#include "core/render/color/Palette.h"

#include <QImage>

#include <filesystem>
#include <memory>

namespace tenscope::ui {

/// Writes an animation one frame at a time. The file appears whole on finish(), or not at all.
class AnimationWriter {
public:
    AnimationWriter() = default;
    AnimationWriter(const AnimationWriter&) = delete;
    AnimationWriter& operator=(const AnimationWriter&) = delete;
    virtual ~AnimationWriter() = default;

    /// All frames are opaque and equally large. `colors` are those that later frames may hold, besides this one's.
    virtual void add(const QImage& frame, std::span<const Color> colors) = 0;
    virtual void finish() = 0;
};

/// A GIF that plays for ever. A color has the same stand-in in all of its frames.
std::unique_ptr<AnimationWriter> makeGifWriter(const std::filesystem::path& path, double framesPerSecond);

/// An MP4, which the program ffmpeg encodes.
std::unique_ptr<AnimationWriter> makeMp4Writer(const std::filesystem::path& path, double framesPerSecond,
                                               const Context& context);

bool hasFfmpeg();

} // namespace tenscope::ui

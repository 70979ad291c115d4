#pragma once

#include "ui/figure/export/Series.h"

#include <filesystem>

namespace tenscope::ui {

// Drawing a recipe to its files: one picture, its numbers, a picture for each slice, or an animation.

struct FigureFiles {
    /// Only PNG and SVG can, and only if no source is a pipe.
    bool carriesRecipe = true;
    /// All slices along the view's third mode. A GIF or an MP4 plays them; with any other type, "slice.png" becomes
    /// "slice-007.png", and so on.
    bool allSlices = false;
    /// One of pictureTypes(), mp4 or npy; empty to go by the name.
    QString type = {};
};

/// Not if a source is a pipe or was sent, which a recipe could not read again.
bool canCarry(const Recipe& recipe);

bool isAnimationType(const QString& type);

/// Throws a UsageError unless writeFigure() would take the name. That includes an MP4 where ffmpeg is missing.
void requireFigureName(const std::filesystem::path& path, const FigureFiles& files);

/// A name that ends in .npy gets the binned numbers. Returns what was cut or left out for lack of room.
std::vector<Note> writeFigure(const Recipe& recipe, const LoadedTensor& loaded, const std::filesystem::path& path,
                              const FigureFiles& files, const Context& context);

std::vector<Note> writeAnimation(const PictureSeries& series, const std::filesystem::path& path, const QString& type,
                                 const Context& context);

} // namespace tenscope::ui

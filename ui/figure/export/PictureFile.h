#pragma once

#include "ui/figure/export/Picture.h"

#include <QStringList>

namespace tenscope::ui {

/// The extensions of the types that can be written: png, svg, pdf, and then whatever Qt has a writer for.
QStringList pictureTypes();

/// Throws a UsageError unless savePicture() would take the name.
void requirePictureName(const std::filesystem::path& path);

/// Writes the type that the name's extension picks, whole or not at all; the path "-" is a PNG on standard output.
/// PNG and SVG carry `recipe`, unless it is empty.
void savePicture(const Picture& picture, const std::filesystem::path& path, const std::string& recipe = {});

struct FigureFiles {
    /// If its type can, and if its source can be read again.
    bool carriesRecipe = true;
    /// A file for each slice: "slice.png" becomes "slice-007.png", and so on.
    bool allSlices = false;
};

/// Draws a recipe and saves it. A name that ends in .npy gets the binned numbers instead.
void writeFigure(const Recipe& recipe, const LoadedTensor& loaded, const std::filesystem::path& path, FigureFiles files,
                 const Context& context);
bool namesBins(const std::filesystem::path& path);
/// Empty if the file carries none.
std::string readCarriedRecipe(const std::filesystem::path& path);

} // namespace tenscope::ui

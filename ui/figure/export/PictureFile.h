#pragma once

#include "ui/figure/export/Picture.h"

#include <QStringList>

class QBuffer;

namespace tenscope::ui {

/// The extensions of the types that can be written: png, svg, pdf, and then whatever Qt has a writer for.
QStringList pictureTypes();

/// Throws a UsageError unless savePicture() would take the name.
void requirePictureName(const std::filesystem::path& path, const QString& type = {});

/// Writes the file whole or not at all. Without a `type`, the extension picks one, and "-" is a PNG on standard output.
/// PNG and SVG carry `recipe`, unless it is empty.
void savePicture(const Picture& picture, const std::filesystem::path& path, const std::string& recipe = {},
                 const QString& type = {});

struct FigureFiles {
    /// Only PNG and SVG can, and only if no source is a pipe.
    bool carriesRecipe = true;
    /// A file for each slice: "slice.png" becomes "slice-007.png", and so on.
    bool allSlices = false;
    /// One of pictureTypes(), or npy; empty to go by the name.
    QString type = {};
};

/// Draws a recipe and saves it. A name that ends in .npy gets the binned numbers instead.
void writeFigure(const Recipe& recipe, const LoadedTensor& loaded, const std::filesystem::path& path,
                 const FigureFiles& files, const Context& context);
bool namesBins(const std::filesystem::path& path, const QString& type = {});
/// Empty if the file carries none.
std::string readCarriedRecipe(const std::filesystem::path& path);

/// Opens the buffer on a file's content. QFile cannot open a file whose name is not UTF-8.
void readInto(QBuffer& buffer, const std::filesystem::path& path);

} // namespace tenscope::ui

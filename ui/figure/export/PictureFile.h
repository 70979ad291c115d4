#pragma once

#include "ui/figure/export/Picture.h"

#include <QStringList>

class QBuffer;

namespace tenscope::ui {

/// `type` if it is given, and else the name's extension in lower case.
QString typeOf(const std::filesystem::path& path, const QString& type = {});

/// The extensions of the types that can be written: png, svg, pdf, gif, and then whatever Qt has a writer for.
QStringList pictureTypes();

/// Those of them that are worth offering for a figure.
QStringList usefulPictureTypes();

/// Throws a UsageError for a transparent surface.
void requireOpaque(const Surface& surface);

/// Throws a UsageError unless savePicture() would take the name.
void requirePictureName(const std::filesystem::path& path, const QString& type = {});

/// Writes the file whole or not at all. Without a `type`, the extension picks one, and "-" is a PNG on standard output.
/// PNG and SVG carry `recipe`, unless it is empty.
void savePicture(const Picture& picture, const std::filesystem::path& path, const std::string& recipe = {},
                 const QString& type = {});

/// Empty if the file carries none.
std::string readCarriedRecipe(const std::filesystem::path& path);

/// Opens the buffer on a file's content. QFile cannot open a file whose name is not UTF-8.
void readInto(QBuffer& buffer, const std::filesystem::path& path);

} // namespace tenscope::ui

#pragma once

#include "core/recipe/Loading.h"
#include "core/render/Frame.h"
#include "ui/figure/Surface.h"

#include <QImage>

// Figures as images and files. All but bare ones need a QGuiApplication, for their fonts.
namespace tenscope::ui {

/// The surface of a picture file. Text and margins grow with its size.
Surface surfaceOf(PixelSize size, Background background = Background::Light);

QImage drawPicture(const Surface& surface, const std::function<void(QPainter&)>& paint);

/// A frame with its heading, axes and color bar.
QImage drawPicture(const Surface& surface, const Frame& frame, const QString& title);

/// The picture that a recipe describes.
QImage drawPicture(const Recipe& recipe, const LoadedTensor& loaded, const Context& context = {},
                   Background background = Background::Light);

QString titleOf(const Input& input, const FigureOptions& figure = {});

/// Throws a UsageError unless savePicture() would take the name.
void requirePictureName(const std::filesystem::path& path);

/// Writes a PNG, whole or not at all. The path "-" is standard output.
void savePicture(const QImage& picture, const std::filesystem::path& path);

} // namespace tenscope::ui

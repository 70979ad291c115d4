#pragma once

#include "ui/figure/export/Picture.h"

namespace tenscope::ui {

/// A small picture of a tensor's first two modes, on white and 256 pixels at most; null if there is none to draw.
QImage thumbnailOf(const LoadedTensor& loaded, Show show, const Context& context);

struct ContactTile {
    QImage image;
    QString name;
    QString facts;
};

/// So many tiles still fit the largest picture.
inline constexpr std::size_t kMostContactTiles = 1500;

/// The tiles in rows, each with its two lines below it.
Picture contactSheetOf(const std::vector<ContactTile>& tiles, const QString& title);

} // namespace tenscope::ui

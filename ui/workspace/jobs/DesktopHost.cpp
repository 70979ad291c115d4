#include "ui/workspace/jobs/DesktopHost.h"

#include "core/base/Context.h"
#include "ui/figure/export/PictureFile.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

namespace tenscope::ui {
namespace {

GrayPicture readPicture(const std::filesystem::path& path)
{
    QBuffer file;
    readInto(file, path);
    QImageReader reader(&file);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QImage picture = reader.read();
    if (picture.isNull()) {
        throw InputError(0, "cannot read the picture: " + reader.errorString().toStdString());
    }
    // What is transparent shows the white behind it, whatever color it hides.
    QImage gray(picture.size(), QImage::Format_Grayscale8);
    gray.fill(Qt::white);
    QPainter(&gray).drawImage(gray.rect(), picture);
    GrayPicture result{gray.width(), gray.height(), {}};
    for (int y = 0; y < gray.height(); ++y) {
        result.pixels.insert(result.pixels.end(), gray.constScanLine(y), gray.constScanLine(y) + gray.width());
    }
    return result;
}

} // namespace

const Host& desktopHost()
{
    static const Host kHost{readPicture, readCarriedRecipe};
    return kHost;
}

} // namespace tenscope::ui

#include "ui/figure/export/PictureFile.h"

#include "core/io/bytes/ByteSource.h"
#include "core/platform/OutputFile.h"
#include "core/recipe/Recipe.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/AnimationWriter.h"

#include <QBuffer>
#include <QImageReader>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QXmlStreamReader>

namespace tenscope::ui {
namespace {

constexpr auto kCarriedKey = "tenscope-recipe";

QByteArray asSvg(const Picture& picture, const std::string& recipe)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setViewBox(QRectF({0, 0}, picture.surface.size));
    // At any other resolution, Qt writes font sizes that do not match the layout.
    svg.setResolution(72);
    QPainter painter(&svg);
    picture.paint(painter);
    painter.end();

    const QSize pixels = picture.pixels();
    const auto lengthOf = [&](int side) {
        return picture.dpi > 0 ? QString::number(side / picture.dpi) + QStringLiteral("in") : QString::number(side);
    };
    const QString family = QString(picture.surface.family).remove(QRegularExpression(QStringLiteral("[^\\w .-]")));
    const bool isGeneric = QStringList{"serif", "sans-serif", "monospace"}.contains(family, Qt::CaseInsensitive);
    QString head = QStringLiteral("<style>image { image-rendering: crisp-edges; image-rendering: pixelated }\n"
                                  "text { font-family: %1, 'DejaVu Sans', Arial, sans-serif }</style>")
                       .arg(family.isEmpty() ? QStringLiteral("Inter") : (isGeneric ? family : u'\'' + family + u'\''));
    if (!recipe.empty()) {
        head +=
            QStringLiteral("\n<metadata id='%1'>%2</metadata>")
                .arg(QLatin1String(kCarriedKey),
                     toQt(recipe).toHtmlEscaped().replace(QChar(0xfffe), "\\ufffe").replace(QChar(0xffff), "\\uffff"));
    }
    QString text = QString::fromUtf8(buffer.data());
    // XML has no way to write these characters, and Qt passes them on. The recipe has them as JSON escapes.
    text.replace(QRegularExpression(QStringLiteral("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x{fffe}\\x{ffff}]")),
                 QString(QChar::ReplacementCharacter));
    const qsizetype title = text.indexOf(QStringLiteral("<title>"));
    text.replace(title, text.indexOf(QStringLiteral("<defs>")) - title, head + u'\n');
    text.insert(text.indexOf(QStringLiteral("<svg")) + 4,
                QStringLiteral(" width='%1' height='%2'").arg(lengthOf(pixels.width()), lengthOf(pixels.height())));
    return text.toUtf8();
}

QByteArray asPdf(const Picture& picture)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    const double dpi = picture.dpi > 0 ? picture.dpi : kScreenDpi;
    pdf.setCreator(QStringLiteral("Tenscope"));
    pdf.setPageLayout({QPageSize(QSizeF(picture.pixels()) / dpi, QPageSize::Inch, {}, QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    // A page has whole points, so it may be a little smaller than was asked for.
    const qreal scale =
        std::min(pdf.width() / picture.surface.size.width(), pdf.height() / picture.surface.size.height());
    painter.scale(scale, scale);
    picture.paint(painter);
    painter.end();
    return buffer.data();
}

QByteArray asRaster(const Picture& picture, const QString& type, const std::string& recipe)
{
    if (!QStringList{"png", "tif", "tiff", "webp"}.contains(type)) {
        requireOpaque(picture.surface);
    }
    QImage image = picture.image();
    if ((type == u"ico" || type == u"cur") && std::max(image.width(), image.height()) > 256) {
        throw UsageError("this type of picture holds at most 256x256 pixels");
    }
    if (picture.dpi > 0) {
        constexpr double kMetersPerInch = 0.0254;
        image.setDotsPerMeterX(qRound(picture.dpi / kMetersPerInch));
        image.setDotsPerMeterY(image.dotsPerMeterX());
    }
    QBuffer buffer;
    QImageWriter writer(&buffer, type.toLatin1());
    // For PNG, "quality" trades size for time and loses nothing; 80 is three times as fast as the default.
    writer.setQuality(type == u"png" ? 80 : 100);
    writer.setCompression(type.startsWith(u"tif") ? 1 : -1);
    if (!recipe.empty() && type == u"png") {
        image.setText(QLatin1String(kCarriedKey), toQt(recipe));
    }
    if (!writer.write(image)) {
        throw Error("the picture could not be encoded: " + writer.errorString().toStdString());
    }
    return buffer.data();
}

} // namespace

QString typeOf(const std::filesystem::path& path, const QString& type)
{
    return !type.isEmpty() ? type : (path == "-" ? QStringLiteral("png") : fromPath(path.extension()).mid(1).toLower());
}

QStringList pictureTypes()
{
    QStringList types{"png", "svg", "pdf", "gif"};
    std::ranges::transform(QImageWriter::supportedImageFormats(), std::back_inserter(types),
                           [](const QByteArray& type) { return QString::fromLatin1(type); });
    types.removeDuplicates();
    return types;
}

QStringList usefulPictureTypes()
{
    QStringList types{"png", "pdf", "svg", "tiff", "jpg", "webp"};
    types.removeIf([known = pictureTypes()](const QString& type) { return !known.contains(type); });
    return types;
}

void requireOpaque(const Surface& surface)
{
    if (surface.transparent) {
        throw UsageError("this type of picture cannot be transparent");
    }
}

void requirePictureName(const std::filesystem::path& path, const QString& givenType)
{
    if (const QString type = typeOf(path, givenType); type != u"png" && !pictureTypes().contains(type)) {
        throw UsageError(printable(path.string()) +
                         ": the name does not tell which type of picture to write; end it in ." +
                         usefulPictureTypes().join(QStringLiteral(", .")).toStdString());
    }
}

void savePicture(const Picture& picture, const std::filesystem::path& path, const std::string& recipe,
                 const QString& givenType)
{
    requirePictureName(path, givenType);
    atPlace(path.string(), [&] {
        const QString type = typeOf(path, givenType);
        if (type == u"gif") {
            requireOpaque(picture.surface);
            const auto writer = makeGifWriter(path, 1);
            writer->add(picture.image(), {});
            writer->finish();
            return;
        }
        const QByteArray bytes = type == u"svg" ? asSvg(picture, recipe)
                                                : (type == u"pdf" ? asPdf(picture) : asRaster(picture, type, recipe));
        writeFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
    });
}

std::string readCarriedRecipe(const std::filesystem::path& path)
{
    QBuffer file;
    readInto(file, path);
    if (typeOf(path) == u"png") {
        return QImageReader(&file, "png").text(QLatin1String(kCarriedKey)).toStdString();
    }
    for (QXmlStreamReader xml(&file); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::StartElement &&
            xml.attributes().value("id") == QLatin1String(kCarriedKey)) {
            return xml.readElementText().toStdString();
        }
    }
    return {};
}

void readInto(QBuffer& buffer, const std::filesystem::path& path)
{
    constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
    FileSource file(path, {});
    std::string piece(std::size_t{1} << 20U, '\0');
    while (const std::size_t count = file.read(piece)) {
        if (buffer.buffer().append(piece.data(), static_cast<qsizetype>(count)).size() > qsizetype{kMostBytes}) {
            throw LimitError("a picture file has at most " + formatBytes(kMostBytes));
        }
    }
    buffer.open(QIODevice::ReadOnly);
}

} // namespace tenscope::ui

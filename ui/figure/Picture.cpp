#include "ui/figure/Picture.h"

#include "core/base/OutputFile.h"
#include "core/recipe/Tuning.h"
#include "core/render/ViewEdits.h"
#include "ui/figure/Cells.h"
#include "ui/figure/Figure.h"
#include "ui/figure/QtText.h"

#include <QBuffer>
#include <QPainter>

namespace tenscope::ui {
Surface surfaceOf(PixelSize size, Background background)
{
    const auto timesAsLargeAs = [&](double width, double height) {
        return std::min(size.width / width, size.height / height);
    };
    const double ratio = std::max(timesAsLargeAs(1024, 768), std::min(timesAsLargeAs(360, 240), 1.0));
    if (ratio < 0.5) {
        throw UsageError("a picture with axes needs at least 180x120 pixels; --bare draws the data alone");
    }
    return {QSizeF(size.width, size.height) / ratio, ratio, background};
}

QImage drawPicture(const Surface& surface, const std::function<void(QPainter&)>& paint)
{
    QImage picture((surface.size * surface.pixelRatio).toSize(), QImage::Format_RGB32);
    if (picture.isNull()) {
        throw LimitError("there is not enough memory for the picture");
    }
    QPainter painter(&picture);
    painter.scale(surface.pixelRatio, surface.pixelRatio);
    paint(painter);
    return picture;
}

QImage drawPicture(const Surface& surface, const Frame& frame, const QString& title)
{
    return drawPicture(surface, [&](QPainter& painter) {
        paintFigure(painter, layoutFor(surface, frame, frame.viewport), frame, title);
    });
}

QImage drawPicture(const Recipe& recipe, const LoadedTensor& loaded, const Context& context, Background background)
{
    const View view = recipe.figure.bare ? recipe.view : withVectorAcross(recipe.view, loaded.tensor->shape());
    if (recipe.figure.bare && view.arrangement.layout != Layout::Single) {
        throw UsageError("only the single layout can be drawn bare");
    }
    const Plane plane = resolvePlane(*loaded.tensor, view, context);
    if (recipe.figure.bare) {
        return imageOf(renderFrame({loaded.tensor, loaded.summary, plane, plane.visible(view.viewport), view.colors,
                                    recipe.figure.size, background},
                                   context));
    }
    const SceneRequest request{surfaceOf(recipe.figure.size, background), loaded, plane, view};
    const QString title = titleOf(recipe.input, recipe.figure);
    if (const ScenePtr scene = sceneFor(request, context)) {
        return drawPicture(request.surface, [&](QPainter& painter) { scene->paint(painter, title); });
    }
    return drawPicture(request.surface, *frameFor(request, nullptr, context), title);
}

QString titleOf(const Input& input, const FigureOptions& figure)
{
    std::string title = input.name();
    if (input.generator() != nullptr) {
        title.append(" ").append(input.generator()->shape.toString(" × "));
    }
    if (input.file() == nullptr) {
        title.append(", ").append(describeTuning(input.source));
    }
    return toQt(figure.title.value_or(title));
}

void requirePictureName(const std::filesystem::path& path)
{
    if (path != "-" && lowercased(path.extension().string()) != ".png") {
        throw UsageError(printable(path.string()) + ": pictures are written as PNG, so the name must end in .png");
    }
}

void savePicture(const QImage& picture, const std::filesystem::path& path)
{
    requirePictureName(path);
    atPlace(path.string(), [&] {
        // For PNG, "quality" trades size for time and loses nothing; 80 is three times as fast as the default.
        QBuffer png;
        if (!picture.save(&png, "png", 80)) {
            throw Error("the picture could not be encoded");
        }
        writeFile(path, {png.data().constData(), static_cast<std::size_t>(png.size())});
    });
}

} // namespace tenscope::ui

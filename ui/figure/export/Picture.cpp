#include "ui/figure/export/Picture.h"

#include "core/recipe/Recipe.h"
#include "core/render/index/TileCache.h"
#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/parts/FigureLayout.h"

#include <QPainter>

namespace tenscope::ui {
namespace {

LoadedTensor renamed(LoadedTensor loaded, const FigureOptions& figure, const View& view)
{
    std::vector<ModeInfo> modes = loaded.tensor->info().modes;
    if (figure.modeNames.size() > modes.size()) {
        throw UsageError("there are " + counted(figure.modeNames.size(), "name", "names") + " for " +
                         counted(modes.size(), "mode", "modes"));
    }
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const bool onAxes = view.isAxis(mode) && view.arrangement.kind().isOnePlot && !figure.bare;
        const bool named = mode < figure.modeNames.size() && !figure.modeNames[mode].empty();
        modes[mode].name = named ? figure.modeNames[mode] : modes[mode].name;
        const bool labeled = figure.labels && modes[mode].labels &&
                             (!onAxes || FigureLayout::canShow(*modes[mode].labels, surfaceOf(figure)));
        modes[mode].labels = labeled ? modes[mode].labels : nullptr;
    }
    loaded.tensor = loaded.tensor->withModes(std::move(modes));
    return loaded;
}

Picture barePictureOf(const SceneRequest& request, const FigureOptions& figure, const Context& context)
{
    if (!request.view.arrangement.kind().isOnePlot) {
        throw UsageError("only the single layout can be drawn bare");
    }
    const auto frame = std::make_shared<const Frame>(request.render(request.frames(figure.size), context));
    const QImage image = imageOf(*frame, request.surface);
    return {request.surface, [image](QPainter& painter) { drawPixels(painter, image.rect(), image); }, image, frame,
            figure.dpi};
}

} // namespace

QImage Picture::image() const
{
    if (!bare.isNull()) {
        return bare;
    }
    QImage picture(pixels(), surface.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (picture.isNull()) {
        throw LimitError("there is not enough memory for the picture");
    }
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.scale(surface.pixelRatio, surface.pixelRatio);
    paint(painter);
    return picture;
}

Surface surfaceOf(const FigureOptions& figure)
{
    const PixelSize size = figure.size;
    const auto timesAsLargeAs = [&](double width, double height) {
        return std::min(size.width / width, size.height / height);
    };
    const double wanted = figure.textScale > 0
                              ? figure.textScale
                              : (figure.dpi > 0 ? figure.dpi / 120 : std::max(timesAsLargeAs(1024, 768), 1.0));
    const double ratio = figure.bare ? 1 : std::min(wanted, timesAsLargeAs(360, 240));
    if (!figure.bare && timesAsLargeAs(360, 240) < 0.5) {
        throw UsageError("a picture with axes needs at least 180x120 pixels; --bare draws the data alone");
    }
    return {QSizeF(size.width, size.height) / ratio,
            ratio,
            figure.paper == Paper::Dark ? Background::Dark : Background::Light,
            figure.paper == Paper::Transparent,
            figure.heading,
            figure.colorBar};
}

Picture pictureOf(const ScenePtr& scene, const QString& title, double dpi)
{
    return {scene->surface(),
            [scene, title](QPainter& painter) { scene->paint(painter, title); },
            {},
            {scene, &scene->key()},
            dpi};
}

Picture pictureOf(const Recipe& recipe, const LoadedTensor& loaded, const Context& context,
                  const std::shared_ptr<EntrySupply>& supply, const std::optional<ColorScale>& scale)
{
    const FigureOptions& figure = recipe.figure;
    const View view = figure.bare ? recipe.view : withVectorAcross(recipe.view, loaded.tensor->shape());
    const LoadedTensor named = renamed(loaded, figure, view);
    const SceneRequest request{
        surfaceOf(figure), named, resolvePlane(*named.tensor, view, context), view, {}, supply, scale};
    if (figure.bare) {
        return barePictureOf(request, figure, context);
    }
    return pictureOf(sceneFor(request, context), titleOf(recipe), figure.dpi);
}

void forEachSlicePicture(Recipe recipe, const LoadedTensor& loaded, const Context& context,
                         const std::function<void(Index)>& announce,
                         const std::function<void(const Picture&, const Recipe&, Index)>& take)
{
    if (loaded.report.streamed) {
        throw LimitError("frames need a tensor that fits the memory budget");
    }
    SliceSeries series(*loaded.tensor, recipe.view, context);
    const auto tiles = std::make_shared<TileCache>(loaded.tensor);
    for (std::size_t step = 0; step < 2 * series.size(); ++step) {
        context.reportProgress(static_cast<double>(step) / static_cast<double>(2 * series.size()));
        const std::size_t slice = step % series.size();
        recipe.view = series.viewOf(slice);
        if (step < series.size()) {
            announce(series.indexOf(slice));
            series.include(pictureOf(recipe, loaded, context, tiles).frame->grid);
        } else {
            take(pictureOf(recipe, loaded, context, tiles, series.scale()), recipe, series.indexOf(slice));
        }
        std::ranges::for_each(tiles->takeWanted(), [&](const TileKey& key) { tiles->build(key, context); });
    }
}

QString titleOf(const Input& input, const FigureOptions& figure)
{
    return toQt(figure.title.value_or(input.source.title()));
}

QString titleOf(const Recipe& recipe)
{
    return recipe.reference && !recipe.figure.title
               ? QStringLiteral("A: %1    B: %2").arg(titleOf(recipe.input), titleOf(*recipe.reference))
               : titleOf(recipe.input, recipe.figure);
}

} // namespace tenscope::ui

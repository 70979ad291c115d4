#include "ui/figure/export/Picture.h"

#include "core/recipe/Caption.h"
#include "core/recipe/Recipe.h"
#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/figure/parts/Cells.h"
#include "ui/figure/scenes/GridScene.h"

#include <QFontDatabase>
#include <QPainter>

namespace tenscope::ui {
namespace {

LoadedTensor renamed(LoadedTensor loaded, const FigureOptions& figure)
{
    std::vector<ModeInfo> modes = loaded.tensor->info().modes;
    if (figure.modeNames.size() > modes.size()) {
        throw UsageError("there are " + counted(figure.modeNames.size(), "name", "names") + " for " +
                         counted(modes.size(), "mode", "modes"));
    }
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const bool named = mode < figure.modeNames.size() && !figure.modeNames[mode].empty();
        modes[mode].name = named ? figure.modeNames[mode] : modes[mode].name;
        modes[mode] = figure.labels ? modes[mode] : ModeInfo{modes[mode].name, {}, {}, modes[mode].groups};
    }
    if (modes != loaded.tensor->info().modes) {
        loaded.tensor = loaded.tensor->withModes(std::move(modes));
    }
    return loaded;
}

SceneRequest requestFor(const Recipe& recipe, const LoadedTensor& loaded, const Surface& surface,
                        const Context& context)
{
    const View view = recipe.figure.bare ? recipe.view : withVectorAcross(recipe.view, loaded.tensor->shape());
    const LoadedTensor named = renamed(loaded, recipe.figure);
    return {surface, named, resolvePlane(*named.tensor, view, context), view};
}

/// Qt would silently take another font.
void requireFont(const QString& family)
{
    static const QStringList kGeneric{"", "serif", "sans-serif", "monospace"};
    const QStringList families =
        kGeneric.contains(family, Qt::CaseInsensitive) ? QStringList{family} : QFontDatabase::families();
    if (std::ranges::none_of(families, [&](const QString& known) {
            return known.section(QStringLiteral(" ["), 0, 0).compare(family, Qt::CaseInsensitive) == 0;
        })) {
        throw UsageError("the font " + inQuotes(family.toStdString()) +
                         " is not installed; serif, sans-serif and monospace always work");
    }
}

/// Without what square cells leave blank, but large enough for the heading and the color bar.
Surface cropped(const Scene& scene)
{
    Surface surface = scene.surface();
    const QSizeF least = QSizeF(surface.heading ? 360 : 120, 120).boundedTo(surface.size);
    const QSizeF pixels = (surface.size - scene.slack()).expandedTo(least) * surface.pixelRatio;
    surface.size = QSizeF(std::ceil(pixels.width() - 1e-6), std::ceil(pixels.height() - 1e-6)) / surface.pixelRatio;
    return surface;
}

Picture barePictureOf(SceneRequest request, const FigureOptions& figure, const Context& context)
{
    if (!request.view.arrangement.kind().isOnePlot) {
        throw UsageError("only the single layout can be drawn bare");
    }
    FrameRequest wanted = request.frames(figure.size);
    if (request.view.arrangement.aspect == Aspect::Square && !figure.keepsSize) {
        wanted.size = wanted.viewport.sizeWithin(figure.size);
        request.surface.size = QSizeF(wanted.size.width, wanted.size.height);
    }
    const auto frame = std::make_shared<const Frame>(request.render(wanted, context));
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
    const double ofFont = figure.fontSize / 72 * (figure.dpi > 0 ? figure.dpi : kScreenDpi) / 12;
    if (!figure.bare && ofFont > timesAsLargeAs(150, 100)) {
        throw UsageError("a font of " + formatExact(figure.fontSize) +
                         " points leaves no room for the plot in a figure of this size");
    }
    const double ratio = figure.bare ? 1 : (ofFont > 0 ? ofFont : std::min(wanted, timesAsLargeAs(360, 240)));
    if (!figure.bare && timesAsLargeAs(360, 240) < 0.5) {
        throw UsageError("a picture with axes needs at least 180x120 pixels; --bare draws the data alone");
    }
    return {QSizeF(size.width, size.height) / ratio,
            ratio,
            figure.paper == Paper::Dark ? Background::Dark : Background::Light,
            figure.paper == Paper::Transparent,
            figure.heading,
            figure.colorBar,
            figure.dpi > 0,
            !figure.heading,
            toQt(figure.font),
            figure.legend ? std::optional(toQt(*figure.legend)) : std::nullopt,
            figure.ticks};
}

Picture pictureOf(const ScenePtr& scene, const QString& title, double dpi)
{
    return {scene->surface(),
            [scene, title](QPainter& painter) { scene->paint(painter, title); },
            {},
            {scene, &scene->key()},
            dpi,
            scene};
}

ScenePtr sceneOf(const Recipe& recipe, const LoadedTensor& loaded, const Surface& surface, const Context& context,
                 std::span<const std::shared_ptr<EntrySupply>> supplies, const std::optional<ColorScale>& scale)
{
    const std::vector<std::string> captions = captionsOf(recipe);
    const bool isGrid = !recipe.morePanels.empty() || !recipe.figure.captions.empty();
    std::vector<GridScene::Panel> panels;
    for (const Recipe& panel : recipe.panels()) {
        const std::size_t place = panels.size();
        atPlace(panel.input.name(), [&] {
            SceneRequest request = requestFor(panel, loaded.panel(place), surface, context);
            request.supply = place < supplies.size() ? supplies[place] : nullptr;
            request.scale = scale;
            const std::string caption =
                isGrid ? expandCaption(captions[place], {panel.input, request.loaded, request.plane}, context) : "";
            panels.push_back({request, toQt(caption)});
        });
    }
    if (!isGrid) {
        return atPlace(recipe.input.name(), [&] { return sceneFor(panels.front().request, context); });
    }
    return std::make_shared<const GridScene>(surface, std::move(panels), recipe.figure.grid, context);
}

Picture pictureOf(const Recipe& recipe, const LoadedTensor& loaded, const Context& context,
                  std::span<const std::shared_ptr<EntrySupply>> supplies, const std::optional<ColorScale>& scale)
{
    const FigureOptions& figure = recipe.figure;
    const Surface surface = surfaceOf(figure);
    if (figure.bare) {
        if (!recipe.morePanels.empty()) {
            throw UsageError("only one tensor can be drawn bare");
        }
        return atPlace(recipe.input.name(), [&] {
            SceneRequest request = requestFor(recipe, loaded, surface, context);
            request.supply = supplies.empty() ? nullptr : supplies.front();
            request.scale = scale;
            return barePictureOf(request, figure, context);
        });
    }
    requireFont(surface.family);
    ScenePtr scene = sceneOf(recipe, loaded, surface, context, supplies, scale);
    // The smaller page may have other margins, and so is cropped once more.
    const bool crops = recipe.view.arrangement.aspect == Aspect::Square && !figure.keepsSize;
    for (int round = 0; crops && round < 2 && cropped(*scene).size != scene->surface().size; ++round) {
        scene = sceneOf(recipe, loaded, cropped(*scene), context, supplies, scale);
    }
    return pictureOf(scene, toQt(titleOf(recipe)), figure.dpi);
}

} // namespace tenscope::ui

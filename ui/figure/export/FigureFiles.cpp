#include "ui/figure/export/FigureFiles.h"

#include "core/base/Threads.h"
#include "core/io/TensorFile.h"
#include "core/recipe/RecipeFile.h"
#include "core/tensor/Numbering.h"
#include "ui/figure/export/AnimationWriter.h"
#include "ui/figure/export/PictureFile.h"

namespace tenscope::ui {
namespace {

std::string recipeToCarry(const Recipe& recipe, const std::filesystem::path& path)
{
    return canCarry(recipe) ? recipeToJson(recipe, folderOf(path)) : "";
}

std::filesystem::path numberedName(const std::filesystem::path& path, Index index, std::uint64_t modeSize)
{
    const auto digits = static_cast<int>(std::to_string(toUser(modeSize - 1)).size());
    const std::string number = QString::number(toUser(index)).rightJustified(digits, u'0').toStdString();
    return path.parent_path() / (path.stem().string() + "-" + number + path.extension().string());
}

Recipe withFingerprints(Recipe recipe, const LoadedTensor& loaded, const Context& context)
{
    recipe.fingerprints = fingerprintsOf(loaded, context);
    for (std::size_t place = 0; place < recipe.morePanels.size(); ++place) {
        recipe.morePanels[place].fingerprints = fingerprintsOf(loaded.morePanels[place], context);
    }
    return recipe;
}

std::vector<Note> notesOn(const Picture& picture)
{
    return picture.scene ? picture.scene->notes() : std::vector<Note>();
}

} // namespace

bool canCarry(const Recipe& recipe)
{
    return std::ranges::all_of(recipe.inputs(), [](const Input& input) {
        return input.source->entries().canReplay() && !input.source->isSent();
    });
}

bool isAnimationType(const QString& type)
{
    return type == u"gif" || type == u"mp4";
}

void requireFigureName(const std::filesystem::path& path, const FigureFiles& files)
{
    const QString type = typeOf(path, files.type);
    if (type == u"mp4" && !files.allSlices) {
        throw UsageError("an MP4 is an animation; say which mode it plays, with --along MODE");
    }
    if (type == u"mp4" && !hasFfmpeg()) {
        throw UsageError("an MP4 needs the program ffmpeg, which is not on the PATH; install it, or write a .gif");
    }
    if (files.allSlices && path == "-" && !isAnimationType(type)) {
        throw UsageError("frames need a file's name to number");
    }
    if (type != u"npy" && type != u"mp4") {
        requirePictureName(path, files.type);
    }
}

std::vector<Note> writeFigure(const Recipe& recipe, const LoadedTensor& loaded, const std::filesystem::path& path,
                              const FigureFiles& files, const Context& context)
{
    requireFigureName(path, files);
    const QString type = typeOf(path, files.type);
    if (type == u"npy" &&
        (!recipe.morePanels.empty() || (!files.allSlices && !recipe.view.arrangement.kind().isOnePlot))) {
        throw UsageError("only the single picture of one tensor has one grid of numbers");
    }
    if (!files.allSlices || isAnimationType(type)) {
        recipe.requireNotRead(path);
    }
    if (files.allSlices && isAnimationType(type)) {
        return writeAnimation(seriesOfSlices(recipe, loaded, true, context), path, type, context);
    }
    Recipe carried = recipe;
    const auto takeFingerprints = [&] {
        carried = files.carriesRecipe ? withFingerprints(recipe, loaded, context) : recipe;
    };
    std::vector<Note> notes;
    const auto write = [&](const Picture& picture, const Recipe& drawn, const std::filesystem::path& name) {
        if (type == u"npy") {
            writeTensor(*tensorOfBins(picture.frame->grid, context), name, context, "npy");
            return;
        }
        notes = notesOn(picture);
        context.checkpoint();
        savePicture(picture, name, files.carriesRecipe ? recipeToCarry(drawn, name) : "", files.type);
    };
    if (!files.allSlices) {
        // Much of drawing takes only one core.
        Picture picture;
        runTogether([&] { picture = pictureOf(recipe, loaded, context); }, takeFingerprints);
        write(picture, carried, path);
        return notes;
    }
    takeFingerprints();
    const PictureSeries series = seriesOfSlices(carried, loaded, false, context);
    const auto nameOf = [&, mode = recipe.view.depthMode()](std::size_t place) {
        return numberedName(path, static_cast<Index>(series.recipeOf(place).view.choice(mode).range.begin),
                            loaded.tensor->shape()[mode]);
    };
    for (std::size_t place = 0; place < series.count; ++place) {
        recipe.requireNotRead(nameOf(place));
    }
    series.forEach(context, [&](std::size_t place, const Picture& picture) {
        Recipe slice = series.recipeOf(place);
        slice.view.colors = lockedTo(slice.view.colors, *picture.frame);
        write(picture, slice, nameOf(place));
    });
    return notes;
}

std::vector<Note> writeAnimation(const PictureSeries& series, const std::filesystem::path& path, const QString& type,
                                 const Context& context)
{
    const FigureOptions figure = series.recipeOf(0).figure;
    requireOpaque(surfaceOf(figure));
    const auto writer = atPlace(path.string(), [&] {
        return type == u"gif" ? makeGifWriter(path, figure.framesPerSecond)
                              : makeMp4Writer(path, figure.framesPerSecond, context);
    });
    std::vector<Note> notes;
    QRect first;
    series.forEach(context, [&](std::size_t place, const Picture& picture) {
        const QImage image = picture.image();
        if (place == 0) {
            notes = notesOn(picture);
            first = image.rect();
        }
        atPlace(path.string(),
                [&] { writer->add(image.rect() == first ? image : image.copy(first), picture.frame->palette); });
    });
    atPlace(path.string(), [&] { writer->finish(); });
    return notes;
}

} // namespace tenscope::ui

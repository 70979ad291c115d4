#include "ui/workspace/Opener.h"

#include "core/generate/like/SketchFile.h"
#include "core/lab/TacoFolder.h"
#include "core/platform/OutputFile.h"
#include "core/recipe/RecipeFile.h"
#include "core/render/view/ViewEdits.h"
#include "ui/figure/QtText.h"
#include "ui/workspace/Workspace.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace tenscope::ui {

void Opener::openFile(const QString& path)
{
    if (path.endsWith(QStringLiteral(".sketch"), Qt::CaseInsensitive)) {
        m_workspace.messages().attempt([&] {
            if (const auto lookAlike = lookAlikeIn(toPath(path), {})) {
                m_workspace.open({{*lookAlike}});
            }
        });
        return;
    }
    if (!mayHoldRecipe(toPath(path))) {
        m_workspace.open({{TensorFileSource{toPath(path)}}});
        return;
    }
    emit m_workspace.messages().failuresOutdated();
    const auto work = [this, path](const JobContext& context) {
        context.deliver([this, path, recipe = loadRecipe(toPath(path), context)] {
            m_workspace.recentFiles().add(path);
            openAsking(recipe);
        });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Load},
                              {tr("Opening"), Job::Earlier::Keep, work, m_workspace.messages().reporter()});
}

void Opener::readAs(const TensorFileSource& source, const ReadOptions& options)
{
    const TensorFileSource changed{source.path, options};
    if (m_workspace.current() != nullptr && m_workspace.current()->recipe().input.source == Source(source)) {
        m_workspace.current()->setSource(changed);
    } else {
        m_workspace.open({{changed}});
    }
}

void Opener::openAsking(const Recipe& recipe, bool isSaved)
{
    if (!recipe.commands().empty()) {
        emit approvalNeeded(recipe, isSaved);
    } else {
        m_workspace.open(recipe, isSaved);
    }
}

void Opener::openFromTacoFolder(const Source& source, const QString& variant, bool replace)
{
    emit m_workspace.messages().failuresOutdated();
    const auto work = [=, this](const JobContext& context) {
        try {
            const TacoTensor found = obtainTacoTensor(source, variant.toStdString(), replace, context);
            context.deliver([this, file = found.source, note = toQt(found.note.text)] {
                m_workspace.open({{file}, fullestSliceView(file.options.shape.value_or(Shape()).order())});
                emit m_workspace.messages().mentioned(note);
            });
        } catch (const UnfitTacoFile& unfit) {
            context.deliver([=, this, message = toQt(unfit.what())] { emit tacoFileUnfit(message, source, variant); });
        }
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Save}, {tr("Looking in TACO's folder"), Job::Earlier::Keep, work,
                                                            m_workspace.messages().reporter()});
}

void Opener::generate(const Generator& generator)
{
    m_workspace.open(Recipe::of({GeneratorSource{std::string(generator.name), generator.defaultShape}}));
}

void Opener::generateLikeCurrent()
{
    const Document& original = *m_workspace.current();
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                      QStringLiteral("/tenscope/sketches"));
    const auto work = [this, folder, tensor = original.loaded().own().tensor,
                       name = toQt(original.loadedInput().name()), view = original.ownView(),
                       beside = QPointer(m_workspace.current())](const JobContext& context) {
        const std::string text = sketchToText(sketchOf(*tensor, context));
        // A name stands for one content, so that no recipe's sketch is ever replaced.
        const QString hash =
            QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).toHex().left(12);
        const std::filesystem::path path =
            toPath(folder.filePath(name.section(u'.', 0, 0).left(40) + u'-' + hash + QStringLiteral(".sketch")));
        folder.mkpath(QStringLiteral("."));
        atPlace(path.string(), [&] { writeFile(path, text); });
        Recipe recipe{{GeneratorSource{"like", tensor->shape(), 1, {{"file", path.string()}}}}, view};
        recipe.figure.title = tr("like %1").arg(name).toStdString();
        context.deliver([this, beside, recipe] { m_workspace.openBeside(recipe, beside); });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Save},
                              {tr("Sketching"), Job::Earlier::Keep, work, m_workspace.messages().reporter()});
}

} // namespace tenscope::ui

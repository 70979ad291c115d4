#include "ui/workspace/Saver.h"

#include "core/io/StreamWriter.h"
#include "core/recipe/RecipeFile.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/workspace/Workspace.h"

#include <QFileInfo>

namespace tenscope::ui {

void Saver::save(const QString& path, std::function<std::vector<Note>(const Context&)> write, Document* source,
                 const Sequel& then)
{
    const QString name = QFileInfo(path).fileName();
    const auto work = [this, path, name, write = std::move(write), source = QPointer(source),
                       input = source != nullptr ? source->loadedInput() : Input()](const JobContext& context) {
        context.deliver([this, path, name, source, input, notes = write(context)] {
            if (source != nullptr) {
                source->markSaved(input);
            }
            if (!notes.empty()) {
                m_workspace.messages().note(name, notes);
            }
            emit m_workspace.messages().mentioned(tr("Saved %1").arg(path));
        });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Save},
                              {tr("Saving %1").arg(name),
                               Job::Earlier::Keep,
                               work,
                               [this](const QString& text) { emit m_workspace.messages().failed(text); },
                               {},
                               then});
}

void Saver::saveTensor(const QString& path, const std::string& format, const Sequel& then)
{
    Document* document = m_workspace.current();
    save(
        path,
        [path, format, entries = document->loaded().own().entries](const Context& context) {
            return writeEntries(entries, toPath(path), format, context);
        },
        document, then);
}

void Saver::saveRecipe(const QString& path, const Sequel& then)
{
    save(
        path,
        [path, recipe = m_workspace.current()->shownRecipe()](const Context&) {
            tenscope::saveRecipe(recipe, toPath(path));
            return std::vector<Note>();
        },
        m_workspace.current(), then);
}

void Saver::exportFigure(const QString& path, const Export& wanted)
{
    save(path, [path, wanted](const Context& context) {
        writeFigure(wanted.recipe, wanted.loaded, toPath(path), wanted.files, context);
        return std::vector<Note>();
    });
}

} // namespace tenscope::ui

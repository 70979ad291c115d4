#include "ui/workspace/Saver.h"

#include "core/io/StreamWriter.h"
#include "core/recipe/RecipeFile.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/workspace/Workspace.h"

#include <QFileInfo>

namespace tenscope::ui {

void Saver::submit(const QString& path, Write write, const std::function<void()>& onWritten, const Sequel& then)
{
    const QString name = QFileInfo(path).fileName();
    const auto work = [this, path, name, write = std::move(write), onWritten](const JobContext& context) {
        context.deliver([this, path, name, onWritten, notes = write(context)] {
            onWritten();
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

void Saver::save(const QString& path, const std::function<void(const Context&)>& write)
{
    const auto guarded = [path, write, input = m_workspace.current()->loadedInput()](const Context& context) {
        input.requireNotRead(toPath(path));
        write(context);
        return std::vector<Note>();
    };
    submit(path, guarded, [] {}, {});
}

void Saver::saveDocument(const QString& path, Write write, const Sequel& then)
{
    const auto markSaved = [path, document = QPointer(m_workspace.current()),
                            input = m_workspace.current()->loadedInput()] {
        if (document != nullptr) {
            document->markSaved(input, toPath(path));
        }
    };
    submit(path, std::move(write), markSaved, then);
}

void Saver::saveTensor(const QString& path, const std::string& format, const Sequel& then)
{
    saveDocument(
        path,
        [path, format, entries = m_workspace.current()->loaded().own().entries](const Context& context) {
            return writeEntries(entries, toPath(path), format, context);
        },
        then);
}

void Saver::saveRecipe(const QString& path, const Sequel& then)
{
    saveDocument(
        path,
        [path, recipe = m_workspace.current()->shownRecipe()](const Context&) {
            tenscope::saveRecipe(recipe, toPath(path));
            return std::vector<Note>();
        },
        then);
}

void Saver::exportFigure(const QString& path, const Export& wanted)
{
    save(path, [path, wanted](const Context& context) {
        writeFigure(wanted.recipe, wanted.loaded, toPath(path), wanted.files, context);
    });
}

} // namespace tenscope::ui

#include "ui/workspace/Saver.h"

#include "core/io/LabelFiles.h"
#include "core/io/StreamWriter.h"
#include "core/io/TensorFile.h"
#include "core/recipe/RecipeFile.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/workspace/Workspace.h"

#include <QFileInfo>

namespace tenscope::ui {

void Saver::submit(const QString& path, Write write, const std::vector<Document*>& saved, const Sequel& then)
{
    emit m_workspace.messages().failuresOutdated();
    std::vector<std::pair<QPointer<Document>, Input>> inputs;
    inputs.reserve(saved.size());
    for (Document* document : saved) {
        inputs.emplace_back(document, document->loadedInput());
    }
    const QString name = QFileInfo(path).fileName();
    const auto work = [this, path, name, write = std::move(write), inputs](const JobContext& context) {
        context.deliver([this, path, name, inputs, notes = write(context)] {
            for (const auto& [document, input] : inputs) {
                if (document != nullptr) {
                    document->markSaved(input, toPath(path), notes);
                }
            }
            if (!notes.empty()) {
                m_workspace.messages().note(name, notes);
            }
            emit m_workspace.messages().mentioned(tr("Saved %1").arg(path));
        });
    };
    m_workspace.jobs().submit(
        {this, Lane::Purpose::Save},
        {tr("Saving %1").arg(name), Job::Earlier::Keep, work, m_workspace.messages().reporter(), {}, then});
}

void Saver::save(const QString& path, const std::function<void(const Context&)>& write)
{
    const auto guarded = [path, write, recipe = m_workspace.shownRecipe()](const Context& context) {
        recipe.requireNotRead(toPath(path));
        write(context);
        return std::vector<Note>();
    };
    submit(path, guarded, {}, {});
}

void Saver::saveTensor(const QString& path, const std::string& format, const Sequel& then)
{
    submit(
        path,
        [path, format, input = m_workspace.current()->loadedInput(),
         info = m_workspace.current()->loaded().own().tensor->info(),
         entries = m_workspace.current()->loaded().own().entries](const Context& context) {
            input.requireReplaceable(toPath(path));
            if ((hasLabels(info) || input.source->mayHaveLabels()) &&
                wouldTakeOtherLabels(toPath(path), formatForWriting(toPath(path), format), info, context)) {
                throw UsageError(
                    printable(toPath(path).filename().string()) +
                    " would open with wrong labels, from the .map files in that folder; save it in another folder" +
                    (hasLabels(info) ? ", or as CSV, which keeps its labels" : ""));
            }
            return writeEntries(entries, toPath(path), format, context);
        },
        {m_workspace.current()}, then);
}

void Saver::saveRecipe(const QString& path, const Sequel& then)
{
    submit(
        path,
        [path, recipe = m_workspace.shownRecipe()](const Context&) {
            tenscope::saveRecipe(recipe, toPath(path));
            return std::vector<Note>();
        },
        m_workspace.shownDocuments(),
        [this, path, then] {
            m_workspace.recentFiles().add(path);
            if (then) {
                then();
            }
        });
}

} // namespace tenscope::ui

#include "ui/workspace/Workspace.h"

#include "core/io/TensorFile.h"
#include "ui/figure/Picture.h"
#include "ui/figure/QtText.h"

#include <QFileInfo>

namespace tenscope::ui {
namespace {

QStringList textsOf(const QString& name, const std::vector<Note>& notes)
{
    QStringList texts;
    for (const Note& note : notes) {
        texts.append(QStringLiteral("%1: %2").arg(name, toQt(note.text)));
    }
    return texts;
}

} // namespace

Workspace::Workspace(std::optional<MemoryBudget> budget) : m_jobs(budget) {}

Workspace::~Workspace()
{
    // Saves still finish, but nobody is left to hear of it.
    blockSignals(true);
    m_recentFiles.blockSignals(true);
}

std::vector<Document*> Workspace::documents() const
{
    std::vector<Document*> loaded;
    for (const auto& document : m_documents) {
        if (document->loaded().tensor) {
            loaded.push_back(document.get());
        }
    }
    return loaded;
}

void Workspace::setCurrent(Document* document)
{
    if (document == m_current) {
        return;
    }
    if (m_current != nullptr) {
        m_current->setSurface({});
    }
    m_current = document;
    emit currentChanged();
    emit tensorChanged();
    emit recipeChanged();
    emit frameChanged();
    setSurface(m_surface);
}

void Workspace::open(const Recipe& recipe)
{
    emit movedOn();
    for (Document* document : documents()) {
        if (recipe.input.file() != nullptr && document->recipe().input == recipe.input) {
            setCurrent(document);
            document->reload();
            return;
        }
    }
    Document* document = m_documents.emplace_back(std::make_unique<Document>(recipe, m_jobs)).get();
    const auto relay = [&](void (Document::*from)(), void (Workspace::*to)()) {
        connect(document, from, this, [this, document, to] {
            if (document == m_current) {
                emit(this->*to)();
            }
        });
    };
    relay(&Document::recipeChanged, &Workspace::recipeChanged);
    relay(&Document::tensorChanged, &Workspace::tensorChanged);
    relay(&Document::frameChanged, &Workspace::frameChanged);
    connect(document, &Document::loading, this, &Workspace::movedOn);
    connect(document, &Document::failed, this, &Workspace::failed);
    connect(document, &Document::abandoned, this, [this, document] { close(document); }, Qt::QueuedConnection);
    connect(
        document, &Document::tensorChanged, this, [this, document] { onLoaded(document); }, Qt::SingleShotConnection);
    connect(document, &Document::tensorChanged, this, [this, document] {
        emit documentsChanged();
        emit noted(textsOf(toQt(document->recipe().input.name()), document->loaded().report.notes));
    });
}

void Workspace::onLoaded(Document* document)
{
    if (const auto* file = document->recipe().input.file()) {
        m_recentFiles.add(fromPath(file->path));
    }
    // Of several that were opened together, the last ends up current, whichever loads first.
    if (document == documents().back() || m_current == nullptr) {
        setCurrent(document);
    }
}

void Workspace::openFile(const QString& path)
{
    open(Recipe::of(TensorFileSource{toPath(path)}));
}

void Workspace::generate(const Generator& generator)
{
    open(Recipe::of(GeneratorSource{std::string(generator.name), generator.defaultShape}));
}

void Workspace::close(Document* document)
{
    if (document == m_current) {
        auto others = documents();
        const auto next = others.erase(std::ranges::find(others, document));
        setCurrent(others.empty() ? nullptr : *std::min(next, others.end() - 1));
        emit noted({});
    }
    std::erase_if(m_documents, [&](const auto& owned) { return owned.get() == document; });
    emit documentsChanged();
}

void Workspace::setSurface(const Surface& surface)
{
    m_surface = surface;
    if (m_current != nullptr && !surface.size.isEmpty()) {
        m_current->setSurface(surface);
    }
}

void Workspace::saveTensor(const QString& path)
{
    emit movedOn();
    const QString name = QFileInfo(path).fileName();
    const auto work = [this, path, name, tensor = m_current->loaded().tensor](const JobContext& context) {
        context.deliver([this, path, name, notes = writeTensor(*tensor, toPath(path), context)] {
            m_recentFiles.add(path);
            emit noted(textsOf(name, notes));
            emit mentioned(tr("Saved %1").arg(path));
        });
    };
    m_jobs.submit({this, Lane::Purpose::Save}, {tr("Saving %1").arg(name), Job::Earlier::Keep, work,
                                                [this](const QString& text) { emit failed(text); }});
}

void Workspace::exportPicture(const QString& path)
{
    emit movedOn();
    const auto work = [this, path, shown = picture()](const JobContext& context) {
        savePicture(shown, toPath(path));
        context.deliver([this, path] { emit mentioned(tr("Exported %1").arg(path)); });
    };
    m_jobs.submit({this, Lane::Purpose::Save},
                  {tr("Exporting"), Job::Earlier::Keep, work, [this](const QString& text) { emit failed(text); }});
}

QImage Workspace::picture() const
{
    return m_current->frame() ? drawPicture(m_surface, *m_current->frame(), m_current->frameTitle()) : QImage();
}

bool Workspace::attempt(const std::function<void()>& edit)
{
    emit movedOn();
    try {
        edit();
    } catch (const Error& error) {
        emit failed(QString::fromUtf8(error.what()));
        return false;
    }
    return true;
}

} // namespace tenscope::ui

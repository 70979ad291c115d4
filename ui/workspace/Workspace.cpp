#include "ui/workspace/Workspace.h"

#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"

#include <QFileInfo>

namespace tenscope::ui {
namespace {

bool isSameFile(const Input& a, const Input& b)
{
    std::error_code ignored;
    const TensorFileSource* one = a.source->file();
    const TensorFileSource* other = b.source->file();
    return one != nullptr && other != nullptr && a.steps == b.steps && one->options == other->options &&
           std::filesystem::equivalent(one->path, other->path, ignored);
}

} // namespace

Workspace::Workspace(std::optional<MemoryBudget> budget) : m_saver(*this), m_jobs(budget), m_comparer(*this)
{
    connect(&m_jobs, &JobRunner::cachingFailed, &m_messages, &Messages::mentioned);
}

Workspace::~Workspace()
{
    // Saves still finish, but nobody is left to hear of it.
    for (QObject* sender :
         std::initializer_list<QObject*>{this, &m_messages, &m_shown, &m_opener, &m_recentFiles, &m_grid}) {
        sender->blockSignals(true);
    }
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
        emit aboutToSwitch();
        m_current->setSurface({});
    }
    if (document == nullptr) {
        m_colorsBeforeLock.reset();
    } else if (isColorLocked() && m_current != nullptr) {
        imposeColors(*document, m_current->view().colors);
        emit m_messages.mentioned(tr("The color range is locked, so this tensor takes the colors of the last"));
    }
    m_current = document;
    m_shown.follow(document);
    tellAll();
}

void Workspace::tellAll()
{
    tellNotes();
    emit currentChanged();
    m_shown.announceAll();
    setSurface(m_surface);
}

void Workspace::open(const Recipe& recipe, bool isSaved)
{
    emit m_messages.failuresOutdated();
    if (!recipe.morePanels.empty()) {
        std::vector<Document*> panels;
        for (Recipe panel : recipe.panels()) {
            panel.figure = {.labels = panel.figure.labels, .modeNames = panel.figure.modeNames};
            panels.push_back(startLoading(panel, isSaved));
        }
        m_grid.setFigure(recipe.figure, panels);
        m_grid.show(panels);
        return;
    }
    for (Document* document : documents()) {
        if (recipe.view == View() && recipe.figure == FigureOptions() && !recipe.reference &&
            recipe.fingerprints.empty() && isSameFile(document->recipe().input, recipe.input)) {
            setCurrent(document);
            document->reload();
            return;
        }
    }
    // A command that never got to run gives way to whatever is opened after it.
    std::erase_if(m_documents, [&](const auto& owned) {
        return !owned->loaded().tensor && !m_grid.contains(owned.get()) &&
               owned->recipe().input.source->command() != nullptr && !m_jobs.isBusy({owned.get(), Lane::Purpose::Load});
    });
    startLoading(recipe, isSaved);
}

Document* Workspace::openBeside(const Recipe& recipe, Document* other)
{
    emit m_messages.failuresOutdated();
    Document* opened = startLoading(recipe, false);
    if (other != nullptr) {
        m_grid.show({other, opened});
    }
    return opened;
}

Document* Workspace::startLoading(const Recipe& recipe, bool isSaved)
{
    Document* document = adopt(std::make_unique<Document>(recipe, m_jobs));
    if (isSaved) {
        document->markSaved(recipe.input);
    }
    connect(
        document, &Document::tensorChanged, this, [this, document] { onLoaded(document); }, Qt::SingleShotConnection);
    return document;
}

Document* Workspace::adopt(std::unique_ptr<Document> owned)
{
    Document* document = m_documents.emplace_back(std::move(owned)).get();

    connect(document, &Document::readInPart, this,
            [this, document](const LoadedTensor& partial) { emit readInPart(document, partial); });
    connect(document, &Document::loading, &m_messages, &Messages::failuresOutdated);
    connect(document, &Document::failed, &m_messages, &Messages::failed);
    connect(document, &Document::unreadable, &m_messages, &Messages::unreadable);
    connect(document, &Document::abandoned, this, [this, document] { close(document); }, Qt::QueuedConnection);
    connect(document, &Document::tensorChanged, this, [this, document] {
        emit documentsChanged();
        if (document == m_current) {
            tellNotes();
        }
    });
    return document;
}

void Workspace::tellNotes()
{
    if (m_current == nullptr) {
        emit m_messages.noted({});
        return;
    }
    const Input& input = m_current->loadedInput();
    m_messages.note(toQt(input.name()), m_current->loaded().report.notes, input.source->file());
}

void Workspace::onLoaded(Document* document)
{
    emit firstLoadEnded(document);
    if (const auto* file = document->recipe().input.source->file()) {
        m_recentFiles.add(fromPath(file->path));
    }
    // Of several that were opened together, the last ends up current, whichever loads first.
    if (document == documents().back() || m_current == nullptr) {
        setCurrent(document);
    }
}

void Workspace::pin()
{
    adopt(Document::copyOf(*m_current, true));
    emit documentsChanged();
    emit m_messages.mentioned(tr("Pinned a copy, as the last tab"));
}

void Workspace::duplicate()
{
    Document* copy = adopt(Document::copyOf(*m_current, m_current->isPinned()));
    const std::vector<Document*> all = documents();
    move(all.size() - 1, std::ranges::find(all, m_current) - all.begin() + 1);
    if (m_grid.isShown()) {
        m_grid.toggle(copy);
    }
    setCurrent(copy);
}

void Workspace::move(std::size_t from, std::size_t to)
{
    const auto placeOf = [this, listed = documents()](std::size_t place) {
        return std::ranges::find(m_documents, listed.at(place), &std::unique_ptr<Document>::get);
    };
    const auto source = placeOf(from);
    const auto target = placeOf(to);
    from < to ? std::rotate(source, source + 1, target + 1) : std::rotate(target, source, source + 1);
    emit documentsChanged();
}

void Workspace::requestClose(Document* document)
{
    emit m_messages.failuresOutdated();
    if (document->isUnsaved()) {
        emit consentNeeded(document);
    } else {
        close(document);
    }
}

void Workspace::close(Document* document)
{
    emit aboutToClose(document);
    emit firstLoadEnded(document);
    if (document == m_current) {
        auto others = documents();
        const auto next = others.erase(std::ranges::find(others, document));
        setCurrent(others.empty() ? nullptr : *std::min(next, others.end() - 1));
    }
    if (m_colorsBeforeLock) {
        m_colorsBeforeLock->erase(document);
    }
    std::erase_if(m_documents, [&](const auto& owned) { return owned.get() == document; });
    emit documentsChanged();
}

void Workspace::imposeColors(Document& document, const ColorOptions& colors)
{
    View view = document.view();
    if (m_colorsBeforeLock) {
        m_colorsBeforeLock->try_emplace(&document, view.colors);
    }
    view.colors = colors;
    document.setView(view);
}

void Workspace::loadRegion()
{
    m_current->loadRegion();

    emit m_messages.mentioned(tr("Steps now keep only the region, whose indices start again at the first"));
}

void Workspace::setColorLocked(bool locked)
{
    if (locked && m_current->frame()) {
        m_colorsBeforeLock.emplace();
        imposeColors(*m_current, lockedTo(m_current->view().colors, *m_current->frame()));
    } else if (const auto before = std::exchange(m_colorsBeforeLock, std::nullopt)) {
        for (Document* document : documents()) {
            imposeColors(*document, before->contains(document) ? before->at(document) : document->view().colors);
        }
    }
    emit m_shown.recipeChanged();
}

void Workspace::setNumbering(Numbering numbering)
{
    setUserNumbering(numbering);
    tellAll();
}

void Workspace::setSurface(const Surface& surface)
{
    m_surface = surface;
    if (m_current != nullptr && !surface.size.isEmpty()) {
        m_current->setSurface(surface);
    }
}

QImage Workspace::picture() const
{
    if (m_grid.isShown() && m_grid.scene()) {
        return pictureOf(m_grid.scene(), m_grid.title()).image();
    }
    return m_current->scene() ? pictureOf(m_current->scene(), m_current->frameTitle()).image() : QImage();
}

} // namespace tenscope::ui

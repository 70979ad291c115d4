#include "ui/workspace/Workspace.h"

#include "core/io/TensorFile.h"
#include "core/lab/TacoFolder.h"
#include "core/recipe/RecipeFile.h"
#include "core/render/view/ViewEdits.h"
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

QStringList textsOf(const QString& name, const std::vector<Note>& notes)
{
    QStringList texts;
    for (const Note& note : notes) {
        texts.append(QStringLiteral("%1: %2").arg(name, toQt(note.text)));
    }
    return texts;
}

Workspace::Workspace(std::optional<MemoryBudget> budget) : m_saver(*this), m_jobs(budget), m_comparer(*this) {}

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
        emit aboutToSwitch();
        m_current->setSurface({});
    }
    if (document == nullptr) {
        m_colorsBeforeLock.reset();
    } else if (isColorLocked() && m_current != nullptr) {
        imposeColors(*document, m_current->view().colors);
    }
    m_current = document;
    tellAll();
}

void Workspace::tellAll()
{
    tellNotes();
    emit currentChanged();
    emit tensorChanged();
    emit recipeChanged();
    emit frameChanged();
    setSurface(m_surface);
}

void Workspace::open(const Recipe& recipe, bool isSaved)
{
    emit movedOn();
    for (Document* document : documents()) {
        if (recipe.view == View() && !recipe.reference && recipe.fingerprints.empty() &&
            isSameFile(document->recipe().input, recipe.input)) {
            setCurrent(document);
            document->reload();
            return;
        }
    }
    // A command that never got to run gives way to whatever is opened after it.
    std::erase_if(m_documents, [&](const auto& owned) {
        return !owned->loaded().tensor && owned->recipe().input.source->command() != nullptr &&
               !m_jobs.isBusy({owned.get(), Lane::Purpose::Load});
    });
    Document* document = adopt(std::make_unique<Document>(recipe, m_jobs));
    if (isSaved) {
        document->markSaved(recipe.input);
    }
    connect(
        document, &Document::tensorChanged, this, [this, document] { onLoaded(document); }, Qt::SingleShotConnection);
}

Document* Workspace::adopt(std::unique_ptr<Document> owned)
{
    Document* document = m_documents.emplace_back(std::move(owned)).get();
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
    connect(document, &Document::readInPart, this,
            [this, document](const LoadedTensor& partial) { emit readInPart(document, partial); });
    connect(document, &Document::loading, this, &Workspace::movedOn);
    connect(document, &Document::failed, this, &Workspace::failed);
    connect(document, &Document::unreadable, this, &Workspace::unreadable);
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
        emit noted({});
        return;
    }
    const Input& input = m_current->loadedInput();
    emit noted(textsOf(toQt(input.name()), m_current->loaded().report.notes),
               input.source->file() != nullptr ? std::optional(*input.source->file()) : std::nullopt);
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

void Workspace::openFile(const QString& path)
{
    if (!mayHoldRecipe(toPath(path))) {
        open({{TensorFileSource{toPath(path)}}});
        return;
    }
    emit movedOn();
    const auto work = [this, path](const JobContext& context) {
        context.deliver([this, path, recipe = loadRecipe(toPath(path), context)] {
            m_recentFiles.add(path);
            openAsking(recipe);
        });
    };
    m_jobs.submit({this, Lane::Purpose::Load},
                  {tr("Opening"), Job::Earlier::Keep, work, [this](const QString& text) { emit failed(text); }});
}

void Workspace::readAs(const TensorFileSource& source, const ReadOptions& options)
{
    const TensorFileSource changed{source.path, options};
    if (m_current != nullptr && m_current->recipe().input.source == Source(source)) {
        m_current->setSource(changed);
    } else {
        open({{changed}});
    }
}

void Workspace::openAsking(const Recipe& recipe)
{
    if (!recipe.commands().empty()) {
        emit approvalNeeded(recipe);
    } else {
        open(recipe, true);
    }
}

void Workspace::pin()
{
    adopt(Document::pinnedCopyOf(*m_current));
    emit documentsChanged();
}

void Workspace::openFromTacoFolder(const Source& source, const QString& variant, bool replace)
{
    emit movedOn();
    const auto work = [=, this](const JobContext& context) {
        try {
            const TacoTensor found = obtainTacoTensor(source, variant.toStdString(), replace, context);
            context.deliver([this, file = found.source, note = toQt(found.note.text)] {
                open({{file}, fullestSliceView(file.options.shape.value_or(Shape()).order())});
                emit mentioned(note);
            });
        } catch (const UnfitTacoFile& unfit) {
            context.deliver([=, this, message = toQt(unfit.what())] { emit tacoFileUnfit(message, source, variant); });
        }
    };
    m_jobs.submit({this, Lane::Purpose::Save}, {tr("Looking in TACO's folder"), Job::Earlier::Keep, work,
                                                [this](const QString& text) { emit failed(text); }});
}

void Workspace::generate(const Generator& generator)
{
    open(Recipe::of({GeneratorSource{std::string(generator.name), generator.defaultShape}}));
}

void Workspace::requestClose(Document* document)
{
    document->isUnsaved() ? emit consentNeeded(document) : close(document);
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

void Workspace::goTo(const std::vector<Index>& cell)
{
    m_current->setView(centeredOn(m_current->view(), m_current->tensor().shape(), cell));
    emit wentTo(cell);
}

void Workspace::show(Selection cells)
{
    const Shape& shape = m_current->tensor().shape();
    cells.resize(shape.order(), {0, 1});
    if (cells == cellsAt(cornerOf(cells))) {
        goTo(cornerOf(cells));
        return;
    }
    m_current->setView(showing(m_current->view(), shape, cells));
    emit wentTo({});
    emit lit(cells);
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
    emit stepsAdded();
    emit mentioned(tr("The region's indices are numbered anew"));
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
    emit recipeChanged();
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
    return m_current->scene() ? pictureOf(m_current->scene(), m_current->frameTitle()).image() : QImage();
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

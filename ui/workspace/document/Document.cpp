#include "ui/workspace/document/Document.h"

#include "core/io/LabelFiles.h"
#include "core/ops/Steps.h"
#include "core/recipe/Caption.h"
#include "core/recipe/CarriedView.h"
#include "core/recipe/Recipe.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"

#include <QGuiApplication>
#include <QScreen>

#include <utility>

namespace tenscope::ui {
namespace {

std::shared_ptr<RecipeLoader> newLoader()
{
    return std::make_shared<RecipeLoader>(std::min<std::uint64_t>(MemoryBudget::available().bytes() / 16, 512 << 20));
}

/// A file that must be streamed is binned finely enough for any window on this screen.
PixelSize streamedSize()
{
    const QScreen* screen = QGuiApplication::primaryScreen();
    const QSize size = (screen->size() * screen->devicePixelRatio()).expandedTo({1920, 1080});
    return {size.width(), size.height()};
}

} // namespace

Document::Document(Recipe recipe, JobRunner& jobs) : Document(std::move(recipe), jobs, {})
{
    requestLoad();
}

Document::Document(Recipe recipe, JobRunner& jobs, LoadedTensor loaded)
    : m_jobs(jobs), m_recipe(std::move(recipe)), m_loader(newLoader()), m_renderer(jobs), m_loaded(std::move(loaded)),
      m_loadedRecipe(m_recipe)
{
    connect(&m_watcher, &FileWatcher::changed, this, &Document::reload);
    connect(&m_renderer, &FrameRenderer::frameChanged, this, &Document::frameChanged);
    connect(&m_renderer, &FrameRenderer::partialChanged, this, &Document::partialChanged);
    connect(&m_renderer, &FrameRenderer::failed, this, &Document::failed);
}

std::unique_ptr<Document> Document::copyOf(const Document& original, bool pinned)
{
    std::unique_ptr<Document> copy(new Document({original.loadedInput(), original.ownView(), original.m_recipe.figure},
                                                original.m_jobs, original.m_loaded.own()));
    copy->m_loader->keep(copy->loadedInput(), copy->m_loaded);
    copy->m_renderer.follow(copy->m_loaded);
    copy->m_pinned = pinned;
    if (!pinned) {
        copy->m_watcher.watch(copy->loadedInput().files());
    }
    return copy;
}

void Document::setLocked(std::size_t mode, bool locked)
{
    m_lockedModes.erase(mode);
    if (locked) {
        m_lockedModes.insert(mode);
    }
    emit inputChanged();
    emit recipeChanged();
}

View Document::view() const
{
    const View fitted = fittedTo(m_recipe.view, tensor().shape());
    return m_loaded.stream ? streamable(fitted) : fitted;
}

View Document::ownView() const
{
    return fittedTo(view(), m_loaded.own().tensor->shape());
}

Recipe Document::shownRecipe() const
{
    Recipe recipe{m_loadedRecipe.input, view(), m_recipe.figure, m_loadedRecipe.reference};
    recipe.view.compare = m_loaded.compared ? m_loaded.compared->options : recipe.view.compare;
    return recipe;
}

bool Document::isUnsaved() const
{
    // An edit that is still being applied counts too, but not one that was refused.
    const Input& input = m_refused ? loadedInput() : m_recipe.input;
    return ((input.source.isTunable() && !input.source->isSent()) || !input.steps.empty()) && input != m_saved;
}

void Document::markSaved(const Input& input, const std::filesystem::path& file, const std::vector<Note>& losses)
{
    m_saved = input;
    if (!input.reads(file)) {
        return;
    }
    // Steps that were added while the file was being written still apply.
    std::vector<std::string>& steps = m_recipe.input.steps;
    const auto [savedEnd, later] = std::ranges::mismatch(input.steps, steps);
    steps.erase(steps.begin(), savedEnd == input.steps.end() ? later : steps.end());
    // A tensor with labels is saved only beside label files that give the same.
    m_recipe.input.source =
        TensorFileSource{file, {.labels = hasLabels(m_loaded.own().tensor->info()) || !hasLabelFilesBeside(file)}};
    m_losses = losses;
    m_loadedRecipe.input = {m_recipe.input.source};
    m_history.clear();
    reload();
    emit inputChanged();
    emit recipeChanged();
}

Selection Document::cellsInView() const
{
    const Plane shown = resolvePlane(tensor(), asSinglePicture(view()));
    return shown.cellsIn(shown.visible(m_recipe.view.viewport));
}

bool Document::regionMayFit() const
{
    if (!m_loaded.stream || !m_loaded.entries.canReplay()) {
        return false;
    }
    const Selection cells = cellsInView();
    const BinGrid* grid = scene() && scene()->isOnePlot() ? &frame()->grid : nullptr;
    const bool known =
        grid != nullptr && tensor().order() > 1 && grid->plane() == resolvePlane(tensor(), asSinglePicture(view()));
    const std::uint64_t entries =
        known ? grid->entriesNear(cells[grid->plane().rowMode], cells[grid->plane().columnMode]) : 0;
    return cells != selectAll(tensor().shape()) &&
           entries * entryBytes(tensor().order(), tensor().info().kind == ValueKind::Complex) < m_jobs.budget().bytes();
}

void Document::loadRegion()
{
    Recipe recipe = m_recipe;
    std::ranges::copy(stepsToKeep(cellsInView(), tensor().shape()), std::back_inserter(recipe.input.steps));
    recipe.view.choices.assign(tensor().order(), {});
    recipe.view.viewport.reset();
    edit(recipe);
}

void Document::setView(const View& view)
{
    if (view != this->view()) {
        m_viewHistory.record(this->view(), view, m_history.inGesture());
        editView(view);
    }
}

void Document::turnPages(int pages)
{
    if (scene() && frame()->tensor == m_loaded.tensor) {
        setView(scene()->paged(view(), pages));
    }
}

void Document::goBack()
{
    editView(m_viewHistory.back(view()));
}

void Document::goForward()
{
    editView(m_viewHistory.forward(view()));
}

void Document::setSource(const Source& source)
{
    edit({{source, m_recipe.input.steps}, m_recipe.view, m_recipe.figure, m_recipe.reference});
}

void Document::follow(const Recipe& recipe)
{
    m_history.replaceSent(recipe.input.source);
    adopt(recipe);
}

void Document::setSteps(const std::vector<std::string>& steps)
{
    edit({{m_recipe.input.source, steps}, m_recipe.view, m_recipe.figure, m_recipe.reference});
    m_selectionIsOld = true;
}

void Document::setFigure(const FigureOptions& figure, const View& view)
{
    edit({m_recipe.input, view, figure, m_recipe.reference});
}

void Document::setReference(const Input& input, const LoadedTensor& loaded)
{
    const bool isNew = m_loader->setReference(input, loaded);
    if (m_recipe.reference != input) {
        edit({m_recipe.input, m_recipe.view, m_recipe.figure, input});
    } else if (isNew) {
        requestLoad();
    }
}

void Document::dropReference()
{
    edit({m_recipe.input, m_recipe.view, m_recipe.figure});
}

void Document::editView(const View& view)
{
    edit({m_recipe.input, view, m_recipe.figure, m_recipe.reference});
}

void Document::addStep(const std::string& step)
{
    std::vector<std::string> steps = m_recipe.input.steps;
    const std::vector<std::string>& applied = loadedInput().steps;
    // One mistaken step at the end would block all that follow; typing again is meant to correct it.
    if (m_refused && steps.size() == applied.size() + 1 &&
        std::ranges::equal(applied, std::span(steps).first(applied.size()))) {
        steps.pop_back();
    }
    steps.push_back(step);
    setSteps(steps);
}

void Document::replaceStep(std::size_t place, const std::string& step)
{
    std::vector<std::string> steps = m_recipe.input.steps;
    steps.at(place) = step;
    std::erase(steps, "");
    setSteps(steps);
}

void Document::moveStep(std::size_t from, std::size_t to)
{
    std::vector<std::string> steps = m_recipe.input.steps;
    const auto source = steps.begin() + static_cast<std::ptrdiff_t>(from);
    const auto target = steps.begin() + static_cast<std::ptrdiff_t>(to);
    from < to ? std::rotate(source, source + 1, target + 1) : std::rotate(target, source, source + 1);
    setSteps(steps);
}

void Document::beginGesture()
{
    m_viewHistory.endRun();
    m_history.beginGesture();
}

void Document::endGesture()
{
    m_history.endGesture();
    m_jobs.skipAhead({this, Lane::Purpose::Load});
}

void Document::undo()
{
    m_selectionIsOld = false;
    adopt(m_history.undo(m_recipe));
}

void Document::redo()
{
    m_selectionIsOld = false;
    adopt(m_history.redo(m_recipe));
}

void Document::setViewport(const std::optional<Viewport>& viewport)
{
    if (viewport != m_recipe.view.viewport) {
        Recipe recipe = m_recipe;
        recipe.view = view();
        recipe.view.viewport = viewport;
        m_viewHistory.record(view(), recipe.view, m_history.inGesture());
        adopt(recipe);
    }
}

void Document::setSurface(const std::optional<Surface>& surface)
{
    if (m_renderer.setSurface(surface)) {
        requestFrame();
    }
}

void Document::reload()
{
    if (!m_recipe.input.source->entries().canReplay()) {
        emit failed(tr("%1 is a pipe, and can be read only once.").arg(toQt(m_recipe.input.name())));
        return;
    }
    // A job that is still running has the old loader, and so cannot put an old result into the new one.
    m_loader = m_loader->afresh();
    ++m_revision;
    requestLoad();
}

void Document::edit(const Recipe& recipe)
{
    Recipe unmoved = recipe;
    unmoved.view.viewport = m_recipe.view.viewport;
    unmoved.figure = m_recipe.figure;
    if (unmoved != m_recipe) {
        m_history.record(m_recipe, recipe);
    }
    if (recipe != m_recipe) {
        adopt(recipe);
    }
}

void Document::adopt(const Recipe& recipe)
{
    if (!loadsAlike(std::exchange(m_recipe, recipe), recipe)) {
        requestLoad();
        emit inputChanged();
    } else {
        requestFrame();
    }
    emit recipeChanged();
}

void Document::takeLoaded(const Recipe& recipe, const LoadedTensor& loaded)
{
    const Input& input = recipe.input;
    // The view follows only now, so that a change that is refused leaves it as it was. The number of its choices
    // tells which order it was made for.
    View& view = m_recipe.view;
    const Shape& shape = loaded.tensor->shape();
    if (m_loaded.tensor && view.choices.size() != shape.order()) {
        // A comparison may have more modes than the tensor that the step was applied to.
        const View usual =
            viewAfterLastStep(view, loadedInput(), m_loaded.own().tensor->info(), input, loaded.own().tensor->order())
                .value_or(Recipe::of(input).view);
        view = view.styleAlone();
        std::tie(view.rowMode, view.columnMode, view.choices) =
            std::tie(usual.rowMode, usual.columnMode, usual.choices);
    } else if (m_loaded.tensor && tensor().shape() != shape && input != loadedInput()) {
        view.viewport.reset();
        for (std::size_t mode = 0; m_selectionIsOld && mode < std::min(shape.order(), tensor().order()); ++mode) {
            if (shape[mode] != tensor().shape()[mode]) {
                view.choices[mode] = {.fullest = view.choices[mode].isSlice() && !view.isAxis(mode)};
            }
        }
    }
    if (m_selectionIsOld && m_loaded.tensor &&
        (tensor().order() != shape.order() || !keepModesInPlace(loadedInput(), input))) {
        m_recipe.figure.modeNames.clear();
    }
    m_selectionIsOld = m_selectionIsOld && input != m_recipe.input;
    if (m_loaded.tensor && tensor().shape() != shape) {
        m_viewHistory = {};
    }
    view.choices.resize(shape.order());
    m_renderer.follow(loaded);
    m_loaded = loaded;
    if (input.source != m_loadedRecipe.input.source) {
        m_losses.clear();
    }
    for (const Note& loss : m_losses) {
        m_loaded.report.notes.push_back({loss.topic, "when it was saved: " + loss.text});
    }
    m_loadedRecipe = recipe;
    m_recipe.fingerprints.clear();
    requestFrame();
    emit tensorChanged();
    emit inputChanged();
    emit recipeChanged();
}

void Document::requestLoad()
{
    m_refused = false;
    emit loading();
    if (!m_pinned) {
        m_watcher.watch(m_recipe.input.files());
    }
    const Input input = m_recipe.input;
    const auto giveUp = [this] {
        // A command stays, unlisted, so that saving the mended script runs it again.
        if (!m_loaded.tensor && m_recipe.input.source->command() == nullptr) {
            emit abandoned();
        }
    };
    // In a drag, a job runs until it has shown something, and then gives way to the next.
    const bool mayFinish =
        m_history.inGesture() && input.source->command() == nullptr && !std::exchange(m_hasShownPart, false);
    const auto watcher = m_renderer.watcherFor(m_recipe, [this, input] {
        m_hasShownPart = input == m_recipe.input;
        m_jobs.skipAhead({this, Lane::Purpose::Load});
    });
    const auto work = [this, input, giveUp, recipe = m_recipe, loader = m_loader, size = streamedSize(), watcher,
                       isFirst = !m_loaded.tensor](const JobContext& context) {
        const PartialVisitor showPart = [&](const LoadedTensor& partial) {
            context.deliver([this, partial] { emit readInPart(partial); });
        };
        Recipe asked = recipe;
        asked.view = streamable(recipe.view);
        try {
            context.deliver([this, recipe,
                             loaded = loader->load(asked, size, context, isFirst ? showPart : nullptr,
                                                   watcher(context))] { takeLoaded(recipe, loaded); });
        } catch (const Error& error) {
            if (input.source->file() == nullptr || dynamic_cast<const StepError*>(&error) != nullptr ||
                recipe.reference) {
                throw;
            }
            context.deliver([this, giveUp, trouble = ReadTrouble::of(*input.source->file(), error, context)] {
                emit unreadable(trouble);
                giveUp();
            });
        }
    };
    const auto onError = [this, giveUp](const QString& message) {
        m_refused = true;
        emit failed(message);
        if (partial().scene) {
            requestFrame();
        }
        if (m_loaded.tensor) {
            emit inputChanged();
        }
        giveUp();
    };
    // After a cancelled change, the form goes back to the parameters of the tensor that is still shown.
    const auto onCancel = [this] {
        if (!m_loaded.tensor) {
            emit abandoned();
        } else {
            edit(shownRecipe());
            requestFrame();
        }
    };
    m_jobs.submit({this, Lane::Purpose::Load},
                  {(input.source.isTunable() ? tr("Generating %1") : tr("Opening %1")).arg(toQt(input.name())),
                   mayFinish ? Job::Earlier::Finish : Job::Earlier::Stop, work, onError, onCancel});
}

void Document::requestFrame(bool mayRead)
{
    if (m_loaded.tensor) {
        m_renderer.draw(m_loaded, view(), toQt(titleOf(shownRecipe())), mayRead);
    }
}

} // namespace tenscope::ui

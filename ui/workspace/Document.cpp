#include "ui/workspace/Document.h"

#include "core/ops/Steps.h"
#include "core/recipe/Tuning.h"
#include "core/render/ViewEdits.h"
#include "ui/figure/Figure.h"
#include "ui/figure/Picture.h"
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
    : m_jobs(jobs), m_recipe(std::move(recipe)), m_loader(newLoader()), m_indexer(jobs), m_loaded(std::move(loaded)),
      m_loadedRecipe(m_recipe)
{
    connect(&m_watcher, &FileWatcher::changed, this, &Document::reload);
}

std::unique_ptr<Document> Document::pinnedCopyOf(const Document& original)
{
    std::unique_ptr<Document> copy(new Document({original.loadedInput(), original.ownView(), original.m_recipe.figure},
                                                original.m_jobs, original.m_loaded.own()));
    copy->m_loader->keep(copy->loadedInput(), copy->m_loaded);
    copy->m_indexer.follow(copy->m_loaded.tensor);
    copy->m_pinned = true;
    return copy;
}

void Document::setLocked(std::size_t mode, bool locked)
{
    m_lockedModes.erase(mode);
    if (locked) {
        m_lockedModes.insert(mode);
    }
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
    return (loadedInput().file() == nullptr || !loadedInput().steps.empty()) && loadedInput() != m_saved;
}

Selection Document::cellsInView() const
{
    const Plane shown = resolvePlane(tensor(), withLayout(view(), Layout::Single));
    return shown.cellsIn(shown.visible(m_recipe.view.viewport));
}

bool Document::regionMayFit() const
{
    if (!m_loaded.stream || !m_loaded.stream->canRead()) {
        return false;
    }
    const Selection cells = cellsInView();
    const BinGrid* grid = m_frame && !m_scene ? &m_frame->grid : nullptr;
    const bool known = grid != nullptr && tensor().order() > 1 &&
                       grid->plane() == resolvePlane(tensor(), withLayout(view(), Layout::Single));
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

const Plane* Document::plane() const
{
    const View wanted = view();
    const bool holds = m_known && m_known->tensor == m_loaded.tensor && m_known->view.choices == wanted.choices &&
                       m_known->view.rowMode == wanted.rowMode && m_known->view.columnMode == wanted.columnMode &&
                       m_known->view.arrangement.findsFullest() == wanted.arrangement.findsFullest();
    return holds ? &m_known->plane : nullptr;
}

void Document::setView(const View& view)
{
    if (view != this->view()) {
        m_trail.record(this->view(), view, m_history.inGesture());
        editView(view);
    }
}

void Document::goBack()
{
    editView(m_trail.back(view()));
}

void Document::goForward()
{
    editView(m_trail.forward(view()));
}

void Document::setSource(const Source& source)
{
    edit({{source, m_recipe.input.steps}, m_recipe.view, m_recipe.figure, m_recipe.reference});
}

void Document::setSteps(const std::vector<std::string>& steps)
{
    edit({{m_recipe.input.source, steps}, m_recipe.view, m_recipe.figure, m_recipe.reference});
    m_selectionIsOld = true;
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

void Document::beginGesture()
{
    m_trail.endRun();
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
        m_trail.record(view(), recipe.view, m_history.inGesture());
        adopt(recipe);
    }
}

void Document::setSurface(const std::optional<Surface>& surface)
{
    if (!surface) {
        m_indexer.stop();
    }
    if (std::exchange(m_surface, surface) != surface) {
        requestFrame();
    }
}

void Document::reload()
{
    if (const auto* file = m_recipe.input.file(); file != nullptr && file->path == "-") {
        emit failed(tr("Standard input can be read only once."));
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
    if (unmoved != m_recipe) {
        m_history.record(m_recipe);
    }
    if (recipe != m_recipe) {
        adopt(recipe);
    }
}

void Document::adopt(const Recipe& recipe)
{
    if (!loadsAlike(std::exchange(m_recipe, recipe), recipe)) {
        requestLoad();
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
        const View usual = Recipe::of(input).view;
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
    m_selectionIsOld = m_selectionIsOld && input != m_recipe.input;
    if (m_loaded.tensor && tensor().shape() != shape) {
        m_trail = {};
    }
    view.choices.resize(shape.order());
    if (loaded.tensor != m_loaded.tensor) {
        m_indexer.follow(loaded.tensor);
    }
    m_loaded = loaded;
    m_loadedRecipe = recipe;
    m_recipe.fingerprints.clear();
    requestFrame();
    emit tensorChanged();
    emit recipeChanged();
}

void Document::requestLoad()
{
    m_refused = false;
    emit loading();
    if (!m_pinned) {
        m_watcher.watch(filesBehind(m_recipe.input));
    }
    const Input input = m_recipe.input;
    const auto giveUp = [this] {
        // A command stays, unlisted, so that saving the mended script runs it again.
        if (!m_loaded.tensor && m_recipe.input.command() == nullptr) {
            emit abandoned();
        }
    };
    const auto work = [this, input, giveUp, recipe = m_recipe, loader = m_loader, size = streamedSize(),
                       isFirst = !m_loaded.tensor](const JobContext& context) {
        const PartialVisitor showPart = [&](const LoadedTensor& partial) {
            context.deliver([this, partial] { emit readInPart(partial); });
        };
        Recipe asked = recipe;
        asked.view = streamable(recipe.view);
        try {
            context.deliver([this, recipe, loaded = loader->load(asked, size, context, isFirst ? showPart : nullptr)] {
                takeLoaded(recipe, loaded);
            });
        } catch (const Error& error) {
            if (input.file() == nullptr || dynamic_cast<const StepError*>(&error) != nullptr || recipe.reference) {
                throw;
            }
            context.deliver([this, giveUp, trouble = ReadTrouble::of(*input.file(), error, context)] {
                emit unreadable(trouble);
                giveUp();
            });
        }
    };
    const auto onError = [this, giveUp](const QString& message) {
        m_refused = true;
        emit failed(message);
        giveUp();
    };
    // After a cancelled change, the form goes back to the parameters of the tensor that is still shown.
    const auto onCancel = [this] {
        if (!m_loaded.tensor) {
            emit abandoned();
        } else {
            edit(shownRecipe());
        }
    };
    m_jobs.submit({this, Lane::Purpose::Load},
                  {(input.file() == nullptr ? tr("Generating %1") : tr("Opening %1")).arg(toQt(input.name())),
                   m_history.inGesture() && input.command() == nullptr ? Job::Earlier::Finish : Job::Earlier::Stop,
                   work, onError, onCancel});
}

void Document::requestFrame(bool mayRead)
{
    if (!m_loaded.tensor || !m_surface) {
        return;
    }
    const Plane* known = plane();
    const auto work = [this, unresolved = SceneRequest{*m_surface, m_loaded, {}, view(), m_scene, m_indexer.cache()},
                       earlier = m_frame, mayRead, title = titleOf(shownRecipe()),
                       ready = known != nullptr ? std::optional(*known) : std::nullopt](const JobContext& context) {
        SceneRequest request = unresolved;
        request.plane = ready ? *ready : resolvePlane(*request.loaded.tensor, request.view, context);
        ScenePtr scene;
        FramePtr frame;
        try {
            const StreamSupply::Permission permission(mayRead);
            scene = sceneFor(request, context);
            frame = scene ? FramePtr(scene, &scene->key()) : frameFor(request, earlier, context);
        } catch (const NeedsReading&) {
            frame = nullptr;
        }
        context.deliver(
            [this, title, scene, frame, resolved = KnownPlane{request.loaded.tensor, request.view, request.plane}] {
                m_known = resolved;
                m_needsReading = frame == nullptr;
                if (frame) {
                    std::tie(m_scene, m_frame, m_frameTitle) = std::tie(scene, frame, title);
                } else {
                    dropOutdatedFrame();
                }
                m_indexer.catchUp();
                emit frameChanged();
            });
    };
    const auto onError = [this](const QString& message) {
        dropOutdatedFrame();
        emit frameChanged();
        emit failed(message);
    };
    m_jobs.submit({this, Lane::Purpose::Frame},
                  {mayRead ? tr("Reading again") : tr("Drawing"), Job::Earlier::Finish, work, onError});
}

void Document::dropOutdatedFrame()
{
    if (m_frame && m_frame->tensor != m_loaded.tensor) {
        m_frame.reset();
        m_scene.reset();
    }
}

} // namespace tenscope::ui

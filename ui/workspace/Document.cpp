#include "ui/workspace/Document.h"

#include "core/ops/Steps.h"
#include "core/recipe/Tuning.h"
#include "core/render/ViewEdits.h"
#include "ui/figure/Figure.h"
#include "ui/figure/Picture.h"
#include "ui/figure/QtText.h"

#include <utility>

namespace tenscope::ui {
namespace {

std::shared_ptr<TensorCache> newCache()
{
    return std::make_shared<TensorCache>(std::min<std::uint64_t>(MemoryBudget::available().bytes() / 16, 512 << 20));
}

} // namespace

Document::Document(Recipe recipe, JobRunner& jobs) : Document(std::move(recipe), jobs, {})
{
    requestLoad();
}

Document::Document(Recipe recipe, JobRunner& jobs, LoadedTensor loaded)
    : m_jobs(jobs), m_recipe(std::move(recipe)), m_cache(newCache()), m_loaded(std::move(loaded)),
      m_loadedInput(m_recipe.input)
{
    connect(&m_watcher, &FileWatcher::changed, this, &Document::reload);
}

std::unique_ptr<Document> Document::pinnedCopyOf(const Document& original)
{
    std::unique_ptr<Document> copy(new Document({original.m_loadedInput, original.view(), original.m_recipe.figure},
                                                original.m_jobs, original.m_loaded));
    copy->m_cache->insert(copy->m_loadedInput, copy->m_loaded);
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
    return fittedTo(m_recipe.view, tensor().shape());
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
        edit({m_recipe.input, view, m_recipe.figure});
    }
}

void Document::goBack()
{
    edit({m_recipe.input, m_trail.back(view()), m_recipe.figure});
}

void Document::goForward()
{
    edit({m_recipe.input, m_trail.forward(view()), m_recipe.figure});
}

void Document::setSource(const Source& source)
{
    edit({{source, m_recipe.input.steps}, m_recipe.view, m_recipe.figure});
}

void Document::setSteps(const std::vector<std::string>& steps)
{
    edit({{m_recipe.input.source, steps}, m_recipe.view, m_recipe.figure});
    m_selectionIsOld = true;
}

void Document::addStep(const std::string& step)
{
    std::vector<std::string> steps = m_recipe.input.steps;
    const std::vector<std::string>& applied = m_loadedInput.steps;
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
    // A job that is still running has the old cache, and so cannot put an old result into the new one.
    m_cache = newCache();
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
    if (std::exchange(m_recipe, recipe).input != recipe.input) {
        requestLoad();
    } else {
        requestFrame();
    }
    emit recipeChanged();
}

void Document::takeLoaded(const Input& input, const LoadedTensor& loaded)
{
    // The view follows only now, so that a change that is refused leaves it as it was. The number of its choices
    // tells which order it was made for.
    View& view = m_recipe.view;
    const Shape& shape = loaded.tensor->shape();
    if (m_loaded.tensor && view.choices.size() != shape.order()) {
        const View usual = Recipe::of(input).view;
        view = view.styleAlone();
        std::tie(view.rowMode, view.columnMode, view.choices) =
            std::tie(usual.rowMode, usual.columnMode, usual.choices);
    } else if (m_loaded.tensor && tensor().shape() != shape && input != m_loadedInput) {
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
    m_loaded = loaded;
    m_loadedInput = input;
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
    const auto work = [this, input, giveUp, cache = m_cache](const JobContext& context) {
        try {
            context.deliver(
                [this, input, loaded = loadInput(input, context, cache.get())] { takeLoaded(input, loaded); });
        } catch (const Error& error) {
            if (input.file() == nullptr || dynamic_cast<const StepError*>(&error) != nullptr) {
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
            edit({m_loadedInput, view(), m_recipe.figure});
        }
    };
    m_jobs.submit({this, Lane::Purpose::Load},
                  {(input.file() == nullptr ? tr("Generating %1") : tr("Opening %1")).arg(toQt(input.name())),
                   m_history.inGesture() && input.command() == nullptr ? Job::Earlier::Finish : Job::Earlier::Stop,
                   work, onError, onCancel});
}

void Document::requestFrame()
{
    if (!m_loaded.tensor || !m_surface) {
        return;
    }
    const Plane* known = plane();
    const auto work = [this, unresolved = SceneRequest{*m_surface, m_loaded, {}, view(), m_scene}, earlier = m_frame,
                       title = titleOf(m_loadedInput, m_recipe.figure),
                       ready = known != nullptr ? std::optional(*known) : std::nullopt](const JobContext& context) {
        SceneRequest request = unresolved;
        request.plane = ready ? *ready : resolvePlane(*request.loaded.tensor, request.view, context);
        const ScenePtr scene = sceneFor(request, context);
        const FramePtr frame = scene ? FramePtr(scene, &scene->key()) : frameFor(request, earlier, context);
        context.deliver(
            [this, title, scene, frame, resolved = KnownPlane{request.loaded.tensor, request.view, request.plane}] {
                m_known = resolved;
                m_scene = scene;
                m_frame = frame;
                m_frameTitle = title;
                emit frameChanged();
            });
    };
    m_jobs.submit({this, Lane::Purpose::Frame}, {tr("Drawing"), Job::Earlier::Finish, work,
                                                 [this](const QString& message) { emit failed(message); }});
}

} // namespace tenscope::ui

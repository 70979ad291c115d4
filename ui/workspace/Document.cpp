#include "ui/workspace/Document.h"

#include "core/render/ViewEdits.h"
#include "ui/figure/Figure.h"
#include "ui/figure/Picture.h"
#include "ui/figure/QtText.h"

#include <utility>

namespace tenscope::ui {

Document::Document(Recipe recipe, JobRunner& jobs)
    : m_jobs(jobs), m_recipe(std::move(recipe)),
      m_cache(std::make_shared<TensorCache>(std::min<std::uint64_t>(MemoryBudget::available().bytes() / 16, 512 << 20)))
{
    requestLoad();
}

View Document::view() const
{
    return fittedTo(m_recipe.view, tensor().shape());
}

const Plane* Document::plane() const
{
    const View wanted = view();
    const bool holds = m_known && m_known->tensor == m_loaded.tensor && m_known->view.choices == wanted.choices &&
                       m_known->view.rowMode == wanted.rowMode && m_known->view.columnMode == wanted.columnMode;
    return holds ? &m_known->plane : nullptr;
}

void Document::setView(const View& view)
{
    Recipe recipe = m_recipe;
    recipe.view = view;
    edit(recipe);
}

void Document::setGenerator(const GeneratorSource& source)
{
    Recipe recipe = m_recipe;
    const GeneratorSource* old = m_recipe.input.generator();
    if (old == nullptr || old->shape.order() != source.shape.order()) {
        recipe.view = Recipe::of(source).view;
        recipe.view.colors = m_recipe.view.colors;
    } else if (old->shape != source.shape) {
        recipe.view.viewport.reset();
    }
    recipe.input.source = source;
    edit(recipe);
}

void Document::beginGesture()
{
    m_history.beginGesture();
}

void Document::endGesture()
{
    m_history.endGesture();
    m_jobs.skipAhead({this, Lane::Purpose::Load});
}

void Document::undo()
{
    adopt(m_history.undo(m_recipe));
}

void Document::redo()
{
    adopt(m_history.redo(m_recipe));
}

void Document::setViewport(const std::optional<Viewport>& viewport)
{
    if (viewport != m_recipe.view.viewport) {
        Recipe recipe = m_recipe;
        recipe.view = view();
        recipe.view.viewport = viewport;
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
    m_cache->forget(m_recipe.input.source);
    requestLoad();
}

void Document::edit(const Recipe& recipe)
{
    if (recipe != m_recipe) {
        m_history.record(m_recipe);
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

void Document::requestLoad()
{
    emit loading();
    const Input input = m_recipe.input;
    const auto work = [this, input, cache = m_cache](const JobContext& context) {
        context.deliver([this, input, loaded = loadInput(input, context, cache.get())] {
            m_loaded = loaded;
            m_loadedInput = input;
            requestFrame();
            emit tensorChanged();
        });
    };
    const auto onError = [this](const QString& message) {
        emit failed(message);
        if (!m_loaded.tensor) {
            emit abandoned();
        }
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
                  {(input.generator() != nullptr ? tr("Generating %1") : tr("Opening %1")).arg(toQt(input.name())),
                   m_history.inGesture() ? Job::Earlier::Finish : Job::Earlier::Stop, work, onError, onCancel});
}

void Document::requestFrame()
{
    if (!m_loaded.tensor || !m_surface) {
        return;
    }
    const Plane* known = plane();
    const auto work = [this, loaded = m_loaded, view = view(), surface = *m_surface,
                       title = titleOf({m_loadedInput, {}, m_recipe.figure}),
                       ready = known != nullptr ? std::optional(*known) : std::nullopt](const JobContext& context) {
        const Plane plane = ready ? *ready : resolvePlane(*loaded.tensor, view, context);
        context.deliver([this, view, title, frame = frameFor(surface, loaded, plane, view, context)] {
            m_known = {frame->tensor, view, frame->grid.plane()};
            m_frame = frame;
            m_frameTitle = title;
            emit frameChanged();
        });
    };
    m_jobs.submit({this, Lane::Purpose::Frame}, {tr("Drawing"), Job::Earlier::Finish, work,
                                                 [this](const QString& message) { emit failed(message); }});
}

} // namespace tenscope::ui

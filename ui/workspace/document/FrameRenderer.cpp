#include "ui/workspace/document/FrameRenderer.h"

#include "core/recipe/GenerationWatch.h"

#include <utility>

namespace tenscope::ui {

FrameRenderer::FrameRenderer(JobRunner& jobs) : m_jobs(jobs), m_indexer(jobs) {}

void FrameRenderer::follow(const LoadedTensor& loaded)
{
    if (std::exchange(m_tensor, loaded.tensor) != loaded.tensor) {
        m_indexer.follow(loaded);
    }
}

bool FrameRenderer::setSurface(const std::optional<Surface>& surface)
{
    if (!surface) {
        m_indexer.stop();
    }
    return std::exchange(m_surface, surface) != surface;
}

const Plane* FrameRenderer::planeOf(const View& view) const
{
    const bool holds = m_known && m_known->tensor == m_tensor && m_known->view.choices == view.choices &&
                       m_known->view.hasOutlines == view.hasOutlines && m_known->view.rowMode == view.rowMode &&
                       m_known->plane.aspect == view.arrangement.aspect &&
                       m_known->view.columnMode == view.columnMode &&
                       m_known->view.arrangement.kind().hasAxes == view.arrangement.kind().hasAxes;
    return holds ? &m_known->plane : nullptr;
}

void FrameRenderer::draw(const LoadedTensor& loaded, const View& view, const QString& title, bool mayRead)
{
    if (!m_surface) {
        return;
    }
    const Plane* known = planeOf(view);
    const SceneRequest unresolved{*m_surface,       mayRead ? loaded : loaded.withoutReading(), {}, view, m_scene,
                                  m_indexer.cache()};
    const auto work = [this, unresolved, title,
                       ready = known != nullptr ? std::optional(*known) : std::nullopt](const JobContext& context) {
        SceneRequest request = unresolved;
        request.plane = ready ? *ready : resolvePlane(*request.loaded.tensor, request.view, context);
        ScenePtr scene;
        try {
            scene = sceneFor(request, context);
        } catch (const NeedsReading&) {
            scene = nullptr;
        }
        context.deliver(
            [this, title, scene, resolved = KnownPlane{request.loaded.tensor, request.view, request.plane}] {
                m_known = resolved;
                m_partial = {};
                m_needsReading = scene == nullptr;
                if (scene) {
                    m_scene = scene;
                    m_frame = {scene, &scene->key()};
                    m_title = title;
                } else {
                    dropOutdatedFrame();
                }
                m_indexer.catchUp();
                emit frameChanged();
            });
    };
    const auto onError = [this](const QString& message) {
        m_partial = {};
        dropOutdatedFrame();
        emit frameChanged();
        emit failed(message);
    };
    m_jobs.submit({this, Lane::Purpose::Frame},
                  {mayRead ? tr("Reading again") : tr("Drawing"), Job::Earlier::Finish, work, onError});
}

FrameRenderer::Watcher FrameRenderer::watcherFor(const Recipe& recipe, const std::function<void()>& onShown)
{
    if (!m_surface || !m_frame || !recipe.view.arrangement.kind().isOnePlot || recipe.reference) {
        return [](const JobContext&) { return BatchVisitor(); };
    }
    return [this, recipe, onShown, surface = *m_surface, before = m_frame->grid.plane()](const JobContext& context) {
        const auto show = [=, this, &context](const LoadedTensor& partial) {
            const View view = viewWhileGenerating(recipe.view, before, partial);
            context.deliver(
                [this, onShown, picture = PartialPicture::draw(partial, view, surface, recipe.input.name(), context)] {
                    m_partial = picture;
                    emit partialChanged();
                    onShown();
                });
        };
        return isSlowToGenerate(recipe.input) ? watchGeneration(recipe.input, show) : BatchVisitor();
    };
}

void FrameRenderer::dropOutdatedFrame()
{
    if (m_frame && m_frame->tensor != m_tensor) {
        m_frame.reset();
        m_scene.reset();
    }
}

} // namespace tenscope::ui

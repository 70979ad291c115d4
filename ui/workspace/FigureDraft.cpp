#include "ui/workspace/FigureDraft.h"

#include "ui/figure/export/Picture.h"
#include "ui/workspace/Workspace.h"

namespace tenscope::ui {
namespace {

/// A pass through a stream takes too long to be made for each key that is typed.
Picture previewOf(const Saver::Export& wanted, const std::shared_ptr<EntrySupply>& supply, const Context& context)
{
    try {
        return pictureOf(wanted.recipe, wanted.loaded.withoutReading(), context, supply);
    } catch (const NeedsReading&) {
        if (!wanted.loaded.entries.canReplay()) {
            throw;
        }
        throw LimitError(
            "There is no preview, since this figure takes another pass through the file. Saving makes it.");
    }
}

} // namespace

FigureDraft::FigureDraft(Workspace& workspace)
    : m_jobs(workspace.jobs()), m_wanted{workspace.current()->shownRecipe(), workspace.current()->loaded()},
      m_view(m_wanted.recipe.view), m_supply(workspace.current()->indexer().cache())
{
    if (const ScenePtr& scene = workspace.current()->scene()) {
        m_wanted.recipe.view = scene->pinned(m_view);
    }
    const Surface& surface = workspace.surface();
    const QSize pixels = (surface.size * surface.pixelRatio).toSize();
    m_onScreen.title = m_wanted.recipe.figure.title;
    m_onScreen.size = {pixels.width(), pixels.height()};
    m_onScreen.textScale = surface.pixelRatio;
    m_onScreen.paper = surface.background == Background::Dark ? Paper::Dark : Paper::Light;
}

void FigureDraft::change(const FigureOptions& figure, bool withOverlays, QSize room)
{
    Recipe& recipe = m_wanted.recipe;
    recipe.figure = figure;
    recipe.view.kernelOverlay = withOverlays ? m_view.kernelOverlay : KernelOverlay();
    recipe.view.overlays = withOverlays ? m_view.overlays : std::set<Overlay>();
    const auto work = [this, room, wanted = m_wanted, supply = m_supply](const JobContext& context) {
        Picture picture = previewOf(wanted, supply, context);
        // A poster need not be painted in full to be seen in small.
        constexpr double kLongestSide = 4096;
        const QSize pixels = picture.pixels();
        picture.surface.pixelRatio *= std::min(kLongestSide / std::max(pixels.width(), pixels.height()), 1.0);
        const QImage preview =
            picture.image().scaled(room.boundedTo(pixels), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        context.deliver([this, preview] { emit previewed(preview); });
    };
    m_jobs.submit({this, Lane::Purpose::Panel}, {tr("Drawing the preview"), Job::Earlier::Stop, work,
                                                 [this](const QString& message) { emit failed(message); }});
}

} // namespace tenscope::ui

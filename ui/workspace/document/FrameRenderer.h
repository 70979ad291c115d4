#pragma once

#include "core/recipe/Recipe.h"
#include "core/render/Frame.h"
#include "ui/figure/scenes/Scene.h"
#include "ui/workspace/document/Indexer.h"
#include "ui/workspace/document/PartialPicture.h"

namespace tenscope::ui {

/// Draws one document's scenes in the background. The last scene stays until a new one is ready. If the new one cannot
/// be made, the last stays only if it shows the same tensor.
class FrameRenderer : public QObject {
    Q_OBJECT

public:
    explicit FrameRenderer(JobRunner& jobs);

    /// The tensor of all frames from now on.
    void follow(const LoadedTensor& loaded);
    /// Nothing is drawn while there is no surface. Returns whether the surface has changed.
    bool setSurface(const std::optional<Surface>& surface);
    /// A tensor that was streamed is read again only if `mayRead`.
    void draw(const LoadedTensor& loaded, const View& view, const QString& title, bool mayRead);
    /// For a job that generates the recipe's input: an Overflow::watchAll that draws what there is so far, and then
    /// calls
    /// `onShown` on the GUI thread. It is empty where there is no need, or no single picture to take the place of.
    using Watcher = std::function<BatchVisitor(const JobContext&)>;
    Watcher watcherFor(const Recipe& recipe, const std::function<void()>& onShown);
    /// It stands in for the scene until the next one is drawn. Its own scene is null if there is none.
    const PartialPicture& partial() const { return m_partial; }

    bool isBusy() { return m_jobs.isBusy({this, Lane::Purpose::Frame}); }

    const FramePtr& frame() const { return m_frame; }
    const ScenePtr& scene() const { return m_scene; }
    const QString& title() const { return m_title; }
    bool needsReading() const { return m_needsReading; }
    /// The view's plane, if the last scene has the same one; else null.
    const Plane* planeOf(const View& view) const;
    Indexer& indexer() { return m_indexer; }

signals:
    void frameChanged();
    void partialChanged();
    void failed(const QString& message);

private:
    /// Finding the fullest slice takes a scan, which panning must not repeat.
    struct KnownPlane {
        TensorPtr tensor;
        View view;
        Plane plane;
    };

    void dropOutdatedFrame();

    JobRunner& m_jobs;
    Indexer m_indexer;
    TensorPtr m_tensor;
    std::optional<Surface> m_surface;
    std::optional<KnownPlane> m_known;
    FramePtr m_frame;
    ScenePtr m_scene;
    QString m_title;
    PartialPicture m_partial;
    bool m_needsReading = false;
};

} // namespace tenscope::ui

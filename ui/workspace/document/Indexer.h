#pragma once

#include "core/recipe/Loading.h"
#include "core/render/index/TileCache.h"
#include "ui/workspace/jobs/JobRunner.h"

namespace tenscope::ui {

/// Builds the indexes that a tensor's frames have missed, in the background, once the view has come to rest on them.
class Indexer : public QObject {
    Q_OBJECT

public:
    explicit Indexer(JobRunner& jobs);

    /// Drops the indexes of the tensor before.
    void follow(const LoadedTensor& loaded);
    const std::shared_ptr<TileCache>& cache() const { return m_cache; }
    /// Call it after each frame.
    void catchUp();
    void stop();
    bool isBusy() { return m_rest.isActive() || m_jobs.isBusy({this, Lane::Purpose::Index}); }

private:
    void build();

    JobRunner& m_jobs;
    std::shared_ptr<TileCache> m_cache;
    std::vector<TileKey> m_wanted;
    QTimer m_rest;
};

} // namespace tenscope::ui

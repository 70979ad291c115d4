#include "ui/workspace/document/Indexer.h"

namespace tenscope::ui {

Indexer::Indexer(JobRunner& jobs) : m_jobs(jobs)
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(150);
    connect(&m_rest, &QTimer::timeout, this, &Indexer::build);
}

void Indexer::follow(const LoadedTensor& loaded)
{
    stop();
    m_cache = std::make_shared<TileCache>(loaded.tensor, TileCache::kWorthIndexing, loaded.indexes);
}

void Indexer::catchUp()
{
    const std::vector<TileKey> wanted = m_cache->takeWanted();
    if (!wanted.empty() && (!isBusy() || std::ranges::count(m_wanted, wanted.front()) == 0)) {
        stop();
        m_wanted = wanted;
        m_rest.start();
    }
}

void Indexer::stop()
{
    m_rest.stop();
    m_jobs.stop({this, Lane::Purpose::Index});
}

void Indexer::build()
{
    m_jobs.submit({this, Lane::Purpose::Index},
                  {tr("Indexing"), Job::Earlier::Stop, [cache = m_cache, keys = m_wanted](const JobContext& context) {
                       std::ranges::for_each(keys, [&](const TileKey& key) { cache->build(key, context); });
                   }});
}

} // namespace tenscope::ui

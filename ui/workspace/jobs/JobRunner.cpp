#include "ui/workspace/jobs/JobRunner.h"

#include "core/platform/Column.h"
#include "core/recipe/cache/ColumnCache.h"
#include "ui/figure/QtText.h"
#include "ui/workspace/jobs/DesktopHost.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <algorithm>

namespace tenscope::ui {

struct JobRunner::Task {
    Lane lane{};
    Job job;
    std::stop_source stop;
    std::atomic<double> share = -1;
    QElapsedTimer clock;

    bool isRunning() const { return clock.isValid(); }
};

JobRunner::JobRunner(std::optional<MemoryBudget> budget, QObject* parent) : QObject(parent), m_budget(budget)
{
    // These threads mostly wait for the parallel parts or for a pipe, so their number need not follow the cores.
    m_pool.setMaxThreadCount(32);
    m_ticker.setInterval(50);
    PageBlock::releaseInBackground();
    connect(&m_ticker, &QTimer::timeout, this, &JobRunner::activityChanged);
}

JobRunner::~JobRunner()
{
    blockSignals(true);
    disconnect(this, &QObject::destroyed, this, nullptr); // It owns the lane of the cache.
    for (const TaskPtr& task : m_tasks) {
        task->job.onError = {};
        task->job.onDone = {};
        if (task->lane.purpose != Lane::Purpose::Save) {
            task->stop.request_stop();
        }
    }
    while (!isIdle()) {
        m_pool.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
}

void JobRunner::submit(Lane lane, Job job)
{
    connect(lane.owner, &QObject::destroyed, this, &JobRunner::abandon, Qt::UniqueConnection);
    if (job.earlier != Job::Earlier::Keep) {
        m_tasks.remove_if([&](const TaskPtr& task) { return task->lane == lane && !task->isRunning(); });
    }
    const bool wait = isBusy(lane);
    const TaskPtr task = m_tasks.emplace_back(std::make_shared<Task>());
    task->lane = lane;
    task->job = std::move(job);
    if (!wait) {
        start(task);
    } else if (task->job.earlier == Job::Earlier::Stop) {
        skipAhead(lane);
    }
}

void JobRunner::skipAhead(Lane lane)
{
    if (std::ranges::count(m_tasks, lane, &Task::lane) > 1) {
        (*std::ranges::find(m_tasks, lane, &Task::lane))->stop.request_stop();
    }
}

void JobRunner::stop(Lane lane)
{
    m_tasks.remove_if([&](const TaskPtr& task) { return task->lane == lane && !task->isRunning(); });
    if (const auto running = std::ranges::find(m_tasks, lane, &Task::lane); running != m_tasks.end()) {
        (*running)->stop.request_stop();
    }
}

void JobRunner::start(const TaskPtr& task)
{
    task->clock.start();
    if (!m_ticker.isActive()) {
        m_ticker.start();
    }
    // Asking the system means reading several files, so frames make do with what it said within the last second.
    const bool asks = task->lane.purpose != Lane::Purpose::Frame || m_recentBudgetEnd.hasExpired();
    if (asks) {
        m_recentBudgetEnd.setRemainingTime(1000);
    }
    m_pool.start([this, task, asks] {
        const std::stop_token stop = task->stop.get_token();
        const auto deliver = [this, stop](std::function<void()> result) {
            QMetaObject::invokeMethod(this, [stop, result = std::move(result)] {
                if (!stop.stop_requested()) {
                    result();
                }
            });
        };
        std::optional<QString> error;
        try {
            const MemoryBudget memory = asks || m_recentBudget == 0 ? budget() : MemoryBudget(m_recentBudget);
            m_recentBudget = memory.bytes();
            // What is free now leaves out the columns that are in memory already.
            const auto spill = m_usesDisk
                                   ? std::optional(Spill{memory.bytes() + (m_budget ? 0 : PageBlock::bytesInMemory())})
                                   : std::nullopt;
            const JobContext context{
                {memory, stop, [&](double share) { task->share = share; }, &desktopHost(), spill, m_cache.get()},
                deliver};
            context.checkpoint();
            task->job.work(context);
        } catch (const std::bad_alloc&) {
            error = tr("%1: out of memory").arg(task->job.label);
        } catch (const Error& failure) {
            error = (toQt(failure.what()) + u'\n' + toQt(failure.details())).trimmed();
        } catch (const std::exception& failure) {
            error = QString::fromUtf8(failure.what());
        }
        QMetaObject::invokeMethod(this, [this, task, error] {
            finish(task, error);
            fillCache();
        });
    });
}

void JobRunner::useDisk(std::shared_ptr<ColumnCache> cache)
{
    m_usesDisk = true;
    m_cache = std::move(cache);
}

// Signals are blocked while the runner is being destroyed, and a quit must not wait for the cache.
void JobRunner::fillCache()
{
    if (const Lane lane{this, Lane::Purpose::Index};
        m_cache && m_cache->hasPending() && !isBusy(lane) && !signalsBlocked()) {
        submit(lane, {tr("Caching"), Job::Earlier::Keep, [this](const JobContext& context) {
                          for (const Note& note : m_cache->storePending(context)) {
                              context.deliver([this, reason = toQt(note.text)] { emit cachingFailed(reason); });
                          }
                      }});
    }
}

void JobRunner::finish(const TaskPtr& task, const std::optional<QString>& error)
{
    m_tasks.remove(task);
    if (const auto next = std::ranges::find(m_tasks, task->lane, &Task::lane);
        next != m_tasks.end() && !(*next)->isRunning()) {
        start(*next);
    }
    // Whatever a stopped job throws, Cancelled or not, is of no interest.
    if (error && !task->stop.stop_requested() && task->job.onError) {
        task->job.onError(*error);
    } else if (!error && !task->stop.stop_requested() && task->job.onDone) {
        task->job.onDone();
    }
    if (isIdle()) {
        m_ticker.stop();
    }
    emit activityChanged();
}

void JobRunner::abandon(QObject* owner)
{
    m_tasks.remove_if([&](const TaskPtr& task) { return task->lane.owner == owner && !task->isRunning(); });
    for (const TaskPtr& task : m_tasks) {
        if (task->lane.owner == owner) {
            task->stop.request_stop();
        }
    }
}

JobRunner::TaskPtr JobRunner::shownTask() const
{
    constexpr qint64 kNoticeableMs = 200;
    const auto shown = std::ranges::find_if(m_tasks, [](const TaskPtr& task) {
        return task->isRunning() && task->clock.hasExpired(kNoticeableMs) && !task->stop.stop_requested();
    });
    return shown == m_tasks.end() ? nullptr : *shown;
}

std::optional<JobRunner::Activity> JobRunner::activity() const
{
    const TaskPtr task = shownTask();
    if (!task) {
        return std::nullopt;
    }
    const double share = task->share;
    return Activity{task->job.label, share < 0 ? std::nullopt : std::optional(share)};
}

void JobRunner::cancelActivity()
{
    if (const TaskPtr task = shownTask()) {
        task->stop.request_stop();
        if (task->job.onCancel) {
            task->job.onCancel();
        }
        emit activityChanged();
    }
}

bool JobRunner::isBusy(Lane lane) const
{
    return std::ranges::count(m_tasks, lane, &Task::lane) > 0;
}

bool JobRunner::isSaving() const
{
    return std::ranges::any_of(m_tasks, [](const TaskPtr& task) { return task->lane.purpose == Lane::Purpose::Save; });
}

} // namespace tenscope::ui

#pragma once

#include "core/base/Context.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <atomic>
#include <list>
#include <memory>
#include <optional>

namespace tenscope::ui {

/// Jobs in one lane run one after the other; lanes run side by side.
struct Lane {
    enum class Purpose : std::uint8_t { Load, Frame, Index, Search, Panel, Save };

    /// When it is destroyed, its jobs are stopped and deliver nothing more.
    QObject* owner;
    Purpose purpose;

    bool operator==(const Lane&) const = default;
};

/// What a job sees of the runner.
struct JobContext : Context {
    /// Runs a function on the GUI thread, unless the job is stopped first. A job delivers its result this way, and
    /// may deliver partial results before.
    std::function<void(std::function<void()>)> deliver;
};

struct Job {
    /// What happens to earlier jobs in the lane.
    enum class Earlier : std::uint8_t {
        Stop,   ///< The newest request wins.
        Finish, ///< The running one finishes and only a waiting one is replaced, so results keep coming in a drag.
        Keep,   ///< All of them run.
    };

    /// "Opening nell-2.tns"
    QString label;
    Earlier earlier = Earlier::Stop;
    /// Runs on another thread, so it must capture by value.
    std::function<void(const JobContext&)> work;
    /// These run on the GUI thread. A job that a newer one supersedes calls none of them.
    std::function<void(const QString&)> onError = {};
    std::function<void()> onCancel = {};
    /// After its results, once it has left its lane.
    std::function<void()> onDone = {};
};

/// The one place where work leaves the GUI thread.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// A job that has run long enough to be worth showing.
    struct Activity {
        QString label;
        std::optional<double> share;
    };

    /// Without a budget, each job may use most of the memory that is free when it starts.
    explicit JobRunner(std::optional<MemoryBudget> budget = {}, QObject* parent = nullptr);

    /// Lets the jobs of Save lanes finish, and stops all others.
    ~JobRunner() override;

    /// Lets jobs keep on disk what outgrows the budget, and open files through a cache unless that is null. Call it
    /// before the first job.
    void useDisk(std::shared_ptr<ColumnCache> cache);

    void submit(Lane lane, Job job);

    /// Stops the lane's running job if a newer one waits, as at the end of a drag.
    void skipAhead(Lane lane);

    /// Stops all the lane's jobs. They call nothing.
    void stop(Lane lane);

    std::optional<Activity> activity() const;

    /// Cancels the job that activity() tells of, on the user's behalf.
    void cancelActivity();

    bool isIdle() const { return m_tasks.empty(); }
    bool isBusy(Lane lane) const;
    bool isSaving() const;
    /// The memory budget that a job would get now.
    MemoryBudget budget() const { return m_budget ? *m_budget : MemoryBudget::available(); }

signals:
    void activityChanged();
    /// Why a tensor could not be kept in the cache.
    void cachingFailed(const QString& reason);

private:
    struct Task;
    using TaskPtr = std::shared_ptr<Task>;

    void start(const TaskPtr& task);
    void finish(const TaskPtr& task, const std::optional<QString>& error);
    void abandon(QObject* owner);
    void fillCache();
    TaskPtr shownTask() const;

    std::optional<MemoryBudget> m_budget;
    bool m_usesDisk = false;
    std::shared_ptr<ColumnCache> m_cache;
    std::atomic<std::uint64_t> m_recentBudget = 0;
    QDeadlineTimer m_recentBudgetEnd;
    /// Running and waiting, oldest first.
    std::list<TaskPtr> m_tasks;
    QTimer m_ticker;
    QThreadPool m_pool;
};

} // namespace tenscope::ui

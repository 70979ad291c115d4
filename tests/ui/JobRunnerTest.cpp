#include "ui/workspace/jobs/JobRunner.h"

#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QSemaphore>

namespace tenscope::test {

using ui::Job;
using ui::JobContext;
using ui::JobRunner;
using ui::Lane;

class JobRunnerTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_log.clear(); }

    void earlierJobs_data()
    {
        QTest::addColumn<int>("earlier");
        QTest::addColumn<QString>("delivered");
        QTest::newRow("the newest wins") << static_cast<int>(Job::Earlier::Stop) << "c";
        QTest::newRow("in a drag") << static_cast<int>(Job::Earlier::Finish) << "ac";
        QTest::newRow("saves") << static_cast<int>(Job::Earlier::Keep) << "abc";
    }

    void earlierJobs()
    {
        QFETCH(const int, earlier);
        JobRunner runner;
        for (const char* name : {"a", "b", "c"}) {
            runner.submit({this, Lane::Purpose::Load}, gated(name, static_cast<Job::Earlier>(earlier)));
        }
        m_gate.release();
        QTRY_VERIFY(runner.isIdle());
        m_gate.acquire();
        QTEST(m_log, "delivered");
    }

    void aDestroyedOwnerHearsNothing()
    {
        JobRunner runner;
        auto owner = std::make_unique<QObject>();
        runner.submit({owner.get(), Lane::Purpose::Frame}, gated("a", Job::Earlier::Stop));
        runner.submit({this, Lane::Purpose::Frame}, gated("b", Job::Earlier::Stop));
        owner.reset();
        m_gate.release();
        QTRY_VERIFY(runner.isIdle());
        m_gate.acquire();
        QCOMPARE(m_log, "b");
    }

    void cancellingIsNoFailure()
    {
        JobRunner runner;
        const auto endless = [](const JobContext& context) {
            context.reportProgress(0.25);
            while (true) {
                context.checkpoint();
                std::this_thread::yield();
            }
        };
        runner.submit({this, Lane::Purpose::Load},
                      {"Opening", Job::Earlier::Stop, endless, [this](const QString&) { m_log += "failed"; },
                       [this] { m_log += "cancelled"; }});
        QTRY_VERIFY(runner.activity().value_or(JobRunner::Activity()).share == 0.25);
        runner.cancelActivity();
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(m_log, "cancelled");
    }

    void partialResultsComeBeforeAnError()
    {
        JobRunner runner;
        const auto failing = [this](const JobContext& context) {
            context.deliver([this] { m_log += "part, "; });
            throw UsageError("trouble");
        };
        runner.submit({this, Lane::Purpose::Load},
                      {"", Job::Earlier::Stop, failing, [this](const QString& text) { m_log += text; }});
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(m_log, "part, trouble");
    }

    void savesOutliveTheRunner()
    {
        {
            JobRunner runner;
            runner.submit({this, Lane::Purpose::Save}, gated("a", Job::Earlier::Keep));
            runner.submit({this, Lane::Purpose::Save}, gated("b", Job::Earlier::Keep));
            m_gate.release();
        }
        m_gate.acquire();
        QCOMPARE(m_log, "ab");
    }

private:
    /// A job that waits for the gate to open, and then logs its name.
    Job gated(const char* name, Job::Earlier earlier)
    {
        return {name, earlier, [this, name](const JobContext& context) {
                    m_gate.acquire();
                    m_gate.release();
                    context.deliver([this, name] { m_log += name; });
                }};
    }

    QSemaphore m_gate;
    QString m_log;
};

TENSCOPE_TEST(JobRunnerTest);

} // namespace tenscope::test

#include "JobRunnerTest.moc"

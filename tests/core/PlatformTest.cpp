#include "core/base/Threads.h"
#include "core/platform/FreeMemory.h"
#include "core/platform/OutputFile.h"
#include "core/platform/Vectorized.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>
#include <QScopeGuard>
#include <QTest>

#include <list>
#include <thread>

#include <sys/resource.h>

namespace tenscope::test {

class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void aLoopWithinACancelledTaskDoesAllItsWork()
    {
        std::atomic<int> started = 0;
        std::atomic<int> done = 0;
        const auto task = [&](int number) {
            for (++started; started < 2;) {
                std::this_thread::yield();
            }
            if (number == 0) {
                throw Cancelled();
            }
            for (int round = 0; round < 20'000; ++round) {
                forEachOnAllThreads(10, 1, [&](int) { ++done; });
            }
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, withThreads(2, [&] { forEachOnAllThreads(2, 1, task); }));
        QCOMPARE(done.load(), 200'000);
    }

    void aDraftHasNoNameThatAKillCouldLeaveBehind()
    {
        const Scratch scratch;

        OutputFile file(scratch.path("a.txt").toStdString());
        file.write("text");
        QVERIFY(scratch.names().isEmpty());
        file.commit();
        QCOMPARE(scratch.names(), QStringList{"a.txt"});
    }

    void cgroupLimitsAreFound_data()
    {
        QTest::addColumn<QByteArray>("group");
        QTest::addColumn<QByteArray>("mount");
        QTest::addColumn<QString>("limitFile");
        const auto row = [](const char* name, const QByteArray& group, const QByteArray& mount,
                            const QString& limitFile) { QTest::newRow(name) << group << mount << limitFile; };
        const char* version2 = "/ /cg rw shared:4 - cgroup2 cgroup2 rw";
        row("own group", "0::/a/b", version2, "cg/a/b/memory.max");
        row("a group above", "0::/a/b", version2, "cg/a/memory.max");
        row("memory.high", "0::/a", version2, "cg/a/memory.high");
        row("colons", "0::/pod.slice:cri:4f", version2, "cg/pod.slice:cri:4f/memory.max");
        row("controllers mounted together", "3:cpu,memory:/job", "/ /cg/cpu,memory rw - cgroup cgroup rw,cpu,memory",
            "cg/cpu,memory/job/memory.limit_in_bytes");
        row("a container's part of the tree", "3:memory:/docker/4f", R"(/docker/4f /my\040cg rw - cgroup none memory)",
            "my cg/memory.limit_in_bytes");
    }

    void cgroupLimitsAreFound()
    {
        QFETCH(const QByteArray, group);
        QFETCH(const QByteArray, mount);
        QFETCH(const QString, limitFile);
        const Scratch root;
        const QString folder = QFileInfo(limitFile).path();
        QVERIFY(QDir(root.path(".")).mkpath("proc/self") && QDir(root.path(".")).mkpath(folder));
        root.write("proc/self/cgroup", "4:pids:/other\n" + group + "\n");
        root.write("proc/self/mountinfo", "1 0 8:1 / / rw - ext4 /dev/sda rw\n30 1 0:26 " + mount + "\n");
        root.write(folder + "/memory.max", "max\n");
        root.write(limitFile, "5000\n");
        root.write(folder + "/memory.stat", "file 900\nanon 1000\ntotal_rss 1000\n");
        QCOMPARE(freeInCgroups(root.path(".").toStdString()), 4000U);
    }

    void buildersShareALimitedAddressSpace()
    {
        if (kSanitized) {
            QSKIP("A sanitizer needs terabytes of address space.");
        }
        rlimit limit{};
        QCOMPARE(getrlimit(RLIMIT_AS, &limit), 0);
        const auto restore = qScopeGuard([before = limit] { setrlimit(RLIMIT_AS, &before); });
        limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, rlim_t{16} << 30U);
        QCOMPARE(setrlimit(RLIMIT_AS, &limit), 0);

        const Context context{MemoryBudget(limit.rlim_cur / 2)};
        std::list<TensorBuilder> waiting;
        for (int file = 0; file < 6; ++file) {
            waiting.emplace_back(context).begin({3});
        }
        // Its columns are moved several times while other threads parse into them, and once more for the mirror images.
        std::string text = "%%MatrixMarket matrix coordinate real symmetric\n400000 400000 399999\n";
        for (int row = 2; row <= 400000; ++row) {
            text += std::to_string(row) + " 1 " + std::to_string(row) + "\n% between\n";
        }
        const TensorPtr read = readText(text, {}, context).tensor;
        QCOMPARE(read->nnz(), 799998U);
        for (std::size_t i = 0; i < read->nnz(); ++i) {
            QVERIFY(read->values()[i] == read->indices(0)[i] + read->indices(1)[i] + 1);
        }
    }
};

TENSCOPE_TEST(PlatformTest);

} // namespace tenscope::test

#include "PlatformTest.moc"

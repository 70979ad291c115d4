#include "core/io/TensorFile.h"
#include "core/platform/SpillFile.h"
#include "core/recipe/Streaming.h"
#include "core/recipe/cache/ColumnCache.h"
#include "core/render/view/ViewEdits.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"

#include <QAction>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTemporaryDir>
#include <QWheelEvent>

#include <fmt/format.h>

#include <numeric>

#include <fcntl.h>
#include <unistd.h>

namespace tenscope::test {
namespace {

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Runs the event loop, as the program does, until the condition holds.
void runUntil(const std::function<bool()>& done)
{
    QTimer wake;
    wake.start(1);
    while (!done()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// The longest time for which the GUI thread took no event, until the action's jobs were done.
double longestStall(WindowDriver& user, const std::function<void()>& action)
{
    double longest = 0;
    QElapsedTimer gap;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout,
                     [&] { longest = std::max(longest, static_cast<double>(gap.restart())); });
    pulse.start(1);
    gap.start();
    action();
    const QDeadlineTimer aftermath(300);
    runUntil([&] { return aftermath.hasExpired() && user.workspace.jobs().isIdle(); });
    return longest;
}

/// Times frames from the user's action until the canvas has painted the exact picture.
class FrameTimer {
public:
    explicit FrameTimer(WindowDriver& user) : m_user(user), m_canvas(*user.find<ui::Canvas>()) {}

    double time(const std::function<void()>& action)
    {
        QEventLoop loop;
        QObject::connect(&m_user.workspace.shown(), &ui::DocumentSignals::frameChanged, &loop, [&] {
            const ui::Document& document = m_user.document();
            const Frame& frame = *document.frame();
            if (document.plane() != nullptr && frame.grid.plane() == *document.plane() &&
                frame.viewport == document.plane()->visible(document.view().viewport)) {
                loop.quit();
            }
        });
        const View before = m_user.document().view();
        return millisecondsOf([&] {
            action();
            if (m_user.document().view() == before) {
                qFatal("the action changed nothing");
            }
            loop.exec();
            QCoreApplication::sendPostedEvents();
        });
    }

    /// The best of three frames that have no index. They differ in the color map, since a view is drawn only once.
    double quickestScan(View view)
    {
        double quickest = INFINITY;
        for (const char* map : {"viridis", "gray", "auto"}) {
            m_user.document().indexer().stop();
            m_user.document().indexer().cache()->clear();
            view.colors.colorMap = map;
            quickest = std::min(quickest, time([&] { m_user.document().setView(view); }));
        }
        return quickest;
    }

    /// Twelve notches in, toward a place with entries, a drag at three of the depths, and out again.
    void panAndZoom()
    {
        const QRectF plot = m_user.layout().plot;
        const QPoint target = (plot.topLeft() + ((plot.bottomRight() - plot.topLeft()) * 0.3)).toPoint();
        for (int notch = 1; notch <= 24; ++notch) {
            QWheelEvent turn(target, m_canvas.mapToGlobal(target), {}, {0, notch <= 12 ? 120 : -120}, {}, {},
                             Qt::NoScrollPhase, false);
            times.push_back(time([&] { QCoreApplication::sendEvent(&m_canvas, &turn); }));
            if (notch == 2 || notch == 6 || notch == 12) {
                drag(target);
            }
        }
    }

    void stepSlices(std::size_t mode)
    {
        for (int step = 0; step < 16; ++step) {
            const View view = m_user.document().view();
            const ModeChoice next{IndexRange::only(view.choice(mode).range.begin + 1)};
            times.push_back(time([&] { m_user.document().setView(withChoice(view, 3, mode, next)); }));
        }
    }

    double mean() const { return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()); }
    /// The time that 95 % of the frames keep, once `times` is sorted.
    double mostWithin() const { return times[times.size() * 95 / 100]; }

    std::vector<double> times;

private:
    void drag(QPoint from)
    {
        QTest::mousePress(&m_canvas, Qt::LeftButton, {}, from);
        for (int step = 1; step <= 8; ++step) {
            const QPoint to = from + (QPoint(-9, -5) * std::min(step, 8 - step));
            QMouseEvent move(QEvent::MouseMove, to, m_canvas.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
            times.push_back(time([&] { QCoreApplication::sendEvent(&m_canvas, &move); }));
        }
        QTest::mouseRelease(&m_canvas, Qt::MiddleButton, {}, from);
    }

    WindowDriver& m_user;
    ui::Canvas& m_canvas;
};

void dropFromMemory(const std::filesystem::path& path)
{
    QFile file(path);
    QVERIFY(file.open(QFile::ReadOnly) && fdatasync(file.handle()) == 0 &&
            posix_fadvise(file.handle(), 0, 0, POSIX_FADV_DONTNEED) == 0);
}

constexpr QSize kCanvasSize(1920, 1080);
const GeneratorSource kClustered{"minmax", {1590, 1590, 1590}};

} // namespace

/// Times the real window on tensors of about 100 million entries. `./dev bench` runs it; ctest does not.
class FrameBench : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        fmt::print("| Data | Axes | Colors | Index | Scan | Mean frame | 95 % within | Times as fast |\n"
                   "|---|---|---|--:|--:|--:|--:|--:|\n");
    }

    void clustered() { frames("clustered", kClustered); }

    void banded() { frames("banded", {"banded", {160000, 160000, 160000}, 1, {{"values", "uniform"}}}); }

    void cornerHeavy()
    {
        frames("corner-heavy", {"power-law", {12092, 9184, 28818}, 1, {{"draws", "103000000"}, {"values", "uniform"}}});
    }

    void wide()
    {
        frames("wide", {"power-law", {2900000, 2100000, 25000000}, 1, {{"draws", "100000000"}, {"values", "uniform"}}});
    }

    void responses()
    {
        const Scratch scratch;
        const QString path = scratch.path("large.tns");
        writeTensor(*generateTensor(kClustered).tensor, path.toStdString());
        WindowDriver user;
        user.window.resize(1920, 1080);
        user.trigger("Game tree");
        ui::Document* small = &user.document();
        fmt::print("|\n| Response | Time |\n|---|--:|\n");
        const auto print = [](const char* what, double time) { fmt::print("| {} | {:.0f} ms |\n", what, time); };

        bool shown = false;
        connect(&user.workspace, &ui::Workspace::readInPart, [&] { shown = true; });
        print("From opening to the first partial picture", millisecondsOf([&] {
                  user.workspace.opener().openFile(path);
                  runUntil([&] { return shown; });
                  QCoreApplication::sendPostedEvents();
              }));
        runUntil([&] { return user.workspace.jobs().activity().has_value(); });
        print("From cancelling until the reading has stopped", millisecondsOf([&] {
                  user.workspace.jobs().cancelActivity();
                  runUntil([&] { return user.workspace.jobs().isIdle(); });
              }));
        print("Longest stall while loading and indexing",
              longestStall(user, [&] { user.workspace.opener().openFile(path); }));
        ui::Document* large = &user.document();
        print("Longest stall while switching tensors",
              std::max(longestStall(user, [&] { user.workspace.setCurrent(small); }),
                       longestStall(user, [&] { user.workspace.setCurrent(large); })));
        for (const char* page : {"Table", "Entries"}) {
            print(fmt::format("From opening {} until it is filled", page).c_str(), millisecondsOf([&] {
                      user.window.findChild<QAction*>(page)->trigger();
                      runUntil([&] { return user.workspace.jobs().isIdle(); });
                  }));
        }
        print("Longest stall while counting statistics",
              longestStall(user, [&] { user.window.findChild<QAction*>("Stats")->trigger(); }));
        print("Longest stall while closing", longestStall(user, [&] { user.workspace.close(large); }));
    }

    /// A billion entries need 75 GB in $TMPDIR; with less, it takes as many as fit.
    void aBillionOnDisk()
    {
        const QTemporaryDir folder(QString::fromStdString(spillFolder() / "tenscope-bench-XXXXXX"));
        const double entries = std::min(1e9, static_cast<double>(spareBytesIn(spillFolder())) / 75);
        const auto side = static_cast<std::uint64_t>(3440 * std::cbrt(entries / 1e9));
        const TensorFileSource file{folder.filePath("billion.tns.gz").toStdString()};
        const MemoryBudget budget = MemoryBudget::parse("2G");
        std::vector<Note> notes;
        loadAndWrite({GeneratorSource{"minmax", {side, side, side}}}, file.path, "tns", {budget}, notes);

        const auto cache = std::make_shared<ColumnCache>(
            ColumnCache::Options{folder.filePath("cache").toStdString(), UINT64_MAX, {}, true});
        fmt::print("|\n| Opening | First picture | Until indexed and cached | Mean frame | 95 % within | Slowest "
                   "|\n|---|--:|--:|--:|--:|--:|\n");
        for (const std::string_view opening : {"first", "second", "warm", "cold"}) {
            if (opening == "cold") {
                std::ranges::for_each(cache->list(), [](const auto& entry) { dropFromMemory(entry.path); });
            }
            WindowDriver user(budget);
            user.workspace.jobs().useDisk(cache);
            user.window.resize(2300, 1180);
            const double shown = millisecondsOf([&] {
                user.workspace.open(Recipe::of({file}));
                runUntil([&] { return user.workspace.current() != nullptr && user.document().frame(); });
                QCoreApplication::sendPostedEvents();
            });
            const double done = millisecondsOf([&] {
                runUntil([&] { return user.workspace.jobs().isIdle() && !user.document().indexer().isBusy(); });
            });
            QVERIFY(!user.document().loaded().report.streamed);
            FrameTimer timer(user);
            timer.panAndZoom();
            std::ranges::sort(timer.times);
            fmt::print("| {}, {} entries | {:.2f} s | {:.1f} s | {:.1f} ms | {:.1f} ms | {:.0f} ms |\n", opening,
                       formatCount(user.document().tensor().nnz()), shown / 1000, (shown + done) / 1000, timer.mean(),
                       timer.mostWithin(), timer.times.back());
            std::fflush(stdout);
        }
    }

private:
    static void open(WindowDriver& user, const GeneratorSource& source)
    {
        user.window.resize(1920, 1080);
        user.workspace.open(Recipe::of({source}));
        runUntil([&] { return user.workspace.jobs().isIdle(); });
        user.settle();
        user.window.resize(user.window.size() + kCanvasSize - user.find<ui::Canvas>()->size());
        user.settle();
        QCOMPARE(user.find<ui::Canvas>()->size(), kCanvasSize);
    }

    static void frames(const char* name, const GeneratorSource& source)
    {
        WindowDriver user;
        open(user, source);
        for (const auto& axes : {std::pair<std::size_t, std::size_t>{0, 1}, {0, 2}, {1, 2}}) {
            for (const Show show : {Show::Density, Show::Value}) {
                report(user, name, axes, show);
            }
        }
    }

    static void report(WindowDriver& user, const char* name, std::pair<std::size_t, std::size_t> axes, Show show)
    {
        const auto [rows, columns] = axes;
        ui::Document& document = user.document();
        const auto index = [&] {
            return millisecondsOf([&] { runUntil([&] { return !document.indexer().isBusy(); }); });
        };
        View view{rows, columns, {{}, {}, {}}};
        view.colors.show = show;
        FrameTimer timer(user);
        const double scan = timer.quickestScan(view);
        const double building = index();
        timer.panAndZoom();

        const std::size_t third = 3 - rows - columns;
        timer.time([&] { document.setView(withChoice(view, 3, third, {IndexRange::only(500)})); });
        index();
        timer.stepSlices(third);

        std::ranges::sort(timer.times);
        fmt::print("| {}, {} | {},{} | {} | {:.1f} s | {:.0f} ms | {:.1f} ms | {:.1f} ms | {:.0f} |\n", name,
                   formatCount(document.tensor().nnz()), rows + 1, columns + 1,
                   show == Show::Value ? "values" : "density", building / 1000, scan, timer.mean(), timer.mostWithin(),
                   scan / timer.mean());
    }
};

TENSCOPE_TEST(FrameBench);

} // namespace tenscope::test

#include "FrameBench.moc"

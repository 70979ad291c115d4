#include "tests/support/Registry.h"
#include "tests/window/WindowDriver.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QSlider>

#include <iostream>

namespace tenscope::test {

/// Times the real window from a slider's step until the new tensor is painted. `./dev bench` runs it; ctest does not.
class SliderBench : public QObject {
    Q_OBJECT

private slots:
    void redraw()
    {
        const std::vector<std::pair<GeneratorSource, const char*>> cases{
            {{"minmax", {340, 340, 340}}, "spread"},
            {{"uniform", {10000, 10000}, 1, {{"density", "0.01"}, {"values", "uniform"}}}, "low"},
            {{"bernoulli", {10000, 10000}, 1, {{"p", "0.01"}, {"values", "uniform"}}}, "low"},
            {{"banded", {10000, 10000}, 1, {{"lower", "54"}, {"upper", "50"}}}, "lower"},
            {{"power-law", {50000, 50000}, 1, {{"draws", "1100000"}}}, "exponent"},
            {{"kronecker", {65536, 65536}, 1, {{"draws", "1100000"}}}, "c"},
        };
        std::cout << "| Generator | Entries | Slider | Median | Slowest |\n|---|--:|---|--:|--:|\n";
        for (const auto& [source, parameter] : cases) {
            WindowDriver user;
            user.workspace.open(Recipe::of({source}));
            user.settle();
            const std::size_t entries = user.document().tensor().nnz();
            std::vector<qint64> times(9);
            std::ranges::generate(times, [&user, name = parameter] { return timeOneStep(user, name); });
            std::ranges::sort(times);
            std::cout << "| " << source.name << " " << source.shape.toString() << " | " << formatCount(entries) << " | "
                      << parameter << " | " << times[times.size() / 2] << " ms | " << times.back() << " ms |\n";
        }
    }

private:
    static qint64 timeOneStep(WindowDriver& user, const char* parameter)
    {
        const TensorPtr old = user.document().loaded().tensor;
        QEventLoop loop;
        connect(&user.workspace.shown(), &ui::DocumentSignals::frameChanged, &loop, [&] {
            if (user.document().frame()->tensor != old) {
                loop.quit();
            }
        });
        QTimer::singleShot(std::chrono::seconds(10), &loop, [] { qFatal("the picture did not follow the slider"); });
        QElapsedTimer clock;
        clock.start();
        user.find<QSlider>(parameter)->triggerAction(QSlider::SliderSingleStepSub);
        loop.exec();
        user.window.repaint();
        return clock.elapsed();
    }
};

TENSCOPE_TEST(SliderBench);

} // namespace tenscope::test

#include "SliderBench.moc"

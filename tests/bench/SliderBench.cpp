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
            {{"minmax", {735, 735, 735}}, "spread"},
            {{"uniform", {32000, 32000}, 1, {{"density", "0.01"}, {"values", "uniform"}}}, "low"},
            {{"banded", {100000, 100000}, 1, {{"lower", "54"}, {"upper", "50"}}}, "lower"},
            {{"power-law", {500000, 500000}, 1, {{"draws", "10500000"}}}, "exponent"},
            {{"kronecker", {1048576, 1048576}, 1, {{"draws", "10500000"}}}, "c"},
        };
        std::cout << "| Generator | Entries | Slider | First picture | At worst | Whole picture "
                     "|\n|---|--:|---|--:|--:|--:|\n";
        for (const auto& [source, parameter] : cases) {
            WindowDriver user;
            user.workspace.open(Recipe::of({source}));
            user.settle();
            const std::size_t entries = user.document().tensor().nnz();
            std::vector<qint64> first(9);
            std::vector<qint64> whole(9);
            for (std::size_t step = 0; step < first.size(); ++step) {
                std::tie(first[step], whole[step]) = timeOneStep(user, parameter);
            }
            std::ranges::sort(first);
            std::ranges::sort(whole);
            std::cout << "| " << source.name << " " << source.shape.toString() << " | " << formatCount(entries) << " | "
                      << parameter << " | " << first[4] << " ms | " << first.back() << " ms | " << whole[4]
                      << " ms |\n";
        }
    }

private:
    /// Until a picture is painted, partial or not; and until the whole one is.
    static std::pair<qint64, qint64> timeOneStep(WindowDriver& user, const char* parameter)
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
        std::optional<qint64> partial;
        connect(&user.workspace.shown(), &ui::DocumentSignals::partialChanged, &loop, [&] {
            user.window.repaint();
            partial = partial.value_or(clock.elapsed());
        });
        clock.start();
        user.find<QSlider>(parameter)->triggerAction(QSlider::SliderSingleStepSub);
        loop.exec();
        user.window.repaint();
        return {partial.value_or(clock.elapsed()), clock.elapsed()};
    }
};

TENSCOPE_TEST(SliderBench);

} // namespace tenscope::test

#include "SliderBench.moc"

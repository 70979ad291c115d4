#include "core/analysis/structure/Rhythm.h"

#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QTest>

#include <numbers>

namespace tenscope::test {
namespace {

QString periodsIn(std::size_t length, const std::function<double(double t, double noise)>& valueAt, unsigned seed = 1)
{
    std::mt19937 random(seed);
    std::vector<double> series(length);
    for (std::size_t t = 0; t < length; ++t) {
        series[t] = valueAt(static_cast<double>(t), (static_cast<double>(random() % 2001) / 1000) - 1);
    }
    return describePeriods(periodsOf(series, {})).c_str();
}

double wave(double t, double period)
{
    return std::sin(2 * std::numbers::pi * t / period);
}

} // namespace

class RhythmTest : public QObject {
    Q_OBJECT

private slots:
    void periodsAreTheFundamentalOnes()
    {
        QCOMPARE(periodsIn(1500, [](double t, double noise) { return wave(t, 24) + wave(t, 168) + noise; }),
                 "24 and 168");
        QCOMPARE(periodsIn(1500, [](double t, double noise) { return wave(t, 24) + wave(t, 12) + wave(t, 8) + noise; }),
                 "24");
        QCOMPARE(periodsIn(900, [](double t, double noise) { return wave(t, 7) + wave(t, 30) + (t / 20) + noise; }),
                 "7 and 30");
        QCOMPARE(periodsIn(21, [](double t, double) { return std::fmod(t, 7) < 5 ? 15 : 10; }), "7");
        QCOMPARE(periodsIn(600, [](double t, double) { return std::fmod(t, 50) == 3 ? 1e300 : 0; }), "50");
        QCOMPARE(periodsIn(1461, [](double t, double) { return 5 + wave(t, 365); }), "365");
        QCOMPARE(periodsIn(5760, [](double t, double) { return 5 + wave(t, 1440); }), "1,440");
        QCOMPARE(periodsIn(2000, [](double t, double) { return wave(t, 30.25); }), "30");
        QCOMPARE(periodsIn(2000, [](double t, double) { return t == 500 ? 1e4 : std::fmod(t, 7); }), "7");
    }

    void noiseTrendsAndSpikesHaveNoPeriod()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            double walk = 0;
            QCOMPARE(periodsIn(700, [](double, double noise) { return noise; }, seed), "none");
            QCOMPARE(periodsIn(700, [&](double, double noise) { return walk += noise; }, seed), "none");
            QCOMPARE(periodsIn(700, [](double, double noise) { return noise > 0.98 ? 50 : 0; }, seed), "none");
        }
        QCOMPARE(periodsIn(700, [](double, double) { return 0.1; }), "none");
        QCOMPARE(periodsIn(700, [](double, double) { return 0; }), "none");
        QCOMPARE(periodsIn(700, [](double t, double) { return 1 / (t + 1); }), "none");
    }

    /// The first mode repeats in its sums, the second in its counts, and neither starts at its first index.
    void eachModeHasItsOwnPeriods()
    {
        std::vector<Entry> entries{{{5, 13, 0}, std::nan("")}};
        for (Index row = 5; row < 145; ++row) {
            for (Index column = 10; column < 250; ++column) {
                if (column % 12 < 3) {
                    entries.push_back({{row, column, 1}, wave(row, 7)});
                }
            }
        }
        const std::vector<std::vector<std::uint64_t>> expected{{7}, {12}, {}};
        QCOMPARE(periodsOfModes(*build({200, 300, 2}, entries).tensor, {}), expected);
        QCOMPARE(periodsOfModes(*build({9, 9}, {}).tensor, {}), decltype(expected)(2));
    }
};

TENSCOPE_TEST(RhythmTest);

} // namespace tenscope::test

#include "RhythmTest.moc"

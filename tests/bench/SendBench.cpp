#include "tests/support/Registry.h"
#include "tests/window/Sending.h"
#include "tests/window/WindowDriver.h"

#include <QElapsedTimer>

#include <iostream>

namespace tenscope::test {

/// Times a CSR matrix from the start of sending until the window has drawn it. `./dev bench` runs it.
class SendBench : public QObject {
    Q_OBJECT

private slots:
    void untilItIsOnScreen()
    {
        constexpr int kRows = 1'000'000;
        constexpr int kPerRow = 10;
        std::vector<int> pos(kRows + 1);
        std::vector<int> crd(std::size_t{kRows} * kPerRow);
        std::vector<double> values(crd.size());
        for (std::size_t entry = 0; entry < crd.size(); ++entry) {
            crd[entry] = static_cast<int>((entry % kPerRow * (kRows / kPerRow)) + (entry * 7919 % (kRows / kPerRow)));
            values[entry] = 0.5 + static_cast<double>(entry % 97);
            pos[(entry / kPerRow) + 1] = static_cast<int>(entry) + 1;
        }
        std::array<qint64, 5> times{};
        for (qint64& time : times) {
            WindowDriver user;
            user.workspace.receiver().setListening(true);
            QElapsedTimer clock;
            clock.start();
            QVERIFY(whileTheWindowRuns([&] { return send_csr("A", kRows, kRows, pos, crd, values); }));
            QVERIFY(QTest::qWaitFor([&] {
                return user.workspace.current() != nullptr && user.document().scene() && !user.document().isDrawing();
            }));
            user.window.repaint();
            time = clock.elapsed();
        }
        std::ranges::sort(times);
        std::cout << "| A sent CSR matrix of 10 million entries is on screen after | " << times[2] << " ms |\n";
    }
};

TENSCOPE_TEST(SendBench);

} // namespace tenscope::test

#include "SendBench.moc"

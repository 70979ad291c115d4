#include "core/io/message/Channel.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/Sending.h"
#include "tests/window/WindowDriver.h"

#include <QLabel>
#include <QSlider>
#include <QTableView>

#include <numeric>
#include <ranges>

namespace tenscope::test {

class ReceiverTest : public QObject {
    Q_OBJECT

    /// A diagonal matrix that has one entry more in each version.
    static void sendVersions(WindowDriver& user, int first, int last, int size = 8)
    {
        QVERIFY(whileTheWindowRuns([=] {
            std::vector<int> indices(size);
            std::iota(indices.begin(), indices.end(), 0);
            const auto side = static_cast<std::uint64_t>(size);
            return std::ranges::all_of(std::views::iota(first, last + 1), [&](int count) {
                return send_coo("A", {side, side}, count, {indices.data(), indices.data()});
            });
        }));
        QTRY_VERIFY(
            user.workspace.current() != nullptr &&
            std::cmp_equal(
                user.workspace.receiver().versionsOf(&user.document()).back().source->entries().read({}).tensor->nnz(),
                last));
        QTest::qWait(50);
        user.settle();
    }

private slots:
    void init() { forgetSettings(); }

    void versionsKeepTheViewAndCanBeScrubbedAndCompared()
    {
        WindowDriver user;
        user.workspace.receiver().setListening(true);
        sendVersions(user, 1, 1);
        QVERIFY(!user.document().isUnsaved());
        user.addStep("map v*2");
        QVERIFY(user.document().isUnsaved());
        sendVersions(user, 2, 3);
        QCOMPARE(user.workspace.documents().size(), 1U);
        QTRY_COMPARE(show(user.document().tensor()), "8x8: (1, 1)=2 (2, 2)=2 (3, 3)=2");

        user.find<QSlider>("version")->setValue(1);
        user.settle();
        sendVersions(user, 4, 4);
        QCOMPARE(user.document().tensor().nnz(), 2U);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(show(user.document().tensor()), "8x8: (1, 1)=1 (2, 2)=1");

        user.click("changes");
        user.openTab("Entries");
        const QAbstractItemModel* entries = user.find<QTableView>()->model();
        QCOMPARE(entries->columnCount(), 5);
        user.find<QTableView>()->sortByColumn(4, Qt::DescendingOrder);
        user.settle();
        QCOMPARE(QList({entries->index(0, 0).data().toString(), entries->index(0, 4).data().toString()}),
                 QList<QString>({"2", "1"}));
        QCOMPARE(user.workspace.receiver().seriesOf(user.document()).count, 4U);
    }

    void oldVersionsGoWhenMemoryIsShort()
    {
        WindowDriver user(MemoryBudget(std::uint64_t{32} << 20U));
        user.workspace.receiver().setListening(true);
        sendVersions(user, 99'990, 100'000, 100'000);
        QVERIFY(user.workspace.receiver().versionsOf(&user.document()).size() < 11);
        QTRY_COMPARE(user.document().tensor().nnz(), 100'000U);
        QVERIFY(std::ranges::any_of(user.window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("dropped to save memory");
        }));
    }

    void aFailingFunctionLeavesTheLastGoodPicture()
    {
        WindowDriver user;
        user.workspace.receiver().setListening(true);
        // It ends with an error when the window hangs up.
        const std::jthread program([] {
            Channel channel(SocketConnection::open(windowSocketPath()), {});
            errorOf([&] {
                writeMessageHeader({{"do", "tune"}, {"name", "f"}, {"parameters", {{"n", "3:1:9"}}}}, channel);
                readMessageHeader(channel);
                for (;;) {
                    const Index size = std::stoi(readMessageHeader(channel)["settings"]["n"].get<std::string>());
                    size == 7
                        ? writeMessageHeader({{"error", "ValueError: seven"}, {"traceback", {"line 2, in f"}}}, channel)
                        : writeMessageTensor(MessageHeader::object(), *build({size}, {{{0}, 1}}).tensor, channel, {});
                }
            });
        });
        QTRY_VERIFY(user.workspace.current() != nullptr);
        user.settle();
        user.type("n", "5");
        QCOMPARE(user.document().tensor().shape(), Shape{5});
        user.type("n", "7");
        VERIFY_CONTAINS(user.message(), "ValueError: seven");
        QCOMPARE(user.document().tensor().shape(), Shape{5});
        user.workspace.receiver().setListening(false);
    }
};

TENSCOPE_TEST(ReceiverTest);

} // namespace tenscope::test

#include "ReceiverTest.moc"

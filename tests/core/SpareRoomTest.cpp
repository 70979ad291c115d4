#include "core/base/SpareRoom.h"

#include "tests/support/Registry.h"

#include <memory>

namespace tenscope::test {

class SpareRoomTest : public QObject {
    Q_OBJECT

private slots:
    void lendsTheFirstGapThatIsLongEnough()
    {
        SpareRoom room(100);
        auto first = std::make_unique<SpareRoom::Loan>(room, 30);
        const std::byte* start = first->data();
        const SpareRoom::Loan second(room, 20);
        QCOMPARE(second.data() - start, 30);
        first.reset();
        const SpareRoom::Loan tooLongForTheGap(room, 50);
        QCOMPARE(tooLongForTheGap.data() - start, 50);
        const SpareRoom::Loan fillingTheGap(room, 30);
        QCOMPARE(fillingTheGap.data() - start, 0);
    }

    void lendsOtherMemoryWhereNoGapIsLongEnough()
    {
        SpareRoom room(100);
        auto first = std::make_unique<SpareRoom::Loan>(room, 40);
        const SpareRoom::Loan middle(room, 20);
        first.reset();
        std::fill_n(middle.data(), 20, std::byte{1});
        const SpareRoom::Loan longer(room, 80);
        std::fill_n(longer.data(), 80, std::byte{2});
        QCOMPARE(std::count(middle.data(), middle.data() + 20, std::byte{1}), 20);
    }

    void anEmptyLoanFreesNoOther()
    {
        SpareRoom room(100);
        const SpareRoom::Loan held(room, 10);
        std::make_unique<SpareRoom::Loan>(room, 0).reset();
        QCOMPARE(SpareRoom::Loan(room, 10).data() - held.data(), 10);
    }
};

TENSCOPE_TEST(SpareRoomTest);

} // namespace tenscope::test

#include "SpareRoomTest.moc"

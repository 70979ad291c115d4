#include "core/platform/ScratchArena.h"

#include "tests/support/Registry.h"

#include <memory>

namespace tenscope::test {

class ScratchArenaTest : public QObject {
    Q_OBJECT

private slots:
    void lendsTheFirstGapThatIsLongEnough()
    {
        ScratchArena room(100);
        auto first = std::make_unique<ScratchArena::Loan>(room, 30);
        const std::byte* start = first->data();
        const ScratchArena::Loan second(room, 20);
        QCOMPARE(second.data() - start, 30);
        first.reset();
        const ScratchArena::Loan tooLongForTheGap(room, 50);
        QCOMPARE(tooLongForTheGap.data() - start, 50);
        const ScratchArena::Loan fillingTheGap(room, 30);
        QCOMPARE(fillingTheGap.data() - start, 0);
    }

    void lendsOtherMemoryWhereNoGapIsLongEnough()
    {
        ScratchArena room(100);
        auto first = std::make_unique<ScratchArena::Loan>(room, 40);
        const ScratchArena::Loan middle(room, 20);
        first.reset();
        std::fill_n(middle.data(), 20, std::byte{1});
        const ScratchArena::Loan longer(room, 80);
        std::fill_n(longer.data(), 80, std::byte{2});
        QCOMPARE(std::count(middle.data(), middle.data() + 20, std::byte{1}), 20);
    }

    void anEmptyLoanFreesNoOther()
    {
        ScratchArena room(100);
        const ScratchArena::Loan held(room, 10);
        std::make_unique<ScratchArena::Loan>(room, 0).reset();
        QCOMPARE(ScratchArena::Loan(room, 10).data() - held.data(), 10);
    }
};

TENSCOPE_TEST(ScratchArenaTest);

} // namespace tenscope::test

#include "ScratchArenaTest.moc"

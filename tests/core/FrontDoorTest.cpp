#include "core/tenscope.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QTest>

namespace tenscope::test {

class FrontDoorTest : public QObject {
    Q_OBJECT

private slots:
    void allKindsOfArraysGiveTheSameMatrix()
    {
        using Ints = std::vector<int>;
        const QString expected = "2x3: (1, 2)=1.5 (2, 1)=2 (2, 3)=4";
        const std::array<float, 3> values{1.5, 2, 4};
        QCOMPARE(show(*fromCoordinates({2, 3}, {Ints{0, 1, 1}, std::vector<std::uint64_t>{1, 0, 2}}, values,
                                       Numbering::NumPy)
                           .tensor),
                 expected);
        QCOMPARE(show(*fromCoordinates({2, 3}, {Ints{1, 2, 2}, Ints{2, 1, 3}}, values, Numbering::FromOne).tensor),
                 expected);
        QCOMPARE(show(*fromCompressed({2, 3}, Compressed::Rows, Ints{0, 1, 3}, Ints{1, 0, 2}, values, Numbering::NumPy)
                           .tensor),
                 expected);
        QCOMPARE(show(*fromCompressed({2, 3}, Compressed::Columns, Ints{1, 2, 3, 4}, Ints{2, 1, 2},
                                      std::vector{2.0, 1.5, 4.0}, Numbering::FromOne)
                           .tensor),
                 expected);
    }

    void faultyArraysAreNamed()
    {
        using Ints = std::vector<int>;
        const auto errorIn = [](const Ints& pointers, const Ints& indices) {
            return errorOf(
                [&] { fromCompressed({3, 3}, Compressed::Rows, pointers, indices, Ints{7, 8}, Numbering::NumPy); });
        };
        QCOMPARE(errorIn({0, 1, 1, 2}, {0, -1}), "element 1 of the indices is -1, and not one of 0 to 2");
        QCOMPARE(errorIn({0, 2, 1, 2}, {0, 1}), "element 2 of the pointers is less than the one before it");
        QCOMPARE(errorIn({1, 1, 2, 2}, {0, 1}), "the pointers must run from 0 to 2");
        QCOMPARE(errorIn({0, 2}, {0, 1}), "the pointers have 2 elements, and should have 4");
        QCOMPARE(errorOf([] { fromCoordinates({2}, {Ints{0}}, Ints{7}, Numbering::FromOne); }),
                 "element 1 of the indices of mode 1 is 0, and not one of 1 to 2");
    }

    void theNumberingIsAnArgumentAndNoSetting()
    {
        const TensorPtr made =
            generate({"banded", {6, 6}, 1, {{"values", "window"}, {"along", "1"}}}, Numbering::NumPy);
        QVERIFY(*made == *generate({"banded", {6, 6}, 1, {{"values", "window"}, {"along", "2"}}}, Numbering::FromOne));
        const TensorPtr part = applySteps(made, {"narrow 0 1:3"}, Numbering::NumPy);
        QVERIFY(!diff(*part, *applySteps(made, {"narrow 1 2:3"}, Numbering::FromOne)).any());
        QCOMPARE(statisticsOf(*part).modes[0].slices.groups, 2U);
        QCOMPARE(summaryOf(*part).entries, part->nnz());

        const ReadResult zero = build({1, 1}, {{{0, 0}, 0}});
        QCOMPARE(check(zero, Numbering::NumPy).front().message, "1 entry is 0, first at (0, 0)");
        QCOMPARE(userNumbering(), Numbering::FromOne);
        VERIFY_CONTAINS(errorOf([&] { picture(made, {{"colourmap", "gray"}}, Numbering::NumPy); }),
                        "did you mean 'colormap'?");
    }
};

TENSCOPE_TEST(FrontDoorTest);

} // namespace tenscope::test

#include "FrontDoorTest.moc"

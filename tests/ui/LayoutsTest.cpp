#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/SceneCanvas.h"
#include "ui/panels/modes/ModeSlider.h"
#include "ui/tables/NumberDelegate.h"

#include <QAction>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <QToolButton>

namespace tenscope::test {

class LayoutsTest : public QObject {
    Q_OBJECT

    /// Opens 4 x 5 x 900, with entries in the slices 1, 284 and 900 of mode 3.
    void openSample(WindowDriver& user) const
    {
        user.workspace.opener().openFile(
            m_scratch.write("t.tns", "1 1 1 1\n1 2 284 2\n2 2 284 -3\n3 4 284 4\n4 5 900 50\n"));
        user.settle();
    }

    /// The middle of the part of the scene whose readout starts so.
    static QPoint spotOf(const WindowDriver& user, const QString& readout)
    {
        const ui::Scene& scene = *user.document().scene();
        QPolygon found;
        for (int y = 0; y < scene.surface().size.height(); y += 3) {
            for (int x = 0; x < scene.surface().size.width(); x += 3) {
                if (scene.spotAt(QPointF(x, y)).readout.startsWith(readout)) {
                    found.append({x, y});
                }
            }
        }
        return found.isEmpty() ? QPoint(-1, -1) : found[found.size() / 2];
    }

    static void doubleClickSpot(WindowDriver& user, const QString& readout)
    {
        auto* canvas = user.find<ui::SceneCanvas>();
        const QPoint spot = spotOf(user, readout);
        QTest::mouseDClick(canvas, Qt::LeftButton, {}, spot);
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, spot);
        user.settle();
    }

private slots:
    void aLargeTableOpensAtItsFirstEntry()
    {
        const Scratch scratch;
        WindowDriver user;
        user.answerDialog(Qt::Key_O, scratch.write("far.tns", "70000 3000 2.5\n200000 9000 1\n"));
        user.openTab("Table");
        const auto* table = user.find<QTableView>("Cells");
        QCOMPARE(table->indexAt({table->columnViewportPosition(2999) + 5, 5}).data().toString(), "2.5");
    }

    void pairsFilterEachOtherAndOpen()
    {
        WindowDriver user;
        openSample(user);
        user.openTab("Pairs");
        QVERIFY(spotOf(user, "mode 2 = 5: 1 entry").x() > 0);
        const QPoint first = spotOf(user, "mode 1 = 1:");
        user.dragOn(user.find<ui::SceneCanvas>(), first, {spotOf(user, "mode 1 = 2:").x(), first.y()});
        QCOMPARE(user.document().view().choice(0).range, (IndexRange{0, 2}));
        QVERIFY(spotOf(user, "mode 2 = 5: empty").x() > 0);
        QVERIFY(spotOf(user, "mode 1 = 4: 1 entry").x() > 0);
        doubleClickSpot(user, "(1:2, 2, ");
        QCOMPARE(std::pair(user.document().view().rowMode, user.document().view().columnMode), std::pair(1UL, 2UL));
        QVERIFY(user.find<ui::Canvas>()->figureLayout());
        user.click("Back");
        QCOMPARE(user.document().view().arrangement.layout, Layout::Pairs);
    }

    void aMontageIsPagedAndSkipsEmptySlices()
    {
        WindowDriver user;
        openSample(user);
        user.openTab("Montage");
        QVERIFY(spotOf(user, "(1, 1, 1) = 1").x() > 0);
        user.press(Qt::Key_PageDown);
        QVERIFY(spotOf(user, "(1, 1, 1)").x() < 0);
        user.click("skip empty");
        QVERIFY(spotOf(user, "(4, 5, 900) = 50").x() > 0);
        QCOMPARE(user.document().frame()->scale.positive.value_or(ColorScale::Arm()).high, 50);
        doubleClickSpot(user, "(2, 2, 284) = -3");
        QCOMPARE(user.readoutAt(user.positionOf(2, 3)), "(3, 4, 284) = 4");
    }

    void theThreeDViewTurnsAndOpensItsSlices()
    {
        WindowDriver user;
        user.workspace.opener().openFile(m_scratch.write("c.tns", "1 1 1 1\n1 1 4 2\n4 4 3 3\n"));
        user.settle();
        user.openTab("3D");
        QVERIFY(spotOf(user, "(1, 1, 4) = 2").x() > 0);
        user.dragOn(user.find<ui::SceneCanvas>(), {200, 200}, {280, 145});
        QCOMPARE(user.document().view().arrangement.camera, (Camera{0, 0}));
        // From the front, the first slice hides the fourth.
        QVERIFY(spotOf(user, "(1, 1, 4)").x() < 0);
        QVERIFY(spotOf(user, "(1, 1, 1)").x() < spotOf(user, "(4, 4, 3)").x());
        doubleClickSpot(user, "(4, 4, 3)");
        QCOMPARE(user.document().view().choice(2).range, IndexRange::only(2));
    }

    void aSinglePictureHasProfilesAndAnOverviewOrStems()
    {
        WindowDriver user;
        user.window.resize(1100, 560); // In a larger one, the cells are already as large as they get.
        openSample(user);
        QCOMPARE(
            user.readoutAt(user.positionOf(0, 1) - QPoint(0, static_cast<int>(user.layout().plot.height() / 8) + 12)),
            "mode 2 = 2: 2 entries");
        user.press(Qt::Key_C);
        user.choose("profiles", "sum");
        QCOMPARE(user.document().frame()->edges[1].sums, (std::vector<double>{1, -1, 0, 4, 50}));
        QVERIFY(!user.document().frame()->overview);
        user.wheel(user.positionOf(1, 1), 2);
        user.wheel(user.positionOf(1, 1), 2);
        QVERIFY(user.document().frame()->overview);
        user.press(Qt::Key_Left, Qt::AltModifier);
        user.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(!user.document().view().viewport);
        user.press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(user.document().view().viewport);

        user.workspace.opener().openFile(m_scratch.write("v.tns", "2 -1.5\n6 4\n"));
        user.settle();
        QCOMPARE(user.document().frame()->stems.at(1), (ValueRange{-1.5, -1.5}));
        QCOMPARE(user.readoutAt(user.positionOf(0, 5)), "(6) = 4");
    }

    void aSliderTakesAnIndexOrARange()
    {
        WindowDriver user;
        openSample(user);
        auto* slider = user.find<ui::ModeSlider>("Slice of mode 3");
        const auto pointOf = [&](std::uint64_t index) { return QPoint(qRound(slider->positionOf(index)), 15); };
        user.dragOn(slider, pointOf(200), pointOf(950));
        QCOMPARE(user.document().frame()->grid.entries(), 4U);
        user.dragOn(slider, pointOf(283), pointOf(283));
        QCOMPARE(user.document().view().choice(2).range, IndexRange::only(283));
        user.press(Qt::Key_C);
        user.click("lock the range");
        user.click("Next non-empty slice of mode 3");
        QCOMPARE(user.document().view().choice(2).range, IndexRange::only(899));
        user.workspace.opener().openFile(m_scratch.write("m.tns", "1 1 800\n2 2 1\n"));
        user.settle();
        QCOMPARE(user.document().view().colors.range, (ValueRange{-4, 4}));
        user.press(Qt::Key_C);
        user.click("lock the range");
        QCOMPARE(user.workspace.documents()[0]->view().colors, ColorOptions());
    }

    void complexValuesShowEachPart()
    {
        WindowDriver user;
        user.workspace.opener().openFile(
            m_scratch.write("z.mtx", "%%MatrixMarket matrix coordinate complex general\n1 1 1\n1 1 3 -4\n"));
        user.settle();
        user.press(Qt::Key_C);
        for (const auto& [part, number] :
             {std::pair{"real", 3.0}, {"imag", -4.0}, {"phase", std::atan2(-4, 3)}, {"mag", 5.0}}) {
            user.choose("part", part);
            QCOMPARE(user.document().frame()->grid.number(0, 0), number);
        }
    }

    void theTableIsCopiedEditedAndExported()
    {
        WindowDriver user;
        openSample(user);
        user.openTab("Table");
        auto* table = user.find<QTableView>("Cells");
        user.type("absent", "-");
        table->setFocus();
        table->setCurrentIndex(table->model()->index(0, 0));
        QTest::keyClick(table, Qt::Key_7);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        user.settle();
        QCOMPARE(user.document().recipe().input.steps, std::vector<std::string>{"set 1,1,284 7"});
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_Down, Qt::ShiftModifier);
        user.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "7\t2\n-\t-3\n");
        user.click("Export CSV…");
        user.answerDialog(m_scratch.path("slice.csv"));
        QCOMPARE(m_scratch.read("slice.csv"), "7,2,-,-,-\n-,-3,-,-,-\n-,-,-,4,-\n-,-,-,-,-\n");
    }

    void editingStaysOnItsSliceAndKeepsWhatIsTyped()
    {
        WindowDriver user;
        user.workspace.opener().openFile(m_scratch.write("e.tns", "1 1 1 5\n2 2 1 6\n1 1 2 7\n2 1 2 8\n"));
        user.settle();
        user.openTab("Table");
        auto* table = user.find<QTableView>("Cells");
        table->setCurrentIndex(table->model()->index(0, 0));
        QTest::keyClick(user.window.windowHandle(), Qt::Key_Delete);
        table->setCurrentIndex(table->model()->index(1, 1));
        QTest::keyClick(table, Qt::Key_1);
        user.settle();
        QTest::keyClicks(QApplication::focusWidget(), "23");
        user.press(Qt::Key_Return);
        QCOMPARE(show(user.document().tensor()), "2x2x2: (1, 1, 2)=7 (2, 1, 2)=8 (2, 2, 1)=123");
    }

    void aStepDropsASelectionThatItWouldGarble()
    {
        WindowDriver user;
        openSample(user);
        user.type("Indices of mode 3", "100:300");
        user.addStep("transpose 1 3");
        QCOMPARE(user.document().view().choice(2), ModeChoice());
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document().frame()->grid.plane().selection[2], (IndexRange{99, 300}));
    }

    void aDragLeavesAloneWhatArrivesDuringIt_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("as many modes") << QByteArray("4 5 900 1\n");
        QTest::newRow("fewer modes") << QByteArray("4 5 1\n");
        QTest::newRow("a step that drops the mode") << QByteArray();
    }

    void aDragLeavesAloneWhatArrivesDuringIt()
    {
        QFETCH(const QByteArray, file);
        WindowDriver user;
        openSample(user);
        auto* slider = user.find<ui::ModeSlider>("Slice of mode 3");
        QTest::mousePress(slider, Qt::LeftButton, {}, {20, 15});
        if (file.isEmpty()) {
            user.addStep("reduce sum 3");
        } else {
            user.workspace.opener().openFile(m_scratch.write("late.tns", file));
        }
        user.settle();
        const View before = user.document().view();
        QTest::mouseMove(slider, {90, 15});
        QTest::mouseRelease(slider, Qt::LeftButton, {}, {90, 15});
        QCOMPARE(user.document().view(), before);
    }

    void entriesAreSortedAndJumpedTo()
    {
        WindowDriver user;
        openSample(user);
        user.openTab("Entries");
        auto* table = user.find<QTableView>("Entries");
        QHeaderView* header = table->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(3) + 20, 5});
        user.settle();
        QCOMPARE(table->model()->index(0, 3).data().toString(), "-3");
        table->setCurrentIndex(table->model()->index(0, 0));
        user.press(Qt::Key_Return);
        QCOMPARE(user.readout(), "(2, 2, 284) = -3");
    }

    void stepsAreAddedReorderedEditedAndUndone()
    {
        WindowDriver user;
        openSample(user);
        user.addStep("select 9 1");
        VERIFY_CONTAINS(user.message(), "step 'select 9 1': there is no mode 9");
        user.addStep("reduce sum 3");
        user.addStep("filter v < 4");
        QCOMPARE(show(user.document().tensor()), "4x5: (1, 1)=1 (1, 2)=2 (2, 2)=-3");
        user.click("Step 2");
        user.click("Earlier");
        QCOMPARE(user.document().recipe().input.steps, (std::vector<std::string>{"filter v < 4", "reduce sum 3"}));
        user.click("Step 1");
        user.type("expression", "v < 9", false);
        QCOMPARE(user.find<QLineEdit>("Step")->text(), "filter v < 9");
        user.type("Step", "map -v");
        QCOMPARE(user.document().loaded().summary.min, -50);
        user.click("Step 1");
        user.click("Remove");
        QCOMPARE(user.document().loaded().summary.max, 50);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        auto* first = user.find<QToolButton>("Step 1");
        QCOMPARE(first->accessibleName(), "map -v");
        user.dragOn(first, {5, 5}, first->mapFromGlobal(user.find<QToolButton>("Step 2")->mapToGlobal(QPoint(5, 5))));
        QCOMPARE(user.document().recipe().input.steps, (std::vector<std::string>{"reduce sum 3", "map -v"}));
        QTest::keyClick(first, Qt::Key_Delete);
        QCOMPARE(user.document().recipe().input.steps, std::vector<std::string>{"map -v"});
    }

    void anUndoneStepCanBeRedoneAfterALookAtAnotherLayout()
    {
        WindowDriver user;
        openSample(user);
        user.addStep("map -v");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        user.openTab("Pairs");
        user.openTab("Picture");
        user.document().redo();
        QCOMPARE(user.document().recipe().input.steps, std::vector<std::string>{"map -v"});
        user.document().undo();
        user.addStep("map 2 * v");
        QVERIFY(!user.document().history().canRedo());
    }

    void thePreferenceRenumbersWhatIsShown()
    {
        WindowDriver user;
        openSample(user);
        user.document().setSteps({"narrow 3 200:300"});
        auto* numpy = user.window.findChild<QAction*>("NumPy Numbering");
        numpy->trigger();
        const auto restore = qScopeGuard([&] { numpy->trigger(); });
        user.type("Indices of mode 2", "84");
        QCOMPARE(user.readoutAt(user.positionOf(0, 1)), "(0, 1, 84) from (0, 1, 283) = 2");
        QCOMPARE(user.find<QToolButton>("Step 1")->accessibleName(), "narrow 2 199:300");
    }

    void aTableShortensDigitsAndNeverTheExponent()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O,
                          m_scratch.write("long.tns", "1 1 -1.23456e+20\n1 2 -1.23456e-20\n1 3 123456789012345\n"));
        user.openTab("Table");
        const auto* table = user.find<QTableView>("Cells");
        for (int column = 0; column < 3; ++column) {
            const QModelIndex cell = table->model()->index(0, column);
            QStyleOptionViewItem option;
            option.initFrom(table);
            option.rect = table->visualRect(cell);
            static_cast<ui::NumberDelegate*>(table->itemDelegate())->initStyleOption(&option, cell);
            QVERIFY2(std::abs((option.text.toDouble() / cell.data(Qt::EditRole).toDouble()) - 1) < 0.01,
                     qPrintable(option.text));
            QVERIFY(option.fontMetrics.horizontalAdvance(option.text) <= option.rect.width() - 8);
        }
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(LayoutsTest);

} // namespace tenscope::test

#include "LayoutsTest.moc"

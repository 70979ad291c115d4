#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/Canvas.h"
#include "ui/panels/analysis/StatisticsPanel.h"
#include "ui/widgets/ArrayView.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTreeWidget>

namespace tenscope::test {
namespace {

QString labelsIn(const QWidget* panel)
{
    QStringList texts;
    for (const QLabel* label : panel->findChildren<QLabel*>()) {
        if (label->isVisible()) {
            texts.append(label->text());
        }
    }
    return texts.join(u'|');
}

} // namespace

class AnalysisWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aComparisonMatchesLabels()
    {
        const Scratch scratch;
        WindowDriver user;
        user.workspace.opener().openFile(scratch.write("b.csv", "user,item,amount\nbo,tea,3\ncy,tea,4\n"));
        user.settle();
        user.workspace.comparer().toggle();
        user.workspace.opener().openFile(scratch.write("a.csv", "user,item,amount\nann,tea,3\nbo,tea,3\n"));
        user.settle();
        VERIFY_CONTAINS(describeCounts(user.document().loaded().compared->difference).c_str(),
                        "1 only in A, 1 only in B, 0 changed, 1 equal");
        VERIFY_CONTAINS(user.readoutAt(user.positionOf(2, 0)), "cy");
    }

    /// A comparison pads the tensor to the order of its reference.
    void aStepMayArriveAfterAComparisonHasEnded()
    {
        const Scratch scratch;
        WindowDriver user;
        user.workspace.opener().openFile(scratch.write("b.tns", "1 1 1 1 1 5\n2 2 2 2 2 6\n"));
        user.settle();
        user.workspace.comparer().toggle();
        user.workspace.opener().openFile(scratch.write("a.tns", "1 1 1 5\n2 3 4 6\n"));
        user.settle();
        QCOMPARE(user.document().tensor().order(), 5);

        user.document().addStep("select 1 2");
        user.workspace.comparer().end();
        user.settle();
        QCOMPARE(user.document().tensor().shape(), Shape({3, 4}));
        QCOMPARE(user.document().frame()->grid.plane().shape, Shape({3, 4}));
    }

    void aPlantedDifferenceIsSeenAndFound()
    {
        const Shape shape{4000, 4000, 30};
        std::vector<Entry> entries = randomEntries(shape, 200000, 1);
        entries.push_back({{2716, 313, 11}, 1});
        const QString before = m_scratch.write("before.tns", writtenAs("tns", *build(shape, entries).tensor).c_str());
        entries.back().value = 1.25;
        const QString after = m_scratch.write("after.ttx", writtenAs("ttx", *build(shape, entries).tensor).c_str());

        WindowDriver user;
        user.answerDialog(Qt::Key_O, before);
        user.press(Qt::Key_R);
        user.answerDialog(Qt::Key_O, after);
        VERIFY_CONTAINS(user.find<QLabel>("Verdict")->text(), "0 only in A, 0 only in B, 1 changed");

        const Color changed = kindsPalette(Background::Light)[shade::kFirstKind + 2];
        const auto pixelsOfChange = [&](const QRect& area) {
            const QImage shown = user.find<ui::Canvas>()->grab(area).toImage();
            return std::count(reinterpret_cast<const QRgb*>(shown.constBits()),
                              reinterpret_cast<const QRgb*>(shown.constBits() + shown.sizeInBytes()), changed);
        };
        const QRect near = QRect(user.positionOf(2716, 313), QSize(1, 1)).adjusted(-12, -12, 12, 12);
        QVERIFY(pixelsOfChange(near) >= 9);
        QCOMPARE(pixelsOfChange(user.layout().plot.toRect()), pixelsOfChange(near));

        user.press(Qt::Key_D);
        VERIFY_CONTAINS(user.readout(), "(2717, 314, 12)");
        VERIFY_CONTAINS(user.readout(), "1.25");

        user.choose("comparison", "side by side");
        QCOMPARE(user.document().frame()->twin->viewport, user.document().frame()->viewport);
        user.type("rtol", "0.3");
        VERIFY_CONTAINS(user.find<QLabel>("Verdict")->text(), "No differences");
        user.press(Qt::Key_R, Qt::ShiftModifier);
        QVERIFY(!user.document().loaded().compared);
    }

    void aFindingIsShownAndMended()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("zeros.tns", "1 1 1\n1 2 1\n2 1 0\n2 2 4\n"));
        user.openTab("Overview");
        user.click("Show stored-zeros");
        QCOMPARE(user.readout(), "(2, 1) = 0, a stored zero");
        user.click("Mend stored-zeros");
        QCOMPARE(user.document().loadedInput().steps, std::vector<std::string>{"drop-zeros"});
        VERIFY_CONTAINS(labelsIn(&user.window), "No likely mistakes");
    }

    void statisticsFollowTheSelectionAndOnlyWhileVisible()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("cube.tns", "1 1 1 1\n1 2 1 2\n2 1 1 2\n2 2 2 4\n"));
        const auto* panel = user.window.findChild<ui::StatisticsPanel*>();
        QVERIFY(panel->findChildren<QLabel*>().size() < 4);
        user.openTab("Stats");
        VERIFY_CONTAINS(labelsIn(panel), "The whole tensor|entries|4|distinct values|3");
        user.type("Indices of mode 3", "1");
        VERIFY_CONTAINS(labelsIn(panel), "The selection|entries|3|distinct values|2|symmetric pattern|100 %");
    }

    void storageIsRankedAndLinked()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O,
                          m_scratch.write("block.tns", "1 1 1\n1 2 2\n2 1 3\n2 2 4\n4 3 5\n4 4 6\n3 3 7\n3 4 8\n"));
        user.openTab("Storage");
        auto* list = user.find<QTreeWidget>("Storage formats");
        QCOMPARE(list->topLevelItem(0)->text(0), "blocks 2x2");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->topLevelItem(0)).center());
        user.click("Copy for TACO");
        QCOMPARE(QApplication::clipboard()->text(), "Format({Dense, Sparse, Dense, Dense})");
        QCOMPARE(user.document().frame()->kernelOverlay->full, 2U);

        user.openTab("CSR");
        auto* entries = user.find<ui::ArrayView>("crd");
        user.readoutAt(user.positionOf(2, 3));
        QCOMPARE(entries->lit().first, 5U);
        QCOMPARE(user.find<ui::ArrayView>("pos")->lit().first, 2U);
        QTest::mouseMove(user.window.windowHandle(),
                         entries->viewport()->mapTo(&user.window, entries->rectOf(2).center()));
        QCOMPARE(user.find<ui::Canvas>()->litCells(), (Selection{{1, 2}, {0, 1}}));
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(AnalysisWindowTest);

} // namespace tenscope::test

#include "AnalysisWindowTest.moc"

#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/GroupCard.h"
#include "ui/canvas/OrderingsView.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>

namespace tenscope::test {

class StructureWindowTest : public QObject {
    Q_OBJECT

    void open(WindowDriver& user, const Shape& shape, const std::vector<Entry>& entries) const
    {
        user.answerDialog(Qt::Key_O, m_scratch.write("a.ttx", writtenAs("ttx", *build(shape, entries).tensor).c_str()));
    }

    /// Two interleaved components.
    static std::vector<Entry> checkerboard()
    {
        std::vector<Entry> entries;
        for (Index cell = 0; cell < 400; ++cell) {
            if ((cell / 20 % 4 == 0) == (cell % 4 == 0)) {
                entries.push_back({{cell / 20, cell % 20}});
            }
        }
        return entries;
    }

private slots:
    void init() { forgetSettings(); }

    void aHighlightLeadsToOutlinesWhoseBlocksCanBeClicked()
    {
        WindowDriver user;
        open(user, {20, 20}, checkerboard());
        user.click("Reorder");
        QCOMPARE(user.document().loadedInput().steps, std::vector<std::string>{"reorder components"});
        const QImage outlined = user.workspace.picture();

        QTest::mouseClick(user.find<ui::Canvas>(), Qt::LeftButton, {}, user.positionOf(17, 16));
        user.settle();
        user.click("Copy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(),
                        "Component 2\nsize: 5 × 5\nentries: 25, or 10 % of all\ndensity: 100 %");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "1, 5, 9, 13, 17");
        user.click("Zoom");
        QCOMPARE(user.layout().viewport.rows, (Interval{15, 20}));
        QVERIFY(!user.window.findChild<ui::GroupCard*>()->isVisible());

        View plain = user.document().view().styleAlone();
        plain.hasOutlines = false;
        user.document().setView(plain);
        user.settle();
        const auto hasOutlineColor = [](const QImage& picture) {
            const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
            return std::any_of(pixels, pixels + (picture.sizeInBytes() / 4),
                               [](QRgb color) { return qRed(color) > qGreen(color) + 140; });
        };
        QVERIFY(hasOutlineColor(outlined));
        QVERIFY(!hasOutlineColor(user.workspace.picture()));
    }

    void oneClickFoldsAModeByItsPeriods()
    {
        std::vector<Entry> trips;
        trips.reserve(1100);
        for (Index hour = 0; hour < 1100; ++hour) {
            trips.push_back(
                {{hour % 2, hour / 2 % 2, hour}, (hour % 24 > 7 ? 9.0 : 1.0) * (hour % 168 < 120 ? 1 : 0.5)});
        }
        WindowDriver user;
        open(user, {2, 2, 1100}, trips);
        user.click("Fold");
        QCOMPARE(user.document().tensor().shape(), (Shape{2, 2, 7, 7, 24}));
        QCOMPARE(user.document().view().choices[2].range, (IndexRange{0, 6}));
        QCOMPARE(user.document().tensor().modeName(user.document().view().columnMode), "hour");
    }

    void aClickAdoptsAnOrderingAndAnotherReplacesIt()
    {
        WindowDriver user;
        open(user, {20, 20}, checkerboard());
        for (const std::string name : {"rcm", "btf", "original"}) {
            user.trigger("Orderings");
            auto* sheet = user.find<ui::OrderingsView>();
            QVERIFY(!sheet->placeOf("amd").isEmpty());
            QTest::mouseClick(sheet, Qt::LeftButton, {}, sheet->placeOf(name).center().toPoint());
            user.settle();
            QCOMPARE(user.document().loadedInput().describeSteps(), name == "original" ? "" : "reorder " + name);
            QVERIFY(!sheet->isVisible());
        }
        user.addStep("reorder components");
        user.trigger("Save Order…");
        user.answerDialog(m_scratch.path("order.csv"));
        QVERIFY(m_scratch.read("order.csv").startsWith("mode,position,index,group,label\n1,1,2,1,\n"));
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(StructureWindowTest);

} // namespace tenscope::test

#include "StructureWindowTest.moc"

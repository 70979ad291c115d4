#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/Canvas.h"
#include "ui/shell/Theme.h"

namespace tenscope::test {
namespace {

QString imagePath(const QString& name)
{
    return TENSCOPE_SOURCE_DIR "/docs/images/" + name + ".png";
}

} // namespace

/// Makes the manual's pictures. `./dev screenshots` runs it; ctest does not.
class Screenshots : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(runScript(m_scratch,
                           "tenscope generate kronecker --shape 65536x65536 --set draws=1100000 -o graph.mtx\n"
                           "tenscope generate blocks --shape 160x240x6 --set size=8 --set values=uniform --set high=9 "
                           "-o expected.tns\n"
                           "tenscope convert expected.tns result.tns --step 'erase 153:160,:,2' --step 'set 41:43,:,5 "
                           "1' --step 'set 97,131,3 2'")
                     .status,
                 0);
    }

    void init() { ui::applyTheme(ui::Theme::Light); }

    void window()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.path("graph.mtx"));
        user.answerDialog(Qt::Key_O, m_scratch.path("result.tns"));
        user.trigger("Game tree");
        QVERIFY(user.window.grab().save(imagePath("window")));
    }

    void cells()
    {
        ui::applyTheme(ui::Theme::Dark);
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.path("result.tns"));
        user.document().setSteps({"narrow 1 25:72", "map rint(v) - 4"});
        user.settle();
        user.answerDialog(Qt::Key_G, "17, 24, 5");
        user.press(Qt::Key_Minus);
        QVERIFY(user.window.grab().save(imagePath("cells")));
    }

    void compare()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.path("expected.tns"));
        user.press(Qt::Key_R);
        user.answerDialog(Qt::Key_O, m_scratch.path("result.tns"));
        user.openTab("Stats");
        QVERIFY(user.window.grab().save(imagePath("compare")));
    }

    void trace()
    {
        WindowDriver user;
        user.trigger("Game tree");
        View view = user.document().view();
        view.overlays = {Overlay::Centers, Overlay::Clipped, Overlay::Overwritten, Overlay::Dropped};
        user.document().setView(view);
        user.settle();
        const EntryBatch slice = user.document().tensor().candidates(user.document().plane()->selection);
        const std::vector<Index> cell = slice.coordinate(slice.size / 2);
        QTest::mouseClick(user.find<ui::Canvas>(), Qt::LeftButton, {}, user.positionOf(cell[1], cell[2]));
        user.settle();
        QVERIFY(user.window.grab().save(imagePath("trace")));
    }

    void figures()
    {
        m_scratch.write("gen.py", examplesOn("docs/lab.md", "python").first().toUtf8());
        const QString script =
            "tenscope bias --command 'python3 gen.py 24 {seed}' --shape 24x24 --size 760x420 -o '%1'\n"
            "tenscope generate minmax --shape 20x20x43x43x43 -o minmax.tns\n"
            "tenscope render minmax.tns --layout pairs --size 900x680 --no-recipe -o '%2'";
        QCOMPARE(runScript(m_scratch, script.arg(imagePath("hunt"), imagePath("pairs"))).status, 0);
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(Screenshots);

} // namespace tenscope::test

#include "Screenshots.moc"

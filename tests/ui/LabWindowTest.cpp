#include "core/recipe/Recipe.h"
#include "core/recipe/RecipeFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/BiasView.h"
#include "ui/canvas/SweepView.h"

#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSaveFile>
#include <QSlider>

namespace tenscope::test {

class LabWindowTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetSettings(); }

    void dragThenSweepThenAdopt()
    {
        WindowDriver user;
        user.click("Generate");
        user.click("Lock mode 3");
        user.drag("scale", -20);
        const Shape shape = user.document().tensor().shape();
        QVERIFY(shape[0] < 64 && shape[0] == shape[1] && shape[2] == 64);

        user.openTab("Sweep");
        user.choose("vary", "spread");
        user.type("vary values", "0, 4, 9");
        user.choose("and", "seed");
        auto* view = user.find<ui::SweepView>();
        QCOMPARE(view->sheet()->tiles.size(), 9U);
        const Sheet::Tile tile = view->sheet()->tiles[5];
        QTest::mouseClick(view, Qt::LeftButton, {}, view->tileRect(5).center().toPoint());
        user.settle();
        QCOMPARE(user.document().recipe().input.source.describeTuning(), "seed 2, spread 9");
        QCOMPARE(user.document().tensor().nnz(), tile.summary.entries);
        QCOMPARE(view->sheet()->tiles[5].frame, tile.frame);
        QCOMPARE(user.message(), "");
    }

    void aClickTellsACellsStory()
    {
        WindowDriver user;
        user.click("Generate");
        user.openTab("Trace");
        user.click("centers");
        QCOMPARE(user.document().frame()->marks.marks.size() % 6, 0U);
        QVERIFY(!user.document().frame()->marks.marks.empty());
        QCOMPARE(user.find<QLabel>("stored")->text().remove(u',').toULongLong(), user.document().tensor().nnz());

        const Entry first = entriesOf(user.document().tensor()).front();
        user.click("one row per fiber");
        user.answerDialog(Qt::Key_G, QStringLiteral("1 %1").arg(first.coordinate[2] + 1));
        QTest::mouseClick(user.find<ui::Canvas>(), Qt::LeftButton, {}, user.positionOf(0, first.coordinate[2]));
        user.settle();
        VERIFY_CONTAINS(user.find<QLabel>("story")->text(), formatCoordinate(first.coordinate).data());
        VERIFY_CONTAINS(user.find<QLabel>("story")->text(), QStringLiteral("wrote %1.").arg(first.value));
    }

    void aPinKeepsTheResult()
    {
        WindowDriver user;
        user.click("Generate");
        const TensorPtr first = user.document().loaded().tensor;
        user.click("Pin");
        user.click("signed");
        QVERIFY(user.document().loaded().summary.min < 0);
        user.press(Qt::Key_2);
        QCOMPARE(user.document().frame()->tensor, first);
    }

    void huntingAnOffByOneInAScript()
    {
        // It means to draw columns from 1 to n, but draws them from 1 to n - 1.
        const auto script = [](const char* bound) {
            return QByteArray("awk -v n=$1 -v seed=$2 'BEGIN { srand(seed); for (k = 0; k < 200; ++k) print 1 + "
                              "int(rand() * n), 1 + int(rand() * ") +
                   bound + "), 1 }'\n";
        };
        const auto save = [&](const QByteArray& text) {
            QSaveFile file(m_scratch.path("gen.sh"));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) > 0 && file.commit());
        };
        save(script("(n - 1)"));
        WindowDriver user;
        user.answerDialog(Qt::Key_R, "sh " + m_scratch.path("gen.sh") + " {n=10:2:40} {seed}");
        user.drag("n", 30);
        const QString n = user.find<QLineEdit>("n")->text();
        QVERIFY(n.toInt() > 10);
        user.type("output shape", n + "x" + n);
        user.openTab("Bias");
        const auto* bias = user.find<ui::BiasView>();
        const auto isUnfilled = [](const BiasFinding& finding) { return finding.kind == "never-filled"; };
        QCOMPARE(std::ranges::count_if(bias->report().findings, isUnfilled), 1);
        VERIFY_CONTAINS(std::ranges::find_if(bias->report().findings, isUnfilled)->message.data(),
                        "The last index of mode 2 (" + n + ") is never filled");

        const TensorPtr lastGood = user.document().loaded().tensor;
        save("echo 'line 3: oops' >&2; exit 1\n");
        QTRY_VERIFY(user.message().contains("line 3: oops"));
        QCOMPARE(user.document().loaded().tensor, lastGood);

        save(script("n"));
        QTRY_VERIFY(user.document().loaded().tensor != lastGood);
        user.settle();
        QVERIFY(bias->report().complete);
        QCOMPARE(std::ranges::count_if(bias->report().findings, isUnfilled), 0);
    }

    void aScriptThatFailsAtFirstRunsWhenMended()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_R, "sh " + m_scratch.write("broken.sh", "seq 40 >&2; exit 1"));
        VERIFY_CONTAINS(user.message(), "status 1\n…\n37\n38\n39\n40");
        m_scratch.write("broken.sh", "echo 2 2 5");
        QTRY_VERIFY(user.workspace.current() != nullptr);
        QCOMPARE(user.message(), "");
    }

    void aChangedFileReloadsAndKeepsTheView()
    {
        WindowDriver user;
        user.answerDialog(Qt::Key_O, m_scratch.write("a.tns", "1 1 1\n500 500 1\n"));
        user.answerDialog(Qt::Key_G, "200 300");
        m_scratch.write("a.tns", "200 300 7.5\n500 500 1\n");
        QTRY_COMPARE(user.readout(), "(200, 300) = 7.5");
    }

    void aRecipeAsksBeforeItRuns()
    {
        m_scratch.write("mark.sh", "touch marked; echo 1 2 3");
        saveRecipe({{CommandSource{"sh mark.sh", m_scratch.path(".").toStdString()}}},
                   m_scratch.path("run.tenscope").toStdString());
        WindowDriver user;
        user.workspace.opener().openFile(m_scratch.path("run.tenscope"));
        user.settle();
        QCOMPARE(user.find<QPlainTextEdit>()->toPlainText(), "sh\nmark.sh");
        QCOMPARE(user.find<QDialog>()->focusWidget()->property("text").toString(), "Cancel");
        QTest::keyClick(user.find<QDialog>(), Qt::Key_Return);
        user.settle();
        QVERIFY(!m_scratch.names().contains("marked"));

        user.workspace.opener().openFile(m_scratch.path("run.tenscope"));
        user.settle();
        user.click("Run");
        QCOMPARE(show(user.document().tensor()), "1x2: (1, 2)=3");
    }

    void aSavedRecipeBringsTheViewBack()
    {
        WindowDriver user;
        user.window.findChild<QAction*>("New kronecker")->trigger();
        user.settle();
        user.choose("values", "normal");
        user.type("sigma", "3");
        user.press(Qt::Key_Plus);
        const QImage before = user.workspace.picture();
        user.workspace.saver().saveRecipe(m_scratch.path("view.tenscope"));
        user.settle();
        user.press(Qt::Key_W, Qt::ControlModifier);
        user.answerDialog(Qt::Key_O, m_scratch.path("view.tenscope"));
        QCOMPARE(user.workspace.picture(), before);
    }

    void tacosFolderIsOfferedAndListed()
    {
        qputenv("TACO_TENSOR_PATH", m_scratch.path("taco").toUtf8());
        WindowDriver user;
        user.workspace.opener().openFromTacoFolder(GeneratorSource{"minmax", {40, 40}}, "", false);
        user.settle();
        user.workspace.opener().openFromTacoFolder(GeneratorSource{"minmax", {20, 20}}, "", false);
        user.settle();
        user.click("Replace");
        while (user.workspace.current() != nullptr) {
            user.workspace.close(user.workspace.current());
        }
        forgetSettings();
        emit user.workspace.recentFiles().changed();
        user.settle();
        user.click("minmax-2.tns");
        QCOMPARE(user.document().tensor().shape(), (Shape{20, 20}));
    }

    void aFindingLeadsToItsPlotAndTheStudyIsKept()
    {
        WindowDriver user;
        user.click("Generate");
        user.click("Pin");
        user.openTab("Bias");
        user.type("seeds", "40");
        auto* bias = user.find<ui::BiasView>();
        const QImage all = bias->picture().image();
        QTest::mouseClick(bias, Qt::LeftButton, {}, bias->figure().placeOf(0).center().toPoint());
        QVERIFY(bias->picture().image() != all);

        ui::Document* studied = user.workspace.current();
        user.press(Qt::Key_2);
        user.workspace.comparer().toggle();
        user.workspace.setCurrent(studied);
        user.settle();
        QCOMPARE(bias->report().verdict, BiasReport::Verdict::Same);
        user.openTab("Stats");
        QVERIFY(std::ranges::count(user.window.findChildren<QLabel*>(), "B", &QLabel::text) > 0);
    }

    void aLookAlikeOpensBesideItsOriginal()
    {
        qputenv("XDG_DATA_HOME", m_scratch.path("data").toUtf8());
        WindowDriver user;
        user.click("Generate");
        const std::size_t entries = user.document().tensor().nnz();
        user.trigger("Generate Like This");
        QCOMPARE(user.workspace.grid().members().size(), 2U);
        QCOMPARE(user.document().recipe().input.name(), "like");
        QCOMPARE(user.find<QLabel>("entries")->text().remove(u',').toULongLong(), entries);
        user.type("nnz", "777");
        QCOMPARE(user.document().tensor().nnz(), 777U);
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(LabWindowTest);

} // namespace tenscope::test

#include "LabWindowTest.moc"

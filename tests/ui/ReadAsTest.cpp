#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/workspace/ReadAsWords.h"

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeView>

namespace tenscope::test {

class ReadAsTest : public QObject {
    Q_OBJECT

private slots:
    void messagesNameTheFieldsAndNotTheFlags()
    {
        QCOMPARE(ui::inReadAsWords("if it counts from 0, use --base 0"),
                 "if it counts from 0, use “base: 0” in Read As");
        QCOMPARE(ui::inReadAsWords("a; --skip 5 leaves it out"), "a; the role “left out” for column 5 leaves it out");
        QCOMPARE(ui::inReadAsWords("a--format b"), "a--format b");
    }

    void anAssumptionIsNamedAndCanBeChanged()
    {
        const Scratch scratch;
        WindowDriver user;
        user.workspace.opener().openFile(scratch.write("pairs.txt", "0 2\n3 1\n"));
        user.settle();
        VERIFY_CONTAINS(user.message(), "read as zero-based");
        user.click("Read as…");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("In the file")->toPlainText(), "2 │ 3 1");
        user.choose("format", "pattern");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("As read, sorted")->toPlainText(), "(4, 2) = 1");
        user.click("Read");
        QCOMPARE(show(user.document().tensor()), "4x3: (1, 3)=1 (4, 2)=1");
        user.document().undo();
        user.settle();
        QCOMPARE(user.document().tensor().order(), 1U);
    }

    void aFaultyLineIsShownInContextAsText()
    {
        const Scratch scratch;
        WindowDriver user;
        user.workspace.opener().openFile(scratch.write("bad.tns", "1 1 1\n1 2 1\n1 3 1\n2 1 <b>x</b>\n2 2 1\n3 3 3\n"));
        user.settle();
        const auto* excerpt = user.find<QLabel>("Excerpt");
        QCOMPARE(excerpt->text(), "  2 │ 1 2 1\n  3 │ 1 3 1\n▶ 4 │ 2 1 <b>x</b>\n  5 │ 2 2 1");
        QCOMPARE(excerpt->textFormat(), Qt::PlainText);
    }

    void aBundleOpensAsAnOverview()
    {
        WindowDriver user;
        user.workspace.opener().openFile(TENSCOPE_SOURCE_DIR "/tests/data/samples/several.safetensors");
        user.settle();
        auto* table = user.find<QTreeView>("Arrays");
        QVERIFY(table->model()->rowCount() > 1);
        user.type("Filter", "GR", false);
        QCOMPARE(table->model()->rowCount(), 1);
        QCOMPARE(table->model()->index(0, 1).data().toString(), "2 × 3 × 4");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        user.settle();
        QCOMPARE(user.document().tensor().shape(), Shape({2, 3, 4}));

        const Scratch scratch;
        user.click("Export Contact Sheet…");
        user.answerDialog(scratch.path("sheet.png"));
        QCOMPARE(QImage(scratch.path("sheet.png")).size(), QSize(376, 440));
    }

    void aColumnIsGivenAnotherRole()
    {
        const Scratch scratch;
        WindowDriver user;
        user.workspace.opener().openFile(
            scratch.write("sales.csv", "user,product,date,amount\nann,7,2024-01-01,2\nbo,9,2024-02-10,3\n"));
        user.settle();
        QCOMPARE(user.document().tensor().shape(), Shape({2, 9, 41}));
        user.trigger("Read As…");
        QCOMPARE(user.find<QComboBox>("Role of column 3")->currentText(), "time by day");
        user.choose("Role of column 2", "label");
        user.choose("Role of column 3", "time by month");
        user.click("Read");
        QCOMPARE(user.document().tensor().shape(), Shape({2, 2, 2}));
        QCOMPARE(user.document().loaded().summary.sum, 5);
    }

    void labelsAreReadOutAndFound()
    {
        const Scratch scratch;
        scratch.write("mode-1-who.map", "ann\n<i>bo</i>\n");
        scratch.write("mode-2-what.map", "tea\ncake\n");
        WindowDriver user;
        user.workspace.opener().openFile(scratch.write("t.tns", "1 1 4\n2 2 5\n"));
        user.settle();
        QCOMPARE(user.readoutAt(user.positionOf(1, 1)), "(2 <i>bo</i>, 2 cake) = 5");
        user.answerDialog(Qt::Key_G, "ann, tea");
        QCOMPARE(user.readout(), "(1 ann, 1 tea) = 4");
    }
};

TENSCOPE_TEST(ReadAsTest);

} // namespace tenscope::test

#include "ReadAsTest.moc"

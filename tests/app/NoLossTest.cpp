#include "tests/support/Registry.h"
#include "tests/support/Shell.h"

#include <QTest>
#include <QXmlStreamReader>

namespace tenscope::test {

/// No command loses a user's file, a recipe or a piece of text.
class NoLossTest : public QObject {
    Q_OBJECT

private slots:
    void noOutputReplacesAnInput_data()
    {
        QTest::addColumn<QString>("input");
        QTest::newRow("render s-2.npy --frames -o s.npy") << "s-2.npy";
        QTest::newRow("render a.tns --step 'zip s-2.npy a+b' --frames -o s.npy") << "s-2.npy";
        QTest::newRow("diff a.tns s-2.npy -o s-2.npy") << "s-2.npy";
        QTest::newRow("sweep image --set file=p.png --vary threshold=0.2,0.5 -o p.png") << "p.png";
        QTest::newRow("sweep image --vary file=q.png,p.png -o link.png") << "p.png";
        QTest::newRow("sweep --command 'sh gen.sh' --vary seed=1:2 -o new.png --table gen.sh") << "gen.sh";
        QTest::newRow("render - --to png -o a.tns < a.tns") << "a.tns";
        QTest::newRow("bias image --set file=p.png -o p.png") << "p.png";
        QTest::newRow("generate --command 'sh gen.sh' --to tns -o gen.sh") << "gen.sh";
    }

    void noOutputReplacesAnInput()
    {
        QFETCH(const QString, input);
        const Scratch scratch;
        scratch.write("a.tns", "1 1 1 1\n2 2 2 5\n");
        scratch.write("gen.sh", "echo 1 1 1\n");
        QCOMPARE(runScript(scratch, "tenscope convert a.tns s-2.npy; tenscope render a.tns --bare --size 8x8 -o p.png\n"
                                    "cp p.png q.png; ln -s p.png link.png")
                     .status,
                 0);
        const QByteArray before = scratch.read(input);
        const QStringList names = scratch.names();
        VERIFY_CONTAINS(runScript(scratch, QString("tenscope ") + QTest::currentDataTag()).error,
                        "would replace its own source");
        QCOMPARE(scratch.read(input), before);
        QCOMPARE(scratch.names(), names);
    }

    void anOpenDescriptorIsAppendedTo()
    {
        m_scratch.write("a.tns", "1 1 7\n");
        m_scratch.write("log", "first\n");
        QCOMPARE(run("tenscope convert a.tns /dev/stdout --to tns >> log\n"
                     "tenscope convert a.tns /dev/fd/3 --to tns 3>> log\n"
                     "ln -s /dev/stderr errors.tns; tenscope convert a.tns errors.tns 2>> log")
                     .status,
                 0);
        QCOMPARE(m_scratch.read("log"), "first\n1 1 7\n1 1 7\n1 1 7\n");
    }

    void theRecipeOfAFileConvertedInPlaceDoesNotRepeatItsSteps()
    {
        m_scratch.write("a.tns", "1 1 7\n");
        QCOMPARE(
            run("tenscope convert a.tns a.tns --step 'map v*2' --save-recipe a.tenscope; tenscope convert a.tenscope -")
                .out,
            "1 1 14\n");
    }

    void namesThatAreNotUtf8KeepTheRecipe()
    {
        for (const char* type : {"png", "svg"}) {
            const Outcome back = run(QString(R"(name=$'caf\xe9'; echo 2 2 7 > $name.tns
                tenscope render $name.tns --title $name --mode-names $name -o $name.%1
                tenscope render $name.%1 -o again.png --save-recipe again.tenscope; tenscope convert again.tenscope -)")
                                         .arg(type));
            QCOMPARE(back.error, "");
            QCOMPARE(back.out, "2 2 7\n");
            VERIFY_CONTAINS(m_scratch.read("again.tenscope").simplified(),
                            R"("title": { "bytes": [ 99, 97, 102, 233 ] })");
        }
    }

    void pathsAreRelativeToTheRealFileBehindALink()
    {
        const Outcome back =
            run("mkdir -p data paper/figures; echo 2 2 7 > data/b.tns\n"
                "for end in png svg tenscope; do ln -s paper/figures/b.$end b.$end; done\n"
                "tenscope render data/b.tns -o b.svg; tenscope render data/b.tns -o b.png --save-recipe b.tenscope\n"
                "for file in {.,paper/figures}/b.{png,svg,tenscope}; do tenscope convert $file -; done");
        QCOMPARE(back.error, "");
        QCOMPARE(back.out, QByteArray("2 2 7\n").repeated(6));
        // As release 0.1 wrote it.
        QCOMPARE(run("tenscope info data/b.tns --save-recipe old.tenscope >/dev/null; mv old.tenscope "
                     "paper/figures/b.tenscope\n"
                     "tenscope convert b.tenscope -")
                     .out,
                 "2 2 7\n");
    }

    void controlCharactersNeverReachTheTerminal()
    {
        m_scratch.write("c.csv", "a\xc2\x9b"
                                 "2J,b\x9b"
                                 "c\xc3\x9b,value\n1,1,1\n");
        VERIFY_CONTAINS(run("tenscope info c.csv").out, "a\\xc2\\x9b2J, b\\x9bc\u00db");
        m_scratch.write("loud.sh", "printf '\\033[2J' >&2; exit 1");
        VERIFY_CONTAINS(run("tenscope generate --command 'sh loud.sh' -o -").error, "\\x1b[2J");
    }

    void anSvgIsWellFormedWhateverItsText()
    {
        m_scratch.write("n.csv", "a\xef\xbf\xbe,b,value\n1,1,1\n");
        QCOMPARE(run(R"(tenscope render n.csv --title $'x\xef\xbf\xbe\xef\xbf\xbf\x01' -o n.svg
                        tenscope render n.svg -o n.png --save-recipe n.tenscope)")
                     .status,
                 0);
        QVERIFY(m_scratch.read("n.tenscope").contains("x\xef\xbf\xbe\xef\xbf\xbf\\u0001"));
        QVERIFY(!m_scratch.read("n.svg").contains("\xef\xbf\xbe"));
        QXmlStreamReader xml(m_scratch.read("n.svg"));
        while (!xml.atEnd()) {
            xml.readNext();
        }
        QCOMPARE(xml.errorString(), "");
    }

    void aCommandStopsAtItsFirstBadLine()
    {
        VERIFY_CONTAINS(run("tenscope generate --command yes -o y.tns").error, "line 1: expected entries");
        m_scratch.write("late.sh", "yes 1 1 1 | head -n 70000; echo 1 x 1; yes 1 1 1");
        VERIFY_CONTAINS(run("tenscope generate --command 'sh late.sh' -o y.tns").error, "line 70001");
        m_scratch.write("endless.sh", "yes 1 1 1 > $1");
        m_scratch.write("adding.sh", "echo 2 3 7 > $1.mtx\n");
        QCOMPARE(run("tenscope generate --command 'sh adding.sh {out}' -o -").out, "2 3 7\n");
        VERIFY_CONTAINS(run("tenscope generate --command 'sh endless.sh {out}' --memory 1M -o y.tns").error,
                        "{out} has grown past 64 MiB");
    }

    void convertReplacesNoMoreThanItsSource()
    {
        m_scratch.write("a.tns", "1 1 7\n");
        QCOMPARE(run("cp a.tns b.tns; zip -q both.zip a.tns b.tns; ln -s a.tns link.tenscope").status, 0);
        VERIFY_CONTAINS(run("tenscope convert both.zip both.zip --member a.tns --to tns").error, "the whole archive");
        VERIFY_CONTAINS(run("tenscope convert a.tns - >> a.tns").error, "into the file that is being read");
        VERIFY_CONTAINS(run("tenscope info a.tns --save-recipe link.tenscope").error, "its own source");
        QCOMPARE(run("tenscope convert both.zip - --member b.tns; cat a.tns").out, "1 1 7\n1 1 7\n");
    }

private:
    Outcome run(const QString& script) const { return runScript(m_scratch, script); }

    Scratch m_scratch;
};

TENSCOPE_TEST(NoLossTest);

} // namespace tenscope::test

#include "NoLossTest.moc"

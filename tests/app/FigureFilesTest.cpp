#include "core/io/TensorFile.h"
#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QImage>
#include <QXmlStreamReader>

namespace tenscope::test {

/// What `render` writes.
class FigureFilesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_scratch.write("a.tns", "1 1 1 1\n1 2 1 2\n3 4 2 100\n4 4 3 -3\n"); }

    void aFigureComesBackFromItsFile()
    {
        QCOMPARE(
            run("tenscope render a.tns --axes 3,1 --show value --step 'map 2*v' --preset column --title '<b> & --' "
                "--background dark --mode-names x,y,z --save-recipe a.tenscope -o a.png\n"
                "tenscope render a.tenscope -o a.svg\n"
                "mkdir other; cd other; tenscope render ../a.png -o ../png.png; tenscope render ../a.svg -o ../svg.png")
                .error,
            "");
        const QImage first(m_scratch.path("a.png"));
        QCOMPARE(first.dotsPerMeterX(), 11811);
        QCOMPARE(QImage(m_scratch.path("png.png")), first);
        QCOMPARE(QImage(m_scratch.path("svg.png")), first);

        m_scratch.write("a.tns", "1 1 1 1\n4 4 3 -3\n");
        VERIFY_CONTAINS(run("tenscope render a.png -o b.png").error, "changed");
        VERIFY_CONTAINS(run("mv a.tns moved.tns; tenscope render a.svg -o b.png").error, "a.tns");
        VERIFY_CONTAINS(run("tenscope render moved.tns --no-recipe -o b.png; tenscope info b.png").error, "recipe");
    }

    void aFigureNeverReplacesItsSource()
    {
        VERIFY_CONTAINS(run("tenscope convert a.tns a.npy; tenscope render a.npy -o ./a.npy").error, "its own source");
        QCOMPARE(run("tenscope diff a.tns a.npy").status, 0);
    }

    void textStaysTextInAnSvg()
    {
        for (const char* layout : {"single", "pairs", "montage", "cloud"}) {
            QCOMPARE(
                run(QString("tenscope render a.tns --layout %1 --title '<b>&amp;' --size 4x3in -o a.svg").arg(layout))
                    .error,
                "");
            QXmlStreamReader xml(m_scratch.read("a.svg"));
            QVERIFY(xml.readNextStartElement());
            QCOMPARE(xml.attributes().value("width"), u"4in");
            QStringList texts;
            while (!xml.atEnd()) {
                if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
                    texts.append(xml.readElementText());
                }
            }
            QVERIFY(!xml.hasError());
            QVERIFY(texts.contains("<b>&amp;"));
            VERIFY_CONTAINS(texts.join(u'|'), "mode 1");
        }
    }

    void otherTypesAndBackgrounds()
    {
        QCOMPARE(run("for name in a.pdf a.tiff; do tenscope render a.tns --size 4x3in --dpi 100 -o $name; done\n"
                     "tenscope render a.tns --background transparent -o a.png")
                     .error,
                 "");
        QVERIFY(m_scratch.read("a.pdf").contains("/MediaBox [0 0 288.000000 216.000000]"));
        QVERIFY(m_scratch.read("a.pdf").contains("/FontFile2"));
        QCOMPARE(QImage(m_scratch.path("a.tiff")).size(), QSize(400, 300));
        QCOMPARE(QImage(m_scratch.path("a.png")).pixelColor(0, 0).alpha(), 0);
        VERIFY_CONTAINS(run("tenscope render a.tns --background transparent -o a.jpg").error, "cannot be transparent");
    }

    void framesShareOneScale()
    {
        m_scratch.write("b.tns", "1 1 1 5\n1 2 1 1\n1 1 2 5\n1 2 2 9\n1 1 10 5\n");
        QCOMPARE(run("tenscope render b.tns --frames --skip-empty --bare --size 8x4 -o s.png").error, "");
        QCOMPARE(m_scratch.names().filter("s-"), (QStringList{"s-01.png", "s-02.png", "s-10.png"}));
        const QImage first(m_scratch.path("s-01.png"));
        QCOMPARE(QImage(m_scratch.path("s-02.png")).pixel(1, 1), first.pixel(1, 1));
        QVERIFY(first.pixel(6, 1) != first.pixel(1, 1));
    }

    void binsAreWrittenAsNumbers()
    {
        QCOMPARE(run("tenscope render a.tns --bare --size 2x2 --reduce sum -o a.npy").error, "");
        QCOMPARE(show(*readTensor(m_scratch.path("a.npy").toStdString()).tensor), "2x2: (1, 1)=3 (2, 2)=97");
    }

    void theTerminalGetsColorsOnlyIfItIsOne()
    {
        const QString plain = run("tenscope render a.tns --terminal --size 40x14").out;
        VERIFY_CONTAINS(plain, "█");
        QVERIFY(!plain.contains(u'\x1b'));
        QVERIFY(plain.count(u'\n') <= 14);
        VERIFY_CONTAINS(run("FORCE_COLOR=1 COLORTERM=truecolor tenscope render a.tns --terminal").out, "\x1b[38;2;");
    }

    void severalSourcesMakeOneFigureThatComesBack()
    {
        m_scratch.write("m.tns", "1 1 1\n1 4 2\n4 1 3\n4 4 4\n2 2 5\n3 3 6\n");
        QCOMPARE(run("tenscope render m.tns --step 'reorder rcm' --save-recipe rcm.tenscope\n"
                     "tenscope render m.tns rcm.tenscope --grid 1x2 --caption '{name}: {nnz}, {bandwidth}' --caption "
                     "'<{steps}> {bandwidth}' "
                     "--legend load -o g.svg\n"
                     "tenscope render g.svg -o g.png; tenscope render g.png -o again.png")
                     .error,
                 "");
        for (const char* text : {"m.tns: 6, 3", "<reorder rcm> 1", "load"}) {
            QCOMPARE(textsIn("g.svg").count(text), 1);
        }
        QCOMPARE(QImage(m_scratch.path("again.png")), QImage(m_scratch.path("g.png")));
        VERIFY_CONTAINS(m_scratch.read("g.svg"), "tenscope_recipe&quot;: 2");
        VERIFY_CONTAINS(run("tenscope render m.tns a.tns a.tns --grid 1x2 -o g.png").error, "no room for 3 panels");
        VERIFY_CONTAINS(run("tenscope render m.tns a.tns a.tns --caption a --caption b -o g.png").error,
                        "one for each");
        VERIFY_CONTAINS(run("tenscope render m.tns a.tns --caption '{nzz}' -o g.png").error, "nnz");
        VERIFY_CONTAINS(run("tenscope render m.tns a.tns --to png -o a.tns").error, "its own source");
    }

    void axesShowOriginalIndicesAndSayWhatIsBinned()
    {
        m_scratch.write("m.tns", "7 1 1\n7 2 1\n9 1 1\n");
        QCOMPARE(run("tenscope render m.tns --step 'sort 1 entries' --step 'narrow 1 1:2' -o m.svg").error, "");
        VERIFY_CONTAINS(textsIn("m.svg").join(u'|'), "|7|9|mode 1 (original index)|");
        QCOMPARE(run("tenscope render m.tns --shape 9000x9000 --preset column -o m.svg").error, "");
        QVERIFY(textsIn("m.svg").contains("mode 2 (bins of 16)"));
    }

    void fontsAndTicksCanBeSet()
    {
        QCOMPARE(run("tenscope render a.tns --shape 30x30x3 --show pattern --font serif --ticks none,7 --no-heading "
                     "--no-color-bar "
                     "--profiles off -o a.svg")
                     .error,
                 "");
        QCOMPARE(textsIn("a.svg"), (QStringList{"mode 1", "7", "14", "21", "28", "mode 2"}));
        VERIFY_CONTAINS(m_scratch.read("a.svg"), "font-family: serif");
        QCOMPARE(run("tenscope render a.tns --font monospace -o a.pdf").error, "");
        VERIFY_CONTAINS(QString::fromLatin1(m_scratch.read("a.pdf")), "Mono");
        VERIFY_CONTAINS(run("tenscope render a.tns --font 'No Such Sans' -o a.png").error, "is not installed");
    }

private:
    QStringList textsIn(const QString& name) const
    {
        QStringList texts;
        for (QXmlStreamReader xml(m_scratch.read(name)); !xml.atEnd();) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
                texts.append(xml.readElementText());
            }
        }
        return texts;
    }

    Outcome run(const QString& script) const { return runScript(m_scratch, script); }

    Scratch m_scratch;
};

TENSCOPE_TEST(FigureFilesTest);

} // namespace tenscope::test

#include "FigureFilesTest.moc"

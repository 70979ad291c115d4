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

private:
    Outcome run(const QString& script) const { return runScript(m_scratch, script); }

    Scratch m_scratch;
};

TENSCOPE_TEST(FigureFilesTest);

} // namespace tenscope::test

#include "FigureFilesTest.moc"

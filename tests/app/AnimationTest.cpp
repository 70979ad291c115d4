#include "tests/support/Registry.h"
#include "tests/support/Shell.h"

#include <QDir>
#include <QImageReader>

namespace tenscope::test {

class AnimationTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        // 5 lies in the same cell of each slice of mode 1, beside a value that grows.
        m_scratch.write("a.tns", "1 1 1 5\n1 1 2 1\n2 1 1 5\n2 1 2 9\n3 1 1 5\n3 1 2 20\n3 2 2 2\n");
    }

    void aGifPlaysAModeOnOneScale()
    {
        QCOMPARE(run("tenscope render a.tns --along 1 --fps 4 --bare --size 8x8 -o a.gif\n"
                     "tenscope render a.tns --along 1 --frames --bare --size 8x8 -o s.png")
                     .error,
                 "");
        QImageReader gif(m_scratch.path("a.gif"));
        QCOMPARE(std::pair(gif.imageCount(), gif.loopCount()), std::pair(3, -1));
        QSet<QRgb> steady;
        QSet<QRgb> growing;
        for (int frame = 1; frame <= 3; ++frame) {
            const QImage image = gif.read();
            QCOMPARE(gif.nextImageDelay(), 250);
            QCOMPARE(image.convertToFormat(QImage::Format_RGB32),
                     QImage(m_scratch.path(QString("s-%1.png").arg(frame))).convertToFormat(QImage::Format_RGB32));
            steady << image.pixel(1, 1);
            growing << image.pixel(6, 1);
        }
        QCOMPARE(std::pair(steady.size(), growing.size()), std::pair(qsizetype{1}, qsizetype{3}));
    }

    void aModeGoesByItsNameAndARangeNarrowsIt()
    {
        QCOMPARE(run("tenscope render a.tns --step 'name 1 day' --along day --select 2:3,:,: --preset column -o a.gif")
                     .error,
                 "");
        QCOMPARE(QImageReader(m_scratch.path("a.gif")).imageCount(), 2);
        VERIFY_CONTAINS(run("tenscope render a.tns --along 1 --axes 1,2 -o a.gif").error, "mode 1 is an axis");
        VERIFY_CONTAINS(run("tenscope render a.tns --along 3 -o a.png").error, "--along goes with");
    }

    void aSweepOfOneKeyPlays()
    {
        QCOMPARE(
            run("tenscope sweep banded --shape 30x30 --vary lower=0:4 --size 400x300 -o b.gif --table b.csv").error,
            "");
        QImageReader gif(m_scratch.path("b.gif"));
        QCOMPARE(gif.imageCount(), 5);
        const QImage first = gif.read();
        QVERIFY(gif.read() != first);
        QCOMPARE(m_scratch.read("b.csv").count('\n'), 6);
        VERIFY_CONTAINS(run("tenscope sweep banded --vary lower=0:4 --vary seed=1:2 -o b.gif").error, "varies one key");
    }

    void anMp4GoesThroughFfmpeg()
    {
        const QString render =
            QString("PATH=$PWD/%1 '" TENSCOPE_PROGRAM "' render a.tns --along 1 --bare --size 8x8 -o a.mp4");
        VERIFY_CONTAINS(run(render.arg("none")).error, "needs the program ffmpeg");
        standInForFfmpeg("for last; do :; done; /bin/cat > \"$last\"");
        QCOMPARE(run(render.arg("mock")).error, "");
        QCOMPARE(m_scratch.read("a.mp4").size(), 3 * 8 * 8 * 4);

        standInForFfmpeg("echo 'no such encoder' >&2; exit 1");
        VERIFY_CONTAINS(run(render.arg("mock")).error, "no such encoder");
        QCOMPARE(m_scratch.read("a.mp4").size(), 3 * 8 * 8 * 4);
    }

    void anInterruptedAnimationLeavesNoFile()
    {
        const Outcome outcome =
            run("mkdir out; tenscope generate uniform --shape 20x20x9000 -o long.tns\n"
                "'" TENSCOPE_PROGRAM "' render long.tns --along 3 -o out/a.gif &\n"
                "until ls -l /proc/$!/fd | grep -q /out/; do sleep 0.01; done; kill $!; wait $! || ls -A out");
        QCOMPARE(outcome.out, "");
        QVERIFY(QDir(m_scratch.path("out")).exists());
    }

private:
    Outcome run(const QString& script) const { return runScript(m_scratch, script); }

    void standInForFfmpeg(const QByteArray& script) const
    {
        QVERIFY(QDir(m_scratch.path(".")).mkpath("mock"));
        QVERIFY(QFile::setPermissions(m_scratch.write("mock/ffmpeg", "#!/bin/sh\n" + script + "\n"),
                                      QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
    }

    Scratch m_scratch;
};

TENSCOPE_TEST(AnimationTest);

} // namespace tenscope::test

#include "AnimationTest.moc"

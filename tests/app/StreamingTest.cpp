#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QImage>

namespace tenscope::test {

/// What does not fit --memory gives the same results as what does.
class StreamingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // 1.2 million entries, which take 24 MB.
        const Outcome made = runScript(
            m_scratch,
            "tenscope generate uniform --shape 3000x700x20 --set nnz=1200000 --set values=range -o a.tns\n"
            "tenscope generate bernoulli --shape 1500x1500 --set p=0.7 --save-recipe made.tenscope\n"
            "tenscope generate uniform --shape 1500x1500 --set nnz=900000 --save-recipe unsorted.tenscope\n"
            "gzip -1 -k a.tns\n"
            "tac a.tns > reversed.tns; (cat reversed.tns; head -1000 a.tns) > twice.tns; tenscope convert a.tns a.npz\n"
            "(cat a.tns; echo 0 0 0 5) > zero.tns");
        QCOMPARE(made.status, 0);
    }

    void duplicatesFarApartFollowTheRule()
    {
        const QString info = "cat a.tns a.tns | tenscope info - --json --step 'narrow 1 1:20' --duplicates ";
        for (const char* rule : {"sum", "last", "max"}) {
            QCOMPARE(runScript(m_scratch, info + rule + " --memory 4M").json()["sum"],
                     runScript(m_scratch, info + rule).json()["sum"]);
        }
        VERIFY_CONTAINS(runScript(m_scratch, "cat reversed.tns | tenscope info - --memory 4M --duplicates error").error,
                        "cannot be ruled out");
        const Outcome checked =
            runScript(m_scratch, "cat a.tns a.tns | tenscope check - --memory 4M --step 'narrow 1 1:20'");
        VERIFY_CONTAINS(QString(checked.out), "duplicates");
        VERIFY_CONTAINS(checked.error, "its order was not checked");
    }

    void thePictureIsTheSame_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"tenscope render a.tns", "tenscope render a.tns.gz --axes 3,1 --reduce mean",
              "cat a.tns | tenscope render - --select 10:2000,:,7", "tenscope render reversed.tns --reduce max",
              "tenscope render zero.tns", "tenscope render a.tns --step 'permute 2,1,3' --step 'map -v'",
              "tenscope render a.tns --layout pairs", "tenscope render a.tns --layout montage",
              "tenscope render made.tenscope", "tenscope render unsorted.tenscope",
              "tenscope render made.tenscope --step 'map -v'",
              "tenscope render made.tenscope --step 'narrow 1 1:90' --step 'reduce sum 1'"}) {
            QTest::newRow(command) << command;
        }
    }

    void thePictureIsTheSame()
    {
        QFETCH(const QString, command);
        QCOMPARE(runScript(m_scratch, command + " --size 500x400 -o kept.png").status, 0);
        QCOMPARE(runScript(m_scratch, command + " --size 500x400 -o streamed.png --memory 20M").status, 0);
        QCOMPARE(QImage(m_scratch.path("streamed.png")), QImage(m_scratch.path("kept.png")));
    }

    void infoSaysWhatItCannotKnow()
    {
        QCOMPARE(runScript(m_scratch, "tenscope info a.tns.gz --json --memory 4M").json(),
                 runScript(m_scratch, "tenscope info a.tns --json").json());

        const Outcome reversed = runScript(m_scratch, "tenscope info reversed.tns --json --memory 4M");
        QCOMPARE(reversed.json()["nnz"], 1200000);
        QVERIFY(reversed.json()["duplicates"].isNull());
        VERIFY_CONTAINS(reversed.error, "duplicates");
    }

    void conversionWritesTheSameEntries()
    {
        for (const char* end : {"tns", "ttx", "csv"}) {
            const Outcome both = runScript(
                m_scratch, QString("tenscope convert a.tns kept.%1 --step 'filter i3 < 19'\n"
                                   "tenscope convert a.tns.gz streamed.%1 --step 'filter i3 < 19' --memory 4M\n"
                                   "tenscope diff kept.%1 streamed.%1")
                               .arg(end));
            QVERIFY2(both.status == 0, both.out + both.error.toUtf8());
        }
        VERIFY_CONTAINS(runScript(m_scratch, "tenscope convert reversed.tns out.tns --memory 4M").error,
                        "cannot be sorted");
    }

    void aGeneratorStreamsPastTheBudget()
    {
        for (const char* made : {"bernoulli --shape 2000x2000 --set values=normal", "banded --shape 20000x20000",
                                 "uniform --shape 2000x2000", "n-of-m --shape 1000x1000", "blocks --shape 1600x1600",
                                 "minmax --shape 300x300x300"}) {
            const Outcome both =
                runScript(m_scratch, QString("tenscope generate %1 -o kept.tns\n"
                                             "tenscope generate %1 --memory 4M -o - | tenscope diff - kept.tns")
                                         .arg(made));
            QVERIFY2(both.status == 0, made + both.out + both.error.toUtf8());
        }
    }

    void whatCannotStreamGoesToDisk_data()
    {
        QTest::addColumn<bool>("unused");
        for (const char* command :
             {"stats twice.tns --json --structure", "check twice.tns --json", "diff twice.tns reversed.tns --json",
              "stats - --json < <(cat twice.tns)", "stats twice.tns --json --step 'filter v > 900000'",
              "info twice.tns --json --step 'reduce sum 1'", "info made.tenscope --json --step 'reorder rcm'",
              "convert twice.tns - --step 'reorder lexi 2'", "convert twice.tns - --step 'reorder cluster 2'",
              "convert reversed.tns - --to npz", "info a.npz --json", "info twice.tns --duplicates error",
              "convert reversed.tns - --duplicates last", "convert twice.tns - --duplicates mean --step transpose",
              "render a.tns --select :,:,fullest --size 300x200 --no-recipe -o -",
              "render a.tns --overlay blocks=4x4 --caption {components} --size 300x200 --no-recipe -o -",
              "generate kronecker --set draws=1500000 --shape 9999x9999 -o -"}) {
            QTest::newRow(command) << true;
        }
    }

    void whatCannotStreamGoesToDisk()
    {
        const QString script =
            "mkdir -p spill; (TMPDIR=spill tenscope %1 %2; echo $?) 2>&1 | md5sum; find spill -type f";
        const QByteArray inMemory = runScript(m_scratch, "set +e; " + script.arg(QTest::currentDataTag(), "")).out;
        QCOMPARE(inMemory.count('\n'), 1);
        QCOMPARE(runScript(m_scratch, "set +e; " + script.arg(QTest::currentDataTag(), "--memory 10M")).out, inMemory);
    }

    void twoProcessesShareTheCache()
    {
        const Outcome cached = runScript(
            m_scratch, "export XDG_CACHE_HOME=$PWD/cache; info='tenscope info a.tns.gz --json'\n"
                       "$info --cache > one & $info --cache --memory 4M > two; wait; $info --cache > three\n"
                       "for each in one two three; do $info | cmp - $each; done; tenscope cache; tenscope cache clear");
        QCOMPARE(cached.status, 0);
        VERIFY_CONTAINS(cached.out, "1,200,000 entries");
        VERIFY_CONTAINS(cached.out, "1 tensor in");
        VERIFY_CONTAINS(cached.out, "0 tensors in");
    }

    void aStreamTakesNoDisk()
    {
        QCOMPARE(runScript(m_scratch, "export TMPDIR=missing; tenscope info a.tns --memory 20M; tenscope render a.tns "
                                      "--memory 20M --size 300x200 -o p.png\n"
                                      "tenscope convert a.tns b.tns --memory 20M --step 'map -v'")
                     .status,
                 0);
    }

    void whatCannotStreamIsRefused_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a pipe from 0") << "tenscope info - < <(cat zero.tns)" << "--base";
        QTest::newRow("a pipe to a binary format")
            << "tenscope convert - b.npz < <(cat a.tns)" << "cannot be written from a stream";
        QTest::newRow("no folder") << "TMPDIR=missing tenscope stats a.tns" << "free in missing";
        QTest::newRow("a full disk") << "ulimit -f 100; tenscope stats a.tns" << "set TMPDIR to a disk with room";
        QTest::newRow("a step that multiplies")
            << "tenscope stats a.tns --step 'repeat 30,1,1'" << "36,000,000 entries would take";
    }

    void whatCannotStreamIsRefused()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const Outcome refused = runScript(m_scratch, command + " --memory 20M");
        VERIFY_CONTAINS(refused.error, cause);
        QCOMPARE(refused.status, 2);
    }

    void aNumberThatIsALabelGivesAPipeNoWrongEntries()
    {
        const Outcome both =
            runScript(m_scratch, "mkdir labeled; ln a.tns labeled; seq 2001 2020 > labeled/mode-3-year.map\n"
                                 "tenscope convert labeled/a.tns - --step 'erase :,:,2005' --memory 4M |"
                                 "tenscope diff - <(tenscope convert a.tns - --step 'erase :,:,5')");
        QVERIFY2(both.status == 0, both.out + both.error.toUtf8());
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(StreamingTest);

} // namespace tenscope::test

#include "StreamingTest.moc"

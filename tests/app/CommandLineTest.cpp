#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace tenscope::test {

/// Runs the shipped program, without a display.
class CommandLineTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QByteArray out;
        QString error;
    };

private slots:
    void initTestCase()
    {
        m_scratch.write("a.tns", "1 1 1 1.5\n2 3 1 0\n2 2 2 nan\n1 1 1 2\n2 1 4 -1\n");
        m_scratch.write("bad.tns", "1 1 1\n2 2\n");
    }

    void infoGivesTheContractsJson()
    {
        const Outcome info = run("info a.tns --json");
        QCOMPARE(info.status, 0);
        const QJsonObject expected{{"format", "tns"},   {"shape", QJsonArray{2, 3, 4}},
                                   {"kind", "real"},    {"nnz", 4},
                                   {"stored_zeros", 1}, {"duplicates", 1},
                                   {"non_finite", 1},   {"density", 4.0 / 24},
                                   {"min", -1},         {"max", 3.5},
                                   {"sum", 2.5},        {"notes", QJsonArray{"1 duplicate summed (line 4)"}}};
        QCOMPARE(QJsonDocument::fromJson(info.out).object(), expected);
        QCOMPARE(info.error, "tenscope: note: a.tns: 1 duplicate summed (line 4)\n");
        VERIFY_CONTAINS(run("info a.tns").out, "stored zeros  1 (line 2)");
    }

    void commandsPipeIntoEachOther()
    {
        const QByteArray made = run("generate minmax --shape 20x20x43 --seed 0 --set spread=4 --set points=2 -o -").out;
        QCOMPARE(
            made.toStdString(),
            writtenAs("tns", *generateTensor({"minmax", {20, 20, 43}, 0, {{"spread", "4"}, {"points", "2"}}}).tensor));
        QCOMPARE(run("convert - b.ttx.gz --threads 3", made).status, 0);
        QCOMPARE(run("convert - -", m_scratch.read("b.ttx.gz")).out, made);
        QCOMPARE(run("convert --step \"permute 3,1,2\" --step \"select 3 1\" a.tns - --duplicates last").out,
                 "1 1 2\n4 2 -1\n");
    }

    void renderDrawsWhatWasAsked()
    {
        QCOMPARE(run("render a.tns -o bare.png --bare --size 40x20 --axes 1,3 --select :,1,: --show value --range -2:4")
                     .status,
                 0);
        const QImage bare(m_scratch.path("bare.png"));
        QCOMPARE(bare.size(), QSize(40, 20));
        QVERIFY(qRed(bare.pixel(5, 5)) > qBlue(bare.pixel(5, 5)));
        QVERIFY(qRed(bare.pixel(35, 15)) < qBlue(bare.pixel(35, 15)));
        QCOMPARE(bare.pixelColor(15, 15), QColor(Qt::white));

        const Outcome figure = run("render - -o figure.png --title <b>&", "1 1 1\n");
        QCOMPARE(figure.error, "");
        QCOMPARE(QImage(m_scratch.path("figure.png")).size(), QSize(1024, 768));
        run("render - -o again.png --title <b>& --threads 1", "1 1 1\n");
        QVERIFY(m_scratch.read("again.png") == m_scratch.read("figure.png"));
    }

    void troubleIsOneLineAndStatusTwo_data()
    {
        QTest::addColumn<QString>("cause");
        for (const auto& [command, cause] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"info bad.tns", "bad.tns: line 2: expected 3 fields"},
                 {"info none.tns", "none.tns: cannot open: No such file"},
                 {"info .", "folder"},
                 {"info -", "standard input: the file is empty"},
                 {"info", "SOURCE is required"},
                 {"info a.tns bad.tns", "bad.tns"},
                 {"inof a.tns", "did you mean 'info'?"},
                 {"info a.tns --jsno", "did you mean '--json'?"},
                 {"info a.tns --memory 10", "memory budget"},
                 {"info a.tns --memory lots", "--memory: 'lots'"},
                 {"info a.tns --threads 0", "--threads"},
                 {"info a.tns --shape 2x2x2", "a.tns: line 2: the entry at (2, 3, 1)"},
                 {"info a.tns --duplicates error", "a.tns: line 4"},
                 {"convert bad.tns out.tns", "line 2"},
                 {"convert a.tns out.xyz", ".mtx, .ttx, .tns"},
                 {"convert a.tns no/out.tns", "no/out.tns: cannot write"},
                 {"render a.tns -o out.jpg", ".png"},
                 {"render a.tns -o out.png --axes 1,4", "no mode 4"},
                 {"render a.tns -o out.png --axes 2,2", "different modes"},
                 {"render a.tns -o out.png --select :,:", "lists 2 modes"},
                 {"render a.tns -o out.png --select 0,:,:", "count from 1"},
                 {"render a.tns -o out.png --size 99999x9", "16384"},
                 {"render a.tns -o out.png --colormap virdis", "did you mean 'viridis'?"},
                 {"generate minmax --seed -1 -o out.tns", "no seed"},
                 {"generate minmax --shape 99999x99999x99999 -o out.tns", "memory budget"},
                 {"a.tns", "no display"},
             }) {
            QTest::newRow(command) << QString(cause);
        }
    }

    void troubleIsOneLineAndStatusTwo()
    {
        QFETCH(const QString, cause);
        const Outcome outcome = run(QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.error, cause);
        QCOMPARE(outcome.error.count(u'\n'), 1);
        QCOMPARE(outcome.out, "");
        QCOMPARE(m_scratch.names().filter(QRegularExpression("^out|^\\.")), QStringList());
    }

    void helpComesFromTheTables()
    {
        VERIFY_CONTAINS(run("generate --help").out, "run_fill=1");
        VERIFY_CONTAINS(run("render --help").out, "permute MODES");
    }

private:
    Outcome run(const QString& arguments, const QByteArray& input = {}) const
    {
        QProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"}) {
            environment.remove(name);
        }
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(m_scratch.path("."));
        program.start(TENSCOPE_PROGRAM, QProcess::splitCommand(arguments));
        program.write(input);
        program.closeWriteChannel();
        const bool exited = program.waitForFinished() && program.exitStatus() == QProcess::NormalExit;
        return {exited ? program.exitCode() : -1, program.readAllStandardOutput(), program.readAllStandardError()};
    }

    Scratch m_scratch;
};

TENSCOPE_TEST(CommandLineTest);

} // namespace tenscope::test

#include "CommandLineTest.moc"

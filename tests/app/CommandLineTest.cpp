#include "core/tenscope.h"
#include "tests/support/Registry.h"
#include "tests/support/Shell.h"
#include "tests/support/Tensors.h"

#include <QColorSpace>
#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace tenscope::test {

/// Runs the shipped program, without a display.
class CommandLineTest : public QObject {
    Q_OBJECT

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
        const QJsonObject expected{{"format", "tns"},
                                   {"shape", QJsonArray{2, 3, 4}},
                                   {"kind", "real"},
                                   {"nnz", 4},
                                   {"stored_zeros", 1},
                                   {"duplicates", 1},
                                   {"non_finite", 1},
                                   {"density", 4.0 / 24},
                                   {"min", -1},
                                   {"max", 3.5},
                                   {"sum", 2.5},
                                   {"fill", 0},
                                   {"notes", QJsonArray{"1 duplicate summed (line 4)"}}};
        QCOMPARE(QJsonDocument::fromJson(info.out).object(), expected);
        QCOMPARE(info.error, "tenscope: note: a.tns: 1 duplicate summed (line 4)\n");
        VERIFY_CONTAINS(run("info a.tns").out, "stored zeros  1 (line 2)");
    }

    void formatsAreChosenByFlags()
    {
        QCOMPARE(run("convert a.tns - --to extended").out, "3 4\n2 3 4\n1 1 1 3.5\n2 1 4 -1\n2 2 2 nan\n2 3 1 0\n");
        QVERIFY(QFile::copy(TENSCOPE_SOURCE_DIR "/tests/data/samples/several.npz", m_scratch.path("several.npz")));
        const Outcome unpicked = run("info several.npz");
        QCOMPARE(unpicked.status, 2);
        VERIFY_CONTAINS(unpicked.error, "--member: w (4x6 float64), ");
        QCOMPARE(run("info several.npz --member mask --save-recipe mask.tenscope").status, 0);
        QCOMPARE(run("convert mask.tenscope -").out, "1 1\n3 1\n");
    }

    void numberingChangesWhatIsTypedButNotWhatIsStored()
    {
        const QString steps = QString("--step 'narrow 2 0:2' --step 'filter i0 == 0' ").replace(u'\'', u'"');
        const Outcome numpy = run("convert a.tns - " + steps + "--numbering numpy --save-recipe n.tenscope");
        QCOMPARE(numpy.out, "1 1 1 3.5\n2 3 2 0\n");
        VERIFY_CONTAINS(m_scratch.read("n.tenscope"), "narrow 3 1:2");
        QCOMPARE(run("convert n.tenscope -").out, numpy.out);
        VERIFY_CONTAINS(run("info a.tns --numbering numpy --step \"select 2 4\"").error,
                        "step 'select 2 4': 4 lies outside mode 2, which runs from 0 to 3");
        QCOMPARE(run("render a.tns --bare --axes 3,1 --select 1:2,2:3,: -o one.png").status, 0);
        QCOMPARE(run("render a.tns --bare --axes 2,0 --select 0:2,1:3,: -o numpy.png --numbering numpy").status, 0);
        QCOMPARE(m_scratch.read("numpy.png"), m_scratch.read("one.png"));
    }

    void eachLayoutComesBackFromItsRecipe()
    {
        QSet<QByteArray> pictures;
        for (const QString view : {"single --profiles sum", "pairs", "montage --axes 3,1,2 --skip-empty --page 1",
                                   "cloud --camera -20,40"}) {
            QCOMPARE(run("render a.tns -o l.png --save-recipe l.tenscope --layout " + view).status, 0);
            QCOMPARE(run("render l.tenscope -o again.png --threads 1").status, 0);
            QCOMPARE(m_scratch.read("again.png"), m_scratch.read("l.png"));
            pictures.insert(m_scratch.read("l.png"));
        }
        QCOMPARE(pictures.size(), 4);
        VERIFY_CONTAINS(run("render a.tns --step \"select 1 1\" --layout cloud -o l.png").error, "needs 3 modes");
    }

    void aStepsFileIsFoundFromTheRecipe()
    {
        QVERIFY(QDir(m_scratch.path(".")).mkdir("sub"));
        m_scratch.write("two words.tns", "2 3 4 1\n");
        const Outcome zipped =
            run("convert a.tns - --step \"zip 'two words.tns' 'a - b'\" --save-recipe sub/z.tenscope");
        VERIFY_CONTAINS(zipped.out, "2 3 4 -1\n");
        VERIFY_CONTAINS(m_scratch.read("sub/z.tenscope"), "../two words.tns");
        QCOMPARE(run("convert sub/z.tenscope -").out, zipped.out);
    }

    void statsCheckAndDiffGiveTheContractsJson()
    {
        const auto jsonOf = [](const Outcome& outcome) { return QJsonDocument::fromJson(outcome.out); };
        const QJsonValue mode = jsonOf(run("stats a.tns --json"))["modes"][0];
        QCOMPARE(QList({mode["size"], mode["empty_slices"], mode["fibers"], mode["nnz_per_slice"]["cv"]}),
                 QList<QJsonValue>({2, 0, 4, 0.5}));
        VERIFY_CONTAINS(run("stats a.tns").out, "Format({Sparse, Sparse, Sparse}, {2, 0, 1})");

        const Outcome check = run("check a.tns --json --ignore unsorted");
        QCOMPARE(check.status, 1);
        QCOMPARE(jsonOf(check)["findings"][1]["kind"], "stored-zeros");
        VERIFY_CONTAINS(check.error, "could hide an unused last index");
        QCOMPARE(run("check -", "1 2 1\n2 1 1\n").status, 0);

        QCOMPARE(run("convert a.tns same.npz --step drop-zeros").status, 0);
        QCOMPARE(run("diff a.tns same.npz").status, 0);
        const Outcome diff = run("diff a.tns - --strict --json --rtol 0.1", "1 1 1 3.6\n2 1 4 1\n2 2 2 nan\n2 3 4 5\n");
        QCOMPARE(diff.status, 1);
        const QJsonDocument found = jsonOf(diff);
        QCOMPARE(QList({found["only_a"], found["only_b"], found["changed"], found["equal"], found["max_abs_error"]}),
                 QList<QJsonValue>({1, 1, 1, 2, 5}));
    }

    void tablesAreComparedByLabel()
    {
        const QByteArray header = "user,item,amount\n";
        m_scratch.write("all.csv", header + "ann,rye,1\nann,tea,2\nbo,rye,3\nbo,tea,4\ncy,tea,5\n");
        m_scratch.write("some.csv", header + "bo,rye,3\nbo,tea,9\ncy,tea,5\ndi,tea,6\n");
        const Outcome diff = run("diff all.csv some.csv");
        QCOMPARE(diff.status, 1);
        VERIFY_CONTAINS(diff.error, "user is compared by label, with 1 label only in A and 1 only in B");
        VERIFY_CONTAINS(diff.out, "2 only in A, 1 only in B, 1 changed, 2 equal");
        VERIFY_CONTAINS(diff.out, "(4 di, 2 tea)  A: absent  B: 6");

        m_scratch.write("march.csv", "day,amount\n2024-03-01,2\n2024-03-04,3\n");
        m_scratch.write("july.csv", "day,amount\n2025-07-01,2\n2025-07-04,3\n");
        VERIFY_CONTAINS(run("diff march.csv july.csv").out, "2 only in A, 2 only in B, 0 changed, 0 equal");
        m_scratch.write("twice.csv", "i,value,i_label\n1,2,x\n2,3,x\n");
        VERIFY_CONTAINS(run("diff twice.csv march.csv").error, "compared by index, since some labels repeat");

        run("convert all.csv sorted.csv --step 'sort user sum'");
        QCOMPARE(run("diff all.csv sorted.csv").status, 0);
    }

    void aGermanLocaleChangesNothing()
    {
        const auto outputs = [this] {
            run("render a.tns --show value --range 0.5:2.5 -o locale.png");
            return QList{run("convert a.tns - --to csv").out, run("info a.tns").out, m_scratch.read("locale.png")};
        };
        const auto usual = outputs();
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_scratch.path("de_DE.UTF-8")}), 0);
        qputenv("LOCPATH", qPrintable(m_scratch.path(".")));
        qputenv("LC_ALL", "de_DE.UTF-8");
        const auto german = outputs();
        qunsetenv("LC_ALL");
        qunsetenv("LOCPATH");
        QCOMPARE(german, usual);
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

        const Outcome figure = run("render - -o figure.png --title '<b>&'", "1 1 1\n");
        QCOMPARE(figure.error, "");
        QCOMPARE(QImage(m_scratch.path("figure.png")).size(), QSize(1024, 768));
        run("render - -o again.png --title '<b>&' --threads 1", "1 1 1\n");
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
                 {"stats a.tns --memory 10 --step 'repeat 99,99'", "memory budget"},
                 {"info a.tns --memory lots", "--memory: 'lots'"},
                 {"info a.tns --threads 0", "--threads"},
                 {"info a.tns --shape 2x2x2", "a.tns: line 2: the entry at (2, 3, 1)"},
                 {"info a.tns --duplicates error", "a.tns: line 4"},
                 {"convert bad.tns out.tns", "line 2"},
                 {"convert a.tns out.xyz", ".tns, .csv, .mtx"},
                 {"convert a.tns no/out.tns", "no/out.tns: cannot write"},
                 {"render a.tns -o out.xyz", ".png"},
                 {"render a.tns -o out.png --axes 1,4", "no mode 4"},
                 {"render a.tns -o out.png --axes 2,2", "different modes"},
                 {"render a.tns -o out.png --select :,:", "lists 2 modes"},
                 {"render a.tns -o out.png --select 0,:,:", "count from 1"},
                 {"render a.tns -o out.png --size 99999x9", "16384"},
                 {"render a.tns -o out.png --colormap virdis", "did you mean 'viridis'?"},
                 {"generate minmax --seed -1 -o out.tns", "no seed"},
                 {"generate minmax --shape 99999x99999x99999 -o out.npz", "memory budget"},
                 {"generate uniform --set nnz=5 --set density=0.1 -o out.tns", "set either"},
                 {"generate uniform --set sigma=2 -o out.tns", "only with values=normal"},
                 {"generate uniform --shape NxN -o out.tns", "--set N="},
                 {"generate minmax --taco-cache --variant ../out", "cannot be part of"},
                 {"generate --command false -o out.tns", "ended with status 1"},
                 {"sweep uniform --vary sigma=1,2 -o out.png", "only with values=normal"},
                 {"sweep minmax -o out.png", "varies one key"},
                 {"sweep minmax --vary spread=1,-1 -o out.png", "spread must be"},
                 {"--base 0 info a.tns", "must come after"},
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

    void aSweepGivesASheetAndATable()
    {
        const Outcome sweep = run("sweep uniform --shape Nx8xN --vary N=4,10 --vary density=0.25,1 --set values=range "
                                  "-o sheet.png --table -");
        QCOMPARE(sweep.error, "");
        QCOMPARE(sweep.out,
                 "N,requested_density,shape,nnz,density,min,max,sum,stored_zeros\n4,0.25,4x8x4,32,0.25,1,32,528,0\n"
                 "4,1,4x8x4,128,1,1,128,8256,0\n10,0.25,10x8x10,200,0.25,1,200,20100,0\n10,1,10x8x10,800,1,1,800,"
                 "320400,0\n");
        QCOMPARE(QImage(m_scratch.path("sheet.png")).size(), QSize(1024, 768));
    }

    void aRecipeDrawsTheSamePictureAgain()
    {
        QCOMPARE(run("generate minmax --preset signed --shape random:3 --min 20 --max 40 --seed 9 --save-recipe "
                     "made.tenscope -o made.tns")
                     .status,
                 0);
        QCOMPARE(run("convert made.tenscope -").out, m_scratch.read("made.tns"));
        QCOMPARE(run("render made.tenscope -o first.png --overlay centers --colormap magma --size 500x400 "
                     "--save-recipe drawn.tenscope")
                     .status,
                 0);
        QCOMPARE(run("render drawn.tenscope -o second.png").status, 0);
        QVERIFY(m_scratch.read("first.png") == m_scratch.read("second.png"));
    }

    void aRecipesCommandRunsOnlyIfAllowed()
    {
        m_scratch.write("gen.sh", "echo ran >>ran.log; echo \"$1 $2\"; echo careful >&2");
        const Outcome made =
            run("generate --command \"sh gen.sh {seed} {value=2.5}\" --seed 3 -o - --save-recipe run.tenscope");
        QCOMPARE(made.out, "3 2.5\n");
        VERIFY_CONTAINS(made.error, "gen.sh: careful");
        const Outcome refused = run("info run.tenscope");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.error, "--allow-command");
        QCOMPARE(m_scratch.read("ran.log"), "ran\n");
        QCOMPARE(run("convert run.tenscope - --allow-command").out, made.out);
    }

    void tacosFolderKeepsWhatFits()
    {
        const QString cache = "generate minmax --taco-cache --variant signed --shape ";
        const QString file = "taco/minmax/minmax-2-signed.tns";
        VERIFY_CONTAINS(run(cache + "30x30").error, "wrote");
        QCOMPARE(m_scratch.read(file), run("generate minmax --preset signed --shape 30x30 -o -").out);

        m_scratch.write(file, "2 3 7\n");
        const Outcome kept = run(cache + "30x30 -o -");
        QCOMPARE(kept.out, "2 3 7\n30 30 0\n");
        VERIFY_CONTAINS(kept.error, "opened as 30x30");
        QCOMPARE(run(cache + "30x2").status, 2);
        QCOMPARE(m_scratch.read(file), "2 3 7\n");
        QCOMPARE(run(cache + "30x2 --force").status, 0);
        QVERIFY(m_scratch.read(file).endsWith("30 2 0\n"));
    }

    void aPictureBecomesAMatrixOfItsSize()
    {
        QImage picture(3, 2, QImage::Format_ARGB32);
        picture.fill(Qt::transparent);
        picture.setPixelColor(2, 0, Qt::black);
        picture.setPixelColor(0, 1, QColor(100, 100, 100));
        picture.setPixelColor(1, 1, QColor(200, 200, 200));
        QVERIFY(picture.save(m_scratch.path("in.png")));
        QCOMPARE(run("generate image --set file=in.png -o -").out, "1 3 255\n2 1 155\n");
    }

    void helpComesFromTheTables()
    {
        VERIFY_CONTAINS(run("generate --help").out, "run_fill=1");
        VERIFY_CONTAINS(run("render --help").out, "permute MODES");
    }

    void flagsTakeModeNamesAndLabels()
    {
        QCOMPARE(
            runScript(m_scratch,
                      "mkdir years; seq 1801 1840 > years/mode-1-year.map; printf 'a\\nb\\n' > years/mode-3-kind.map\n"
                      "tenscope generate bernoulli --shape 40x9000x2 --set p=0.9 --set values=normal -o years/t.tns")
                .status,
            0);
        const QString render = "render years/t.tns --bare --size 200x100  ";
        QCOMPARE(run(render + "--axes 2,1 --select 3:10,:,2 -o numbers.npy").status, 0);
        for (const char* flags :
             {R"(--axes 2,year --select '"1803":"1810",:,b')", "--axes 2,1 --select 1803:1810,:,b --memory 6M",
              R"(--numbering numpy --axes 1,Year --select '2:"1810",:,1')"}) {
            QCOMPARE(run(render + flags + " -o names.npy --save-recipe names.tenscope").status, 0);
            QCOMPARE(m_scratch.read("names.npy"), m_scratch.read("numbers.npy"));
            VERIFY_CONTAINS(m_scratch.read("names.tenscope"), "\"3:10\"");
        }
        QCOMPARE(run("stats years/t.tns --axes year,kind --select 1840,:,a --json").json()["shape"],
                 run("stats years/t.tns --axes 1,3 --select 40,:,1 --json").json()["shape"]);
        VERIFY_CONTAINS(run(render + "--axes yeer,2 -o names.npy").error, "did you mean 'year'?");
    }

    void theLibraryDrawsWhatRenderDraws()
    {
        QCOMPARE(run("render a.tns --bare --axes 3,1 --colormap magma --size 40x30 --to png -o bare").status, 0);
        writePng(picture(readTensor(m_scratch.path("a.tns").toStdString()).tensor,
                         {{"axes", "2,0"}, {"colormap", "magma"}, {"size", "40x30"}}, Numbering::NumPy),
                 m_scratch.path("library.png").toStdString());
        QImage drawn(m_scratch.path("library.png"));
        drawn.setColorSpace({});
        QCOMPARE(drawn, QImage(m_scratch.path("bare")).convertToFormat(QImage::Format_RGB32));
    }

private:
    Outcome run(const QString& arguments, const QByteArray& input = {}) const
    {
        return runScript(m_scratch, "exec tenscope " + arguments, input);
    }

    Scratch m_scratch;
};

TENSCOPE_TEST(CommandLineTest);

} // namespace tenscope::test

#include "CommandLineTest.moc"

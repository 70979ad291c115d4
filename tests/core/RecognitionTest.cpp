#include "core/io/TensorFile.h"
#include "core/recipe/RecipeFile.h"
#include "core/recipe/RecipeLoader.h"
#include "core/source/TensorFileSource.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QDir>

namespace tenscope::test {

/// Text that has no signature: graphs, solvers' files and tables.
class RecognitionTest : public QObject {
    Q_OBJECT

    ReadResult read(const QString& name, const QByteArray& text, const ReadOptions& options = {}) const
    {
        return readTensor(m_scratch.write(name, text).toStdString(), options);
    }

private slots:
    void eachKindOpensWithoutFlags_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("tensor");
        const auto row = [](const char* name, const QByteArray& text, const QString& format, const QString& tensor) {
            QTest::newRow(name) << text << format << tensor;
        };
        const QString path = "3x3: (1, 2)=1 (1, 3)=1 (2, 1)=1";
        const QString amounts = "2x3: (1, 1)=2.5 (2, 3)=-4";
        row("dollars", "user,day,amount\nann,2024-03-01,$2.50\nbo,2024-03-03,-$4\n", "table", amounts);
        row("euros", "user;day;amount\nann;2024-03-01;2,50 €\nbo;2024-03-03;-4 €\n", "table", amounts);
        row("money beside indices", "i,j,cost\n1,1,£2.5\n2,3,£-4\n", "table", amounts);
        row("money that is no value", "user,tier,amount\nann,$1,2.5\nbo,$3,-4\nbo,$2,1\n", "table",
            "2x3: (1, 1)=2.5 (2, 2)=1 (2, 3)=-4");
        row("months by name", "user,day,amount\nann,30-Mar-2024,2.5\nbo,1 april 2024 9:30,-4\n", "table", amounts);
        row("months first", "user,day,amount\nann,\"Sept. 30, 2024\",2.5\nbo,Oct 2 2024,-4\n", "table", amounts);
        row("edges", "0 1\n0 2\n1 0\n", "edges", path);
        row("edges with a header", "from,to\r\n1,2\r\n1,3\r\n2,1\r\n", "edges", path);
        row("edges as reals, in quotes", "\"1.0\",\"2\"\n\"1e0\",\"3\"\n\"2\",\"1\"\n", "edges", path);
        row("edges by their comment", "# Directed graph\n1\t3\n", "edges", "3x3: (1, 3)=1");
        row("a vector", "1 5\n3 2\n", "tns", "3: (1)=5 (3)=2");
        row("a vector with a header", "i,value\n1,5\n1,2\n", "tns", "1: (1)=7");
        row("networkx", "0 1 {'weight': np.float64(2.5)}\n2 0 {}\n", "edges", "3x3: (1, 2)=2.5 (3, 1)=1");
        row("networkx with names", "b a {'weight': 2}\nc d {}\n", "edges", "4x4: (2, 1)=2 (3, 4)=1");
        row("KONECT", "% sym positive\n1 2 3 1300000000\n2 2 1 1300000001\n", "konect",
            "2x2: (1, 2)=3 (2, 1)=3 (2, 2)=1");
        row("bipartite", "% bip unweighted\n% 1 2 4\n1 3\n", "konect", "2x4: (1, 3)=1");
        row("METIS", "% comment\n3 1 011\n7 3 5\n7\n7 1 5\n", "metis", "3x3: (1, 3)=5 (3, 1)=5");
        row("a regular METIS graph", "3 3\n2 3\n1 3\n1 2\n", "metis",
            "3x3: (1, 2)=1 (1, 3)=1 (2, 1)=1 (2, 3)=1 (3, 1)=1 (3, 2)=1");
        row("edges with such counts", "3 3\n1 2\n1 3\n2 3\n", "edges", "3x3: (1, 2)=1 (1, 3)=1 (2, 3)=1 (3, 3)=1");
        row("DIMACS", "c x\np sp 3 1\na 1 2 9\n", "dimacs", "3x3: (1, 2)=9");
        row("CHOLMOD", "3 3 2 -1\n0 0 4\n1 0 5\n", "cholmod", "3x3: (1, 1)=4 (1, 2)=5 (2, 1)=5");
        row("hypre", "0 2 0 3\n1 0 5e+00\n", "hypre", "3x4: (2, 1)=5");
        row("a hypre vector", "0 1\n0 2.0e+00\n1 3.0e+00\n", "hypre", "2: (1)=2 (2)=3");
        row("LIBSVM", "+1 qid:4 1:2 3:4 # x\n-1\n1,2 2:5\n", "libsvm", "3x3: (1, 1)=2 (1, 3)=4 (3, 2)=5");
        row("PETSc", "% Size = 2 3\n% Nonzeros = 1\nzzz = zeros(2,3);\nzzz = [\n1 2 4\n2 3 0\n];\n", "petsc-text",
            "2x3: (1, 2)=4");
        row("-mat_view",
            "Mat Object: A 2 MPI processes\n  type: mpiaij\nrow 0: (0, 0.)  (2, -1.5e-07) \nrow 1:\nrow 2: (1, 4.) \n"
            "Vec Object: 1 MPI process\n  type: seq\n9.\n",
            "petsc-view", "3x3: (1, 1)=0 (1, 3)=-1.5e-07 (3, 2)=4");
        row("-vec_view", "Vec Object: 2 MPI processes\n  type: mpi\nProcess [0]\n1.\nProcess [1]\n0.\n3.\n",
            "petsc-view", "3: (1)=1 (3)=3");
        row("PETSc's dense matrix",
            "%Mat Object: 1 MPI process\n%  type: seqdense\n% Size = 2 3 \nA = zeros(2,3);\nA = [\n0 1 0 \n2 0 0 "
            "\n];\n",
            "petsc-view", "2x3: (1, 2)=1 (2, 1)=2");
        const QString sales = "2x2: (1, 2)=4 (2, 1)=2.5";
        row("words", "shop,item,count\nb,x,2.5\na,y,1\na,y,3\n", "table", sales);
        row("words below a title", "Sales 2024;;\n\nShop;Item;COUNT\n;;\nb;\"x; y\";2,5\na;y;4\n", "table", sales);
        row("words below units", "shop,item,sold\n,,(kg)\nb,x,2.5\na,y,4\n", "table", sales);
        row("words from pandas", "\xef\xbb\xbf,shop,item,0\n0,b,C#,2.5\n1,a,http://y,4\n", "table", sales);
        row("words with lone returns", "b\tx x\t2.5\ra\ty\t4\r", "table", sales);
        row("hashtags", "tag,item,count\n#b,x,2.5\n#a,y,4\n", "table", sales);
        row("hashtags first", "#b,x,2.5\n#a,y,1\n#a,y,3\nc,x,1\n", "table", "3x2: (1, 2)=4 (2, 1)=2.5 (3, 1)=1");
        row("words as pandas' index", ",item,count\nb,x,2.5\na,y,4\n", "table", sales);
        row("edges from pandas", ",source,target\n0,0,1\n1,0,2\n2,1,0\n", "table", path);
        row("edges with commas", "0,1\n0,2\n1,0\n", "edges", path);
        row("edges with long ids",
            "100000000000000000001 100000000000000000002\n100000000000000000001 100000000000000000003\n"
            "100000000000000000002 100000000000000000001\n",
            "edges", path);
        row("nodes with blanks", "a a\tb\t{}\na a\tc c\t{}\nb\ta a\t{}\n", "edges", path);

        row("times with fractions", "1,2,4,964982703.5\n2,1,2.5,964982903.25\n", "table", sales);
        row("no times", "film,lifetime_gross\na,785221649\n", "table", "1: (1)=785221649");
        row("amounts and times", "user,amount,timestamp\n1,40,964982703\n", "table", "1: (1)=40");
        row("words that recur", "a,b\nb,a\nb,c\n", "table", "3x3: (1, 2)=1 (2, 1)=1 (2, 3)=1");
        row("triples", "a,r,b\nc,r,d\n", "table", "4x1x4: (1, 1, 2)=1 (3, 1, 4)=1");
        row("MovieLens", "1::02::5::978300760\n2::1::3::978300761\n", "table", "2x2: (1, 2)=5 (2, 1)=3");
        row("messages", "1 3 1082000000\n1 3 1082000009\n", "table", "3x3: (1, 3)=2");
        row("large values", "i,j,value\n1,2,1082000000\n", "tns", "1x2: (1, 2)=1082000000");
        row("dates", "user,date,amount\n1,2024-02-28,2\n2,2024-03-01T10:00:00Z,3\n", "table", "2x3: (1, 1)=2 (2, 3)=3");
        row("dates with the day first", "id;day\n1;31.12.2023\n1;01.01.2024\n", "table", "1x2: (1, 1)=1 (1, 2)=1");
        row("short years", "user,day,amount\nann,3/30/24,2.5\nbo,4/1/24,-4\n", "table", amounts);
        row("short years after months", "user,day,amount\nann,31-Dec-99,2.5\nbo,02-Jan-00,-4\n", "table", amounts);
        row("versions", "v,count\n1.2.24,1\n1.2.30,2\n", "table", "2: (1)=1 (2)=2");
        row("dates in digits", "id,date,amount\n1,20240228,2.5\n2,20240301,-4\n", "table", amounts);
        row("sizes of groups", "shop,item,0\na,y,4\nb,x,2\nb,y,1\n", "table", "2x2: (1, 2)=4 (2, 1)=2 (2, 2)=1");
        row("a first value of 0", "a,x,0\nb,x,2\nb,y,1\n", "table", "2x2: (1, 1)=0 (2, 1)=2 (2, 2)=1");
        row("a first value of 0 in order", "a,z,0\nb,x,2\nb,y,1\nc,x,1\n", "table",
            "3x3: (1, 3)=0 (2, 1)=2 (2, 2)=1 (3, 1)=1");
        row("amounts with row numbers", ",store,sales\n0,1,200\n1,1,350\n2,2,120\n", "tns", "2: (1)=550 (2)=120");
        row("ports", "port,count\n1/1/10,1\n1/2/24,2\n", "table", "2: (1)=1 (2)=2");
        row("short years first", "date,count\n24/03/01,1\n24/03/15,2\n", "table", "2: (1)=1 (2)=2");
        row("short years after points", "user,Date\na,31.12.24\na,01.01.25\n", "table", "1x2: (1, 1)=1 (1, 2)=1");
        row("MySQL", "+---+\n| i | j | n |\n+---+\n| 2 | 1 | 2.5 |\n| 1 | 2 | 4 |\n+---+\n2 rows in set (0.00 sec)\n",
            "table", sales);
        row("pandas' Markdown", "|  | shop | item | n |\n|--:|---|---|---|\n| 0 | b | x | 2.5 |\n| 1 | a | y | 4 |\n",
            "table", sales);
        row("years that fall", "| id | 2010 | 2005 |\n|---|---|---|\n| 7 | NaN | 4 |\n| 3 | 2.5 | 0 |\n", "pivot",
            sales);
        row("edges with row numbers", ",u,v\n0,0,1\n1,0,2\n2,1,0\n", "table", path);
        row("Markdown", "| shop | item | count |\n|------|:----|--:|\n| b | x | 2.5 |\n| a | y | 4 |\n", "table",
            sales);
        row("sqlite3 -table",
            "+------+\n| shop | item | count |\n+---+---+\n| b | x | 2.5 |\n| a | y | 1 |\n| a | y | 3 |\n+---+\n",
            "table", sales);
        row("psql", " shop | item | count\n------+------+------\n b | x | 2.5\n a | y | 4\n(2 rows)\n\n", "table",
            sales);
        row("years across", "land,2022,2023\nFR,,4\nDE,2.5,0\n", "pivot", sales);
        row("years in each row", "a,1999,2000\nb,1999,2001\n", "table", "2x1999: (1, 1999)=2000 (2, 1999)=2001");
    }

    void eachKindOpensWithoutFlags()
    {
        QFETCH(const QByteArray, text);
        for (const std::size_t chunkBytes : {1U, 4096U}) {
            const ReadResult result = read("data", text, {.chunkBytes = chunkBytes});
            QTEST(show(*result.tensor), "tensor");
            QTEST(QString::fromStdString(result.report.format), "format");
        }
    }

    void faultsNameTheirCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& text, const QString& message) {
            QTest::newRow(qPrintable(message)) << text << message;
        };
        row("shop,id,count\na,1,1\nb,x,2\nc,3,3\n", "line 3: 'x' in column 'id' is no index");
        row("shop,count\na,1\nb,NA\nc,3\n", "line 3: the value 'NA' in column 'count' is missing; --gaps skip");
        row("store,rye,tea\nBern,7.5,1\nOslo,2.5,5.5\n", "use --format pivot");
        row("shop,item,count\na,,1\nb,x,2\n", "line 2: the field in column 'item' is missing");
        row("day,count\n01/02/2024,1\n03/04/2024,2\n", "whether the day or the month comes first");
        row("day,count\n2024-02-01,1\n2024-02-30,1\n2024-02-03,2\n", "line 3: '2024-02-30' in column 'day' is no date");
        row("p sp 3 2\na 1 2 9\n", "2 entries declared, but only 1 found");
        row("shop,item,sold\na,x,\nb,x,2\nc,x,2\n", "line 2: the field in column 'sold' is missing");
        row("shop,sold\na,few\nb,2\nc,2\n", "line 2: in column 'sold', the value 'few'");
        row("a,NA\nb,2\nc,2\n", "line 1: the value 'NA' in column 2");
        row("shop,sold\na,\"1,100,000\"\nb,\"2,000,000\"\n", "the value '1,100,000'");
        row("shop,sold\na,$1\nb,€2\n", "line 3: in column 'sold', '€2' is in another currency");
        row("shop,sold\na,\"$1,200.50\"\nb,\"$2,000.00\"\n", "the value '1,200.50'");
        row("shop,item,count\na,x,1\nb,y,\n", "line 3: the field in column 'count' is missing");
        row("PAR1", "a Parquet table");
        row("\x80\x04\x95", "a Python pickle");
    }

    void faultsNameTheirCause()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorOf([&] { read("data", text); }), message);
    }

    void whatOpenedBeforeKeepsItsReading()
    {
        const QByteArray text = "1 2\n1 3\n";
        QCOMPARE(show(*read("edges.tns", text).tensor), "1: (1)=5");
        QCOMPARE(show(*readText(text.toStdString()).tensor), "1: (1)=5");
        const std::filesystem::path folder = m_scratch.path(".").toStdString();
        const auto shapeBy = [&](const std::string& json) {
            return RecipeLoader(0).load(recipeFromJson(json, folder), {}, {}).tensor->shape();
        };
        const std::string written =
            recipeToJson({{TensorFileSource{m_scratch.write("e.txt", text).toStdString()}}}, folder);
        VERIFY_CONTAINS(written.c_str(), R"("tenscope_recipe": 2)");
        VERIFY_CONTAINS(written.c_str(), R"("format": "edges")");
        QCOMPARE(shapeBy(written), (Shape{3, 3}));
        QCOMPARE(shapeBy(R"({"tenscope_recipe": 1, "inputs": [{"source": {"file": "e.txt"}}]})").order(), 1U);
        const TensorFileSource averaged{m_scratch.write("m.tns", "1 1\n1 2\n").toStdString(),
                                        {.duplicates = Duplicates::Mean}};
        VERIFY_CONTAINS(recipeToJson({{averaged}}, folder).c_str(), R"("tenscope_recipe": 2)");
    }

    void filesThatBelongTogetherOpenTogether()
    {
        m_scratch.write("A.00001", "1 2 1 2\n2 0 7e+00\n");
        QCOMPARE(show(*read("A.00000", "0 0 0 0\n0 2 5e+00").tensor), "3x3: (1, 3)=5 (3, 1)=7");

        QVERIFY(QDir(m_scratch.path(".")).mkdir("cells"));
        m_scratch.write("cells/matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n2 1 1\n2 1 4\n");
        m_scratch.write("cells/features.tsv", "E1\tCD4\tGene Expression\nE2\tCD8\tGene Expression\n");
        m_scratch.write("cells/barcodes.tsv", "AAC-1\n");
        const ReadResult cells = readTensor(m_scratch.path("cells").toStdString());
        QCOMPARE(labelsOf(cells, 0) + " " + labelsOf(cells, 1), "CD4|CD8 AAC-1");
    }

    void graphsThatAreCutShortSaySo()
    {
        VERIFY_CONTAINS(errorOf([this] { read("ring.graph", "20 20\n2 20\n1 3\n2 4\n3 5\n4 6\n5 1"); }), "cut short");
        VERIFY_CONTAINS(read("cut", "p edge 5 4\ne 1 2\ne 2 3\ne 1 3\n").report.notes.at(0).text.c_str(), "cut short");
        VERIFY_CONTAINS(read("cut", "% sym\n% 5 4 4\n1 2\n2 3\n").report.notes.at(0).text.c_str(), "cut short");
        QVERIFY_THROWS_EXCEPTION(InputError, read("grid", "(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}\n"));
        VERIFY_CONTAINS(read("wide", "land,rye,tea,oats\nFR,1,2,3\nDE,4,5,6\n").report.notes.at(0).text.c_str(),
                        "--format pivot");
    }

    void octaveNamesWhatIsNested()
    {
        const QByteArray matrix = "# name: A\n# type: matrix\n# rows: 1\n# columns: 2\n";
        const QByteArray structure = "# type: scalar struct\n# ndims: 2\n 1 1\n# length: 1\n" + matrix;
        const QByteArray text =
            "# name: s\n" + structure + " 1 2\n\n# name: u\n" + structure + " 0 3\n\n" + matrix + " 4 0\n";
        QCOMPARE(show(*read("nested", text, {.member = "u.A"}).tensor), "1x2: (1, 2)=3");
        QCOMPARE(show(*read("nested", text, {.member = "A"}).tensor), "1x2: (1, 1)=4");
    }

    void aListOfEdgesMayHaveNamesOrTimes()
    {
        QCOMPARE(show(*read("named.edgelist", "a b\na c\n").tensor), "3x3: (1, 2)=1 (1, 3)=1");
        QCOMPARE(show(*read("timed.edgelist", "1 3 1082000000\n1 3 1082000009\n").tensor), "3x3: (1, 3)=2");
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(RecognitionTest);

} // namespace tenscope::test

#include "RecognitionTest.moc"

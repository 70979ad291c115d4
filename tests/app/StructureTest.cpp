#include "tests/support/Registry.h"
#include "tests/support/Shell.h"

#include <QJsonArray>
#include <QTest>

namespace tenscope::test {

/// The command line's side of orderings, structure and periods.
class StructureTest : public QObject {
    Q_OBJECT

private slots:
    /// The sums are those of the first release's results.
    void releasedOrderingsStayTheSame_data()
    {
        QTest::addColumn<QByteArray>("sums");
        QTest::newRow("uniform --shape 300x300 --set nnz=700") << QByteArray("959343f6 692ae576 e6504caf");
        QTest::newRow("uniform --shape 4000x4000 --set nnz=40000") << QByteArray("e76b5cdb 8557e201 4767e136");
        QTest::newRow("power-law --shape 50x70x30") << QByteArray("d6829e4a 4f9cfd5d 019ce796");
    }

    void releasedOrderingsStayTheSame()
    {
        QFETCH(const QByteArray, sums);
        const QString script = "for name in rcm amd degree; do tenscope generate %1 --step \"reorder $name\" -o - | "
                               "md5sum | cut -c1-8; done";
        QCOMPARE(runScript(Scratch(), script.arg(QTest::currentDataTag())).out.simplified(), sums);
    }

    void statsAndCaptionsGiveTheStructure()
    {
        const Scratch scratch;
        scratch.write("a.tns", "1 2 1\n2 1 0\n1 3 1\n3 3 1\n4 4 1\n");
        const QJsonObject stats = runScript(scratch, "tenscope stats a.tns --structure --json").json();
        QCOMPARE(
            stats["structure"].toObject(),
            (QJsonObject{
                {"components", 2}, {"structural_rank", 4}, {"blocks", 4}, {"largest_block", 1}, {"cholesky_nnz", 7}}));
        QCOMPARE(stats["modes"][1]["periods"], QJsonValue(QJsonArray()));
        QCOMPARE(runScript(scratch, "tenscope render a.tns --step cholesky -o a.svg --caption "
                                    "'{components}/{structural_rank}/{cholesky_nnz}/{periods}'")
                     .status,
                 0);
        for (const char* text : {"2/4/7/none", ">fill<"}) {
            VERIFY_CONTAINS(scratch.read("a.svg"), text);
        }
        QCOMPARE(
            runScript(scratch, "tenscope permutation a.tns --step 'reorder components' --numbering numpy -o -").out,
            "0\n1\n2\n3\n");
        QCOMPARE(runScript(scratch, "tenscope permutation a.tns --step 'reorder sum' -o a.tns").status, 2);
    }

    void orderingsMarksTheBestAndItsSheetOpensAgain()
    {
        const Scratch scratch;
        const QJsonObject json =
            runScript(scratch, "tenscope generate banded --shape 300x300 --step 'reorder random' -o a.tns\n"
                               "tenscope orderings a.tns --json -o sheet.svg; tenscope render sheet.svg -o again.svg")
                .json();
        QStringList names;
        for (const auto& trial : json["orderings"].toArray()) {
            names << trial.toObject()["name"].toString();
        }
        QCOMPARE(names.join(u' '), "original degree components rcm btf lexi cluster nd amd");
        QVERIFY(json["orderings"][3]["best"].toArray().contains("bandwidth"));
        QVERIFY(10 * json["orderings"][3]["bandwidth"].toInt() < json["orderings"][0]["bandwidth"].toInt());
        VERIFY_CONTAINS(scratch.read("again.svg"),
                        QString("bandwidth: %1 ★<").arg(json["orderings"][3]["bandwidth"].toInt()));
    }
};

TENSCOPE_TEST(StructureTest);

} // namespace tenscope::test

#include "StructureTest.moc"

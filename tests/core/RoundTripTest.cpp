#include "core/base/Threads.h"
#include "core/io/TensorFile.h"
#include "core/ops/Modes.h"
#include "tests/support/Properties.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

class RoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void writtenFilesReadBackTheSame_data()
    {
        QTest::addColumn<bool>("complex");
        for (const Format& format : writableFormats()) {
            const QString name = QString::fromStdString(std::string(format.name));
            // Binsparse starts several processes for each file, and has a test of its own.
            if (name != "plain" && name != "binsparse") {
                QTest::newRow(qPrintable(name)) << QStringList{"mtx", "ttx", "npz", "npy", "mat"}.contains(name);
            }
        }
    }

    void writtenFilesReadBackTheSame()
    {
        QFETCH(const bool, complex);
        const std::string format = QTest::currentDataTag();
        const bool dense = format == "npy";
        QVERIFY(holds([&] {
            const TensorPtr tensor =
                anyTensor({.longModes = !dense, .complex = complex, .zeros = !dense, .fill = format == "npz"});
            const std::string written = writtenAs(format, *tensor);
            TensorPtr back;
            withThreads(pick(1, 3),
                        [&] { back = readText(written, {.chunkBytes = pick<std::size_t>(1, 200)}).tensor; });
            requireSame(show(*back),
                        show(*(format == "taco" && tensor->order() == 1 ? unsqueeze(*tensor, 1) : tensor)));
            requireSame(QString::number(back->info().fill), QString::number(tensor->info().fill));
        }));
    }

    /// Its columns become rows in several batches, and some rows and columns are empty.
    void aLongMatFileReadsBackTheSame()
    {
        const TensorPtr matrix = build({40000, 30000}, randomEntries({40000, 30000}, 80000, 2)).tensor;
        const ReadResult back = readText(writtenAs("mat", *matrix));
        QCOMPARE(back.report.disorder.count, 0);
        QVERIFY(show(*back.tensor) == show(*matrix));
    }

    void csvKeepsNamesAsText()
    {
        const TensorPtr named = readText("=cmd(),user id,\"a;b\",count\n1,1,1,2\n").tensor;
        const std::string csv = writtenAs("csv", *named);
        QCOMPARE(csv, "'=cmd(),user id,\"a;b\",value\n1,1,1,2\n");
        QCOMPARE(readText(csv).tensor->modeName(2), "a;b");
        const TensorPtr awkward = readText("value,x\n3,2\n", {.value = "x"}).tensor;
        QCOMPARE(writtenAs("csv", *awkward), "mode1,value\n3,2\n");
        QCOMPARE(readText("mode1,value\n3,2\n").tensor->info().modes[0].name, "");
    }

    void aDenseFileHoldsTheFillValueOrIsRefused()
    {
        QCOMPARE(show(*readText(writtenAs("npy", *build({3}, {{{1}, 0}}, 7).tensor)).tensor), "3: (1)=7 (3)=7");
        const Scratch scratch;
        const TensorPtr huge = build({100000, 100000, 100000}, {{{1, 1, 1}}}).tensor;
        VERIFY_CONTAINS(errorOf([&] { writeTensor(*huge, scratch.path("x.npy").toStdString()); }), "1e15 cells");
        QVERIFY(scratch.names().isEmpty());
    }
};

TENSCOPE_TEST(RoundTripTest);

} // namespace tenscope::test

#include "RoundTripTest.moc"

#include "core/io/TensorFile.h"
#include "core/ops/Steps.h"
#include "core/recipe/cache/ColumnCache.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"
#include "tests/window/WindowDriver.h"
#include "ui/canvas/LoadingView.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>

#include <opencv2/core.hpp>

#include <sys/stat.h>

namespace tenscope::test {

class LargeFileTest : public QObject {
    Q_OBJECT

private slots:
    void withADiskNothingIsStreamedAndTheFileIsCached()
    {
        const Scratch scratch;
        const Shape shape{3000, 2000};
        const TensorPtr tensor = build(shape, randomEntries(shape, 1'200'000, 1)).tensor;
        const QString file = scratch.write("a.tns", writtenAs("tns", *tensor).c_str());
        const auto cache = std::make_shared<ColumnCache>(
            ColumnCache::Options{scratch.path("cache").toStdString(), 1U << 30U, {}, true});
        WindowDriver user(MemoryBudget(16 << 20));
        user.workspace.jobs().useDisk(cache);
        user.answerDialog(Qt::Key_O, file);
        QCOMPARE(user.document().tensor().nnz(), tensor->nnz());
        QCOMPARE(cache->list().size(), 1U);
        user.addStep("reorder degree");
        QVERIFY(!user.document().isRefused() && !user.document().loaded().report.streamed);
    }

    void theNextOpeningDrawsFromTheCachedIndex()
    {
        const Scratch scratch;
        const QString file = scratch.path("a.tns");
        writeTensor(*generateTensor({"bernoulli", {4000, 4000}}).tensor, file.toStdString());
        const auto cache = std::make_shared<ColumnCache>(
            ColumnCache::Options{scratch.path("cache").toStdString(), 1U << 30U, {}, true});
        WindowDriver first;
        first.workspace.jobs().useDisk(cache);
        first.answerDialog(Qt::Key_O, file);
        QVERIFY(QTest::qWaitFor([&] { return cache->list().size() == 2; }, 60000));

        WindowDriver second;
        second.workspace.jobs().useDisk(cache);
        std::optional<std::size_t> indexAtFirstFrame;
        connect(&second.workspace.shown(), &ui::DocumentSignals::frameChanged, this, [&] {
            if (!indexAtFirstFrame && second.workspace.current() != nullptr && second.document().frame()) {
                indexAtFirstFrame = second.document().indexer().cache()->memoryBytes();
            }
        });
        second.answerDialog(Qt::Key_O, file);
        QCOMPARE(indexAtFirstFrame.value_or(0), first.document().indexer().cache()->memoryBytes());
        QCOMPARE(cv::norm(second.document().frame()->shades, first.document().frame()->shades), 0);
    }

    void aSlowGeneratorShowsWhatItHasSoFar()
    {
        WindowDriver user;
        user.workspace.open(Recipe::of({GeneratorSource{"bernoulli", {100, 100}}}));
        user.settle();
        ui::PartialPicture seen;
        connect(&user.document(), &ui::Document::partialChanged, this,
                [&] { seen = seen.scene ? seen : user.document().partial(); });
        user.document().setSource(GeneratorSource{"bernoulli", {12000, 12000}});
        user.settle();
        QVERIFY(seen.scene && !user.document().partial().scene);

        // This generator goes row by row, so the rows that are done hold what they will hold in the end.
        const BinGrid& part = seen.scene->key().grid;
        const BinGrid& whole = user.document().frame()->grid;
        VERIFY_CONTAINS(seen.title, ("partial: " + formatCount(part.entries()) + " entries").c_str());
        QVERIFY(part.entries() < whole.entries() && part.plane() == whole.plane());
        BinGrid expected(part.plane(), part.rows(), part.columns(), part.quantity());
        expected.add(user.document().tensor().entries().part(0, part.entries()));
        QVERIFY(std::ranges::equal(part.totals().counts, expected.totals().counts));

        // A field that the layout has squeezed out cannot be read or typed into.
        QVERIFY(user.find<QLineEdit>("p")->width() > user.window.fontMetrics().horizontalAdvance("0.00001"));
    }

    void aStreamedFileIsShownReadAgainAndLoadedInPart()
    {
        const TensorPtr whole = generateTensor({"uniform", {400, 400, 400}, 1, {{"nnz", "4000000"}}}).tensor;
        writeTensor(*whole, m_scratch.path("large.tns").toStdString());
        WindowDriver user(MemoryBudget::parse("64M"));
        user.answerDialog(Qt::Key_O, m_scratch.path("large.tns"));
        VERIFY_CONTAINS(user.find<QLabel>("Streaming")->text(), "The picture is exact");
        QCOMPARE(user.document().frame()->grid.entries(), whole->nnz());

        user.type("Indices of mode 3", "11:20");
        VERIFY_CONTAINS(user.find<QLabel>("Streaming")->text(), "needs another pass");
        user.click("Read Again");
        const TensorPtr part = applyStep(*whole, "narrow 3 11:20");
        QCOMPARE(user.document().frame()->grid.entries(), part->nnz());

        user.click("Load Region");
        QVERIFY(user.document().tensor() == *part);
        QVERIFY(user.find<QAbstractButton>("Step 1")->accessibleName().startsWith("narrow"));
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.document().loaded().report.streamed);
    }

    void aRegionsPictureDoesNotStandInForTheWhole()
    {
        WindowDriver user(MemoryBudget::parse("64M"));
        user.workspace.open(Recipe::of({GeneratorSource{"bernoulli", {3000, 3000}, 1, {{"p", "0.5"}}}}));
        user.settle();
        user.pickForMode("mode 1", "Pick Indices…");
        user.type("Indices of mode 1", "11:20");
        user.click("Load Region");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.document().needsReading());
        QVERIFY(!user.document().frame());
        user.click("Read Again");
        QCOMPARE(user.document().frame()->grid.covered(), (Selection{{10, 20}, {0, 3000}}));
    }

    void aGeneratorIsStreamedOnceItOutgrowsTheBudget()
    {
        WindowDriver user(MemoryBudget::parse("64M"));
        user.workspace.opener().generate(findGenerator("bernoulli"));
        user.settle();
        user.type("p", "0.5");
        user.type("shape", "3000x3000");
        const TensorPtr whole = loadInput(user.document().loadedInput()).tensor;
        VERIFY_CONTAINS(user.find<QLabel>("Streaming")->text(), "The picture is exact");
        QCOMPARE(user.document().frame()->grid.entries(), whole->nnz());

        user.pickForMode("mode 1", "Pick Indices…");
        user.type("Indices of mode 1", "11:20");
        user.click("Load Region");
        QVERIFY(user.document().tensor() == *applyStep(*whole, "narrow 1 11:20"));
    }

    void aStreamShowsItsFirstSliceInPlaceOfTheFullest()
    {
        WindowDriver user(MemoryBudget::parse("30M"));
        const GeneratorSource source{"minmax", {1000, 1000, 200}};
        user.workspace.open(Recipe::of({source}));
        user.settle();
        QVERIFY(user.document().loaded().report.streamed);
        QCOMPARE(user.document().frame()->grid.entries(),
                 applyStep(*generateTensor(source).tensor, "select 1 1")->nnz());
    }

    void thePictureFillsInAsTheFileIsRead()
    {
        WindowDriver user;
        QCOMPARE(mkfifo(qPrintable(m_scratch.path("pipe")), 0600), 0);
        user.workspace.opener().openFile(m_scratch.path("pipe"));
        QFile pipe(m_scratch.path("pipe"));
        QVERIFY(pipe.open(QIODevice::WriteOnly));
        const auto* partial = user.window.findChild<ui::LoadingView*>();
        std::size_t written = 0;
        QVERIFY(QTest::qWaitFor(
            [&] {
                for (int line = 0; line < 20000; ++line, ++written) {
                    pipe.write(QByteArray::number(1 + (written / 1000)) + ' ' +
                               QByteArray::number(1 + (written % 1000)) + " 1\n");
                }
                return partial->isVisible();
            },
            60000));
        QVERIFY(partial->scene()->key().grid.entries() > 0);
        QVERIFY(user.workspace.documents().empty());

        pipe.close();
        user.settle();
        QVERIFY(!partial->isVisible());
        QCOMPARE(user.document().tensor().nnz(), written);
    }

    void anIndexIsBuiltInTheBackgroundAndChangesNoPixel()
    {
        WindowDriver user;
        user.workspace.open(Recipe::of({GeneratorSource{"bernoulli", {4000, 4000}}}));
        user.settle();
        const cv::Mat scanned = user.document().frame()->shades;
        QVERIFY(QTest::qWaitFor([&] { return user.document().indexer().cache()->memoryBytes() > 0; }, 60000));
        user.press(Qt::Key_Plus);
        user.press(Qt::Key_F);
        QVERIFY(user.document().frame()->shades.data != scanned.data);
        QCOMPARE(cv::norm(user.document().frame()->shades, scanned), 0);
    }

private:
    Scratch m_scratch;
};

TENSCOPE_TEST(LargeFileTest);

} // namespace tenscope::test

#include "LargeFileTest.moc"

#include "core/io/TensorFile.h"
#include "core/recipe/Description.h"
#include "core/recipe/cache/ColumnCache.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QFile>
#include <QTest>

namespace tenscope::test {

class CacheTest : public QObject {
    Q_OBJECT

    /// All that a user can see of a load, and whether the file was read for it.
    struct Seen {
        QString facts;
        bool wasRead = false;
    };

    Seen load(const QString& name, const ReadOptions& options = {}, std::uint64_t limit = 1U << 30U) const
    {
        const TensorFileSource file{m_scratch->path(name).toStdString(), options};
        Seen seen;
        const auto read = [&] {
            seen.wasRead = true;
            const LoadedTensor loaded = loadInput({file});
            return ReadTensor{{loaded.tensor, loaded.report}, loaded.summary};
        };
        const auto [result, summary, indexes] = ColumnCache({folder(), limit}).load(file, read, {});
        seen.facts = show(*result.tensor) + notesOf(result) + result.report.disorder.where().c_str() +
                     std::string(result.tensor->info().modes[0].labelOf(1)).c_str();
        for (const Fact& fact : describe({result.tensor, result.report, summary})) {
            seen.facts += fact.text.c_str();
        }
        return seen;
    }

    std::filesystem::path folder() const { return m_scratch->path("cache/tenscope").toStdString(); }
    std::vector<ColumnCache::Listed> entries() const { return ColumnCache({folder(), 0}).list(); }

    /// Its size and its time of modification stay.
    static void overwrite(const std::filesystem::path& path, qint64 offset, const char* bytes)
    {
        const auto time = std::filesystem::last_write_time(path);
        QFile file(path);
        QVERIFY(file.open(QFile::ReadWrite) && file.seek(offset) && file.write(bytes) > 0);
        file.close();
        std::filesystem::last_write_time(path, time);
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->write("a.tns", "2 2 nan\n1 1 0\n1 2 0.1\n1 2 4\n");
    }

    void theSecondLoadIsTheSameAndPrivate()
    {
        m_scratch->write("mode-1-city.map", "Oslo\nK\xf6ln\n");
        m_scratch->write("c.mtx", "%%MatrixMarket matrix coordinate complex hermitian\n2 2 1\n2 1 3 4\n");
        m_scratch->write("e.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 0\n");
        for (const char* name : {"a.tns", "c.mtx", "e.mtx"}) {
            const Seen first = load(name);
            const Seen second = load(name);
            QVERIFY(first.wasRead && !second.wasRead);
            QCOMPARE(second.facts, first.facts);
        }
        using enum std::filesystem::perms;
        QCOMPARE(std::filesystem::status(folder()).permissions(), owner_all);
        QCOMPARE(std::filesystem::status(entries().front().path).permissions(), owner_read | owner_write);
    }

    void anyChangeToTheFileItsOptionsOrItsLabelsIsSeen()
    {
        load("a.tns");
        overwrite(m_scratch->path("a.tns").toStdString(), 4, "7.5");
        VERIFY_CONTAINS(load("a.tns").facts, "(2, 2)=7.5");
        VERIFY_CONTAINS(load("a.tns", {.duplicates = Duplicates::Last}).facts, "(1, 2)=4 ");
        const QString labels = m_scratch->write("mode-1-city.map", "Oslo\nRome\n");
        VERIFY_CONTAINS(load("a.tns").facts, "Rome");
        overwrite(labels.toStdString(), 5, "Bern");
        VERIFY_CONTAINS(load("a.tns").facts, "Bern");
        m_scratch->write("unrelated.png", "");
        QVERIFY(!load("a.tns").wasRead);
        QVERIFY(!load("./a.tns", {.keepsBrokenArrays = true}).wasRead);
        QVERIFY(QFile::remove(labels) && load("a.tns").wasRead);
    }

    void labelsThatOneBudgetLeftOutComeBackWithAnother()
    {
        m_scratch->write("mode-1-who.map", QByteArray("a rather long label\n").repeated(200'000));
        const TensorFileSource file{m_scratch->write("a.tns", "1 1 5\n200000 2 7\n").toStdString()};
        ColumnCache cache({folder(), 1U << 30U});
        const auto firstModeWithin = [&](std::uint64_t bytes) {
            return loadInput({file}, {.memory = MemoryBudget(bytes), .spill = Spill{bytes}, .columnCache = &cache})
                .tensor->modeName(0);
        };
        QCOMPARE(firstModeWithin(2U << 20U), "mode 1");
        QCOMPARE(firstModeWithin(1U << 30U), "who");
    }

    void aDamagedEntryIsRebuilt()
    {
        const QString facts = load("a.tns").facts;
        const std::filesystem::path entry = entries().front().path;
        const auto size = static_cast<qint64>(entries().front().bytes);
        for (const qint64 offset :
             {qint64{0}, qint64{12}, qint64{40}, qint64{SealedFile::kAlignment}, size - 1, -size / 2, 1 - size}) {
            const auto time = std::filesystem::last_write_time(entry);
            offset < 0 ? std::filesystem::resize_file(entry, size + offset) : overwrite(entry, offset, "~");
            std::filesystem::last_write_time(entry, time);
            const Seen again = load("a.tns");
            QVERIFY(again.wasRead);
            QCOMPARE(again.facts, facts);
            QVERIFY(!load("a.tns").wasRead);
        }
    }

    void anIndexServesOnlyItsOwnFileAndView()
    {
        const Shape shape{300, 300, 3};
        const TensorFileSource file{
            m_scratch->write("big.tns", writtenAs("tns", *build(shape, randomEntries(shape, 90'000, 1)).tensor).c_str())
                .toStdString()};
        ColumnCache cache({folder(), 1U << 30U});
        const auto open = [&] { return loadInput({file}, {.spill = Spill{UINT64_MAX}, .columnCache = &cache}); };
        const TileKey key{.selection = selectAll(shape), .fold = Fold::Sum, .skew = 1};
        const auto made = std::make_shared<const TileIndex>(*open().tensor, key);
        open().indexes->offer(made, {});
        QVERIFY(cache.storePending({}).empty());

        TileKey other = key;
        other.skew = 0;
        const IndexPtr found = open().indexes->find(other, {});
        QVERIFY(found && found->key() == key && !made->cells().empty());
        QVERIFY(found->tree() == made->tree() && found->points() == made->points() && found->cells() == made->cells());
        other.fold = Fold::Max;
        QVERIFY(!open().indexes->find(other, {}));

        const std::vector<ColumnCache::Listed> listed = entries();
        const ColumnCache::Listed& index = *std::ranges::find_if(listed, &ColumnCache::Listed::isIndex);
        overwrite(index.path, static_cast<qint64>(index.bytes) - 1, "~");
        QVERIFY(!open().indexes->find(key, {}));
        open().indexes->offer(made, {});
        cache.storePending({});
        overwrite(file.path, 0, "2");
        QVERIFY(!open().indexes->find(key, {}));
        QCOMPARE(entries().size(), 1U);
    }

    void theEntryUsedLongestAgoGoesFirst()
    {
        constexpr std::uint64_t kRoomForTwo = 7 * SealedFile::kAlignment;
        m_scratch->write("b.tns", "1 1 1\n");
        m_scratch->write("c.tns", "1 1 2\n");
        for (const char* name : {"a.tns", "b.tns", "a.tns", "c.tns"}) {
            load(name, {}, kRoomForTwo);
        }
        QCOMPARE(entries().size(), 2U);
        QVERIFY(!load("a.tns").wasRead && load("b.tns").wasRead);
        VERIFY_CONTAINS(load("a.tns", {.base = {1}}, 1000).facts, "not kept in the cache");
        ColumnCache({folder(), 0}).clear();
        QVERIFY(entries().empty());
    }

private:
    std::unique_ptr<Scratch> m_scratch;
};

TENSCOPE_TEST(CacheTest);

} // namespace tenscope::test

#include "CacheTest.moc"

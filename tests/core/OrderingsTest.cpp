#include "core/analysis/structure/Rhythm.h"
#include "core/analysis/structure/Structure.h"
#include "core/base/Threads.h"
#include "core/lab/OrderingSurvey.h"
#include "core/ops/StepText.h"
#include "core/ops/order/OrderFile.h"
#include "core/platform/Forked.h"
#include "core/recipe/BlockFacts.h"
#include "core/recipe/Highlights.h"
#include "core/render/Outlines.h"
#include "tests/support/Properties.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QTest>

#include <bitset>
#include <set>
#include <thread>

namespace tenscope::test {
namespace {

using Bits = std::vector<std::bitset<64>>;

TensorPtr stepped(TensorPtr tensor, const std::vector<std::string>& steps, std::vector<Note>* notes = nullptr)
{
    for (const std::string& step : steps) {
        tensor = applyStep(*tensor, step, {MemoryBudget(std::uint64_t{1} << 29U)}, notes);
    }
    return tensor;
}

/// Some of its values are stored zeros.
TensorPtr pickMatrix(bool isSquare)
{
    const Index rows = pick(1U, 14U);
    const Index columns = isSquare ? rows : pick(1U, 14U);
    std::vector<Entry> entries(pick(0U, 2 * (rows + columns)));
    std::ranges::generate(entries,
                          [&] { return Entry{{pick(0U, rows - 1), pick(0U, columns - 1)}, pick(0, 1) * 1.0}; });
    return build({rows, columns}, entries).tensor;
}

Bits bitsOf(const SparseTensor& matrix)
{
    Bits rows(matrix.shape()[0]);
    for (const Entry& entry : entriesOf(matrix)) {
        rows[entry.coordinate[0]].set(entry.coordinate[1]);
    }
    return rows;
}

std::size_t plainRankOf(const Bits& rows)
{
    std::map<std::size_t, std::size_t> rowOf;
    std::bitset<64> seen;
    const std::function<bool(std::size_t)> augment = [&](std::size_t row) {
        for (std::size_t column = 0; column < seen.size(); ++column) {
            if (rows[row][column] && !seen[column] &&
                (seen.set(column), !rowOf.contains(column) || augment(rowOf[column]))) {
                rowOf[column] = row;
                return true;
            }
        }
        return false;
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
        seen.reset();
        augment(row);
    }
    return rowOf.size();
}

Bits closureOf(Bits rows)
{
    for (std::size_t via = 0; via < rows.size(); ++via) {
        rows[via].set(via);
        std::ranges::for_each(rows, [&](auto& row) { row |= row[via] ? rows[via] : 0; });
    }
    return rows;
}

Bits withMirror(Bits rows)
{
    for (std::size_t cell = 0; cell < rows.size() * rows.size(); ++cell) {
        if (rows[cell / rows.size()][cell % rows.size()]) {
            rows[cell % rows.size()].set(cell / rows.size());
        }
    }
    return rows;
}

void requireEqual(std::uint64_t got, std::uint64_t expected)
{
    requireSame(QString::number(got), QString::number(expected));
}

/// Each entry is one of the original's, at the place that it says it came from.
void requireRenumbered(const SparseTensor& result, const SparseTensor& original)
{
    std::vector<Entry> back = entriesOf(result);
    std::ranges::for_each(back, [&](Entry& entry) { entry.coordinate = result.originOf(entry.coordinate); });
    requireSame(show(*build(original.shape(), back).tensor),
                show(*build(original.shape(), entriesOf(original)).tensor));
}

TensorPtr sevenPointGrid(Index side)
{
    std::vector<Entry> entries;
    for (Index point = 0; point < side * side * side; ++point) {
        entries.push_back({{point, point}, 6});
        for (const Index stride : {1U, side, side * side}) {
            if (point / stride % side > 0) {
                entries.insert(entries.end(), {{{point, point - stride}, -1}, {{point - stride, point}, -1}});
            }
        }
    }
    return build({std::uint64_t{side} * side * side, std::uint64_t{side} * side * side}, entries).tensor;
}

/// An index's group is its remainder.
TensorPtr plantedTensor(const std::array<Index, 3>& groups, const std::function<bool(Index, Index, Index)>& isInside)
{
    std::mt19937 random(1);
    std::vector<Entry> entries;
    for (Index cell = 0; cell < 240 * 180 * 30; ++cell) {
        const std::array place{cell / 5400, cell / 30 % 180, cell % 30};
        if (random() % 1000 <
            (isInside(place[0] % groups[0], place[1] % groups[1], place[2] % groups[2]) ? 150U : 5U)) {
            entries.push_back({{place.begin(), place.end()}});
        }
    }
    return build({240, 180, 30}, entries).tensor;
}

/// The number of runs of indices whose origins have the same remainder.
std::size_t runsIn(const SparseTensor& tensor, std::size_t mode, Index groups)
{
    const ModeInfo& info = tensor.info().modes[mode];
    std::size_t runs = 1;
    for (Index index = 1; index < tensor.shape()[mode]; ++index) {
        runs += info.originOf(index)[0] % groups != info.originOf(index - 1)[0] % groups ? 1 : 0;
    }
    return runs;
}

QString originsOf(const SparseTensor& tensor, std::size_t mode)
{
    QStringList origins;
    for (Index index = 0; index < tensor.shape()[mode]; ++index) {
        origins << QString::number(tensor.info().modes[mode].originOf(index)[0]);
    }
    return origins.join(u' ');
}

} // namespace

class OrderingsTest : public QObject {
    Q_OBJECT

private slots:
    void everyOrderingOnlyRenumbers()
    {
        QVERIFY(holds([] {
            const TensorPtr tensor = anyTensor({.longModes = true, .complex = true});
            for (const char* step : {"reorder cluster 2", "reorder cluster", "reorder lexi", "reorder lexi 2",
                                     "reorder components 1", "shuffle 1 5", "reorder rcm"}) {
                if (tensor->order() > 1) {
                    requireRenumbered(*stepped(tensor, {step}), *tensor);
                }
            }
        }));
    }

    void theTriangularFormHasAMaximumMatchingAndTheFinestBlocks()
    {
        QVERIFY(holds([] {
            const TensorPtr matrix = pickMatrix(pick(0, 1) == 0);
            const TensorPtr form = stepped(matrix, {"reorder btf"});
            requireRenumbered(*form, *matrix);
            const Structure structure = structureOf(*matrix, {});
            const Bits rows = bitsOf(*form);
            const std::size_t rank = plainRankOf(rows);
            requireEqual(structure.structuralRank.value_or(99), rank);
            std::size_t onDiagonal = 0;
            for (const auto& [cell, value] : entriesOf(*form)) {
                onDiagonal += cell[0] == cell[1] && cell[0] < rank ? 1 : 0;
                const std::size_t ofRow = form->info().modes[0].groups->firstAfter(cell[0]);
                requireEqual(std::min(form->info().modes[1].groups->firstAfter(cell[1]), ofRow), ofRow);
            }
            requireEqual(onDiagonal, rank);
            if (rank == matrix->shape()[0] && rank == matrix->shape()[1]) {
                std::map<std::uint64_t, std::size_t> sizes;
                std::ranges::for_each(closureOf(rows), [&](const auto& reached) { ++sizes[reached.to_ullong()]; });
                requireEqual(structure.blocks.value_or(0), sizes.size());
                requireEqual(structure.largestBlock.value_or(0),
                             std::ranges::max_element(sizes, {}, [](auto size) { return size.second; })->second);
            }
        }));
    }

    void componentsAndTheFactorAgreeWithDenseElimination()
    {
        QVERIFY(holds([] {
            const TensorPtr matrix = pickMatrix(true);
            const Bits graph = withMirror(bitsOf(*matrix));
            std::set<std::uint64_t> components;
            std::ranges::for_each(closureOf(graph),
                                  [&](const auto& reached) { components.insert(reached.to_ullong()); });
            Bits filled = graph;
            std::vector<Entry> expected;
            for (Index column = 0; column < graph.size(); ++column) {
                expected.push_back({{column, column}, 1});
                for (Index row = column + 1; row < graph.size(); ++row) {
                    if (filled[row][column]) {
                        filled[row] |= filled[column] >> column << column;
                        expected.push_back({{row, column}, graph[row][column] ? 1.0 : 2.0});
                    }
                }
            }
            const Structure structure = structureOf(*matrix, {});
            requireEqual(structure.components, components.size());
            requireEqual(structure.choleskyEntries.value_or(0), expected.size());
            requireSame(show(*stepped(matrix, {"cholesky"})), show(*build(matrix->shape(), expected).tensor));
            const TensorPtr apart = stepped(matrix, {"reorder components"});
            for (const auto& [cell, value] : entriesOf(*apart)) {
                requireEqual(apart->info().modes[0].groups->firstAfter(cell[0]),
                             apart->info().modes[1].groups->firstAfter(cell[1]));
            }
        }));
    }

    void dissectingAGridSavesFillAndItsSeparatorsSeparate()
    {
        const TensorPtr grid = sevenPointGrid(16);
        QCOMPARE(structureOf(*grid, {}).choleskyEntries, 990'991U);
        VERIFY_CONTAINS(errorOf([&] { applyStep(*grid, "cholesky", {MemoryBudget(4 << 20)}); }),
                        "the factor's 990,991 entries would take");
        const TensorPtr dissected = stepped(grid, {"reorder nd"});
        QVERIFY(structureOf(*dissected, {}).choleskyEntries < 300'000U);
        const ModeGroups& groups = *dissected->info().modes[0].groups;
        QVERIFY(groups.indicesOf(groups.groups.size() - 1).size() <= 256);
        QVERIFY(groups.groups.size() > 30);
        for (const auto& [cell, value] : entriesOf(*dissected)) {
            const Group& later = groups.groups[groups.firstAfter(std::max(cell[0], cell[1]))];
            QVERIFY(groups.firstAfter(cell[0]) == groups.firstAfter(cell[1]) ||
                    (later.role == Group::Role::Separator && later.partsBegin <= std::min(cell[0], cell[1])));
        }
    }

    void plantedGroupsComeBackAsRunsOnAnyThreads()
    {
        const TensorPtr tensor =
            plantedTensor({6, 6, 3}, [](Index i, Index j, Index k) { return (i + (2 * k)) % 6 == j; });
        const TensorPtr found = stepped(tensor, {"reorder cluster"});
        for (const auto& [mode, groups] : {std::pair{0, 6U}, {1, 6U}, {2, 3U}}) {
            QCOMPARE(runsIn(*found, mode, groups), groups);
            QCOMPARE(found->info().modes[mode].groups->groups.size(), groups);
        }
        withThreads(1, [&] { QCOMPARE(originsOf(*stepped(tensor, {"reorder cluster"}), 0), originsOf(*found, 0)); });

        const TensorPtr asked = stepped(tensor, {"reorder cluster 9 2"});
        QCOMPARE(asked->info().modes[1].groups->groups.size(), 9U);
        QCOMPARE(runsIn(*asked, 1, 6), 6U);
        QVERIFY(!asked->info().modes[0].origins);
    }

    void groupsThatNoProjectionShowsAreFoundAndNoiseHasNone()
    {
        const TensorPtr hidden =
            stepped(plantedTensor({3, 3, 3}, [](Index i, Index j, Index k) { return (i + j + k) % 3 == 0; }),
                    {"reorder cluster"});
        QCOMPARE(runsIn(*hidden, 0, 3) + runsIn(*hidden, 1, 3) + runsIn(*hidden, 2, 3), 9U);
        std::vector<Note> notes;
        const TensorPtr noise = build({200, 150, 20}, randomEntries({200, 150, 20}, 9000, 1)).tensor;
        QCOMPARE(show(*stepped(noise, {"reorder cluster"}, &notes)), show(*noise));
        VERIFY_CONTAINS(notes.at(0).text.c_str(), "no groups beyond chance");
    }

    void aDenseMatrixIsClusteredByItsValues()
    {
        std::mt19937 random(1);
        std::vector<Entry> entries(2400);
        for (Index cell = 0; cell < entries.size(); ++cell) {
            entries[cell] = {{cell / 40, cell % 40},
                             (cell / 40 % 3 == cell % 4 ? 3 : -3) + (static_cast<double>(random() % 100) / 50)};
        }
        const TensorPtr found = stepped(build({60, 40}, entries).tensor, {"reorder cluster"});
        QCOMPARE(runsIn(*found, 0, 3), 3U);
        QCOMPARE(runsIn(*found, 1, 4), 4U);
    }

    void theLexiOrderSortsSlicesAsWordsAndPacksBlocks()
    {
        const TensorPtr matrix = build({4, 3}, {{{0, 2}}, {{1, 0}}, {{2, 0}}, {{2, 2}}, {{3, 1}}}).tensor;
        QCOMPARE(originsOf(*stepped(matrix, {"reorder lexi 1"}), 0), "2 1 3 0");
        std::vector<Entry> cubes;
        for (Index cell = 0; cell < 10 * 64; ++cell) {
            const Index corner = cell / 64 * 4;
            cubes.push_back({{corner + (cell % 4), corner + (cell / 4 % 4), corner + (cell / 16 % 4)}});
        }
        const TensorPtr packed =
            stepped(build({40, 40, 40}, cubes).tensor,
                    {"reorder random", "reorder lexi", "coarsen 1 4", "coarsen 2 4", "coarsen 3 4"});
        QCOMPARE(packed->nnz(), 10U);
    }

    void hypersparseModesCostNothing()
    {
        constexpr Index kLast = 0xffffffff;
        const TensorPtr matrix =
            build({kMaxModeSize, kMaxModeSize}, {{{7, kLast}}, {{kLast, 7}}, {{900, 900}}, {{5, 1U << 31U}}}).tensor;
        const Context tight{MemoryBudget(1 << 20)};
        for (const std::string name : {"cluster 2", "components", "btf", "nd", "lexi", "sum", "rcm", "amd", "degree"}) {
            QCOMPARE(stepped(applyStep(*matrix, "reorder " + name, tight), {"filter i1 <= 5 && i2 <= 5"})->nnz(), 4U);
        }
        const Structure structure = structureOf(*matrix, tight);
        QCOMPARE(structure.components, kMaxModeSize - 2);
        QCOMPARE(structure.choleskyEntries, kMaxModeSize + 2);
        QVERIFY(periodsOfModes(*matrix, tight)[0].empty());
        VERIFY_CONTAINS(errorOf([&] { applyStep(*matrix, "cholesky", tight); }), "4,294,967,298 entries");
    }

    void anOrderingThatDoesNotApplySaysWhy()
    {
        const TensorPtr cube = build({2, 3, 4}, {{{1, 1, 1}}}).tensor;
        for (const auto& [step, reason] :
             std::map<std::string, QString>{{"reorder btf", "needs a matrix, and this tensor is 2 × 3 × 4"},
                                            {"reorder nd", "needs a square matrix"},
                                            {"cholesky", "needs a square matrix"},
                                            {"reorder label", "no mode has labels"},
                                            {"reorder cluster 2,2", "one for each of the 3 modes"},
                                            {"reorder cluster 0", "no number of groups"},
                                            {"reorder cluster 300", "at most 256"},
                                            {"reorder sum 1,1", "given twice"},
                                            {"reorder clustr", "cluster"},
                                            {"reorder btf 1", "write it as 'reorder btf'"}}) {
            VERIFY_CONTAINS(errorOf([&, text = step] { stepped(cube, {text}); }), reason);
        }
        QCOMPARE(storedStep("Reorder  CLUSTER 6 0,2", Numbering::NumPy), "reorder cluster 6 1,3");
    }

    void aStopEndsEveryOrderingAndAForkedLibrary()
    {
        const std::stop_source stop;
        const Context context{MemoryBudget(1 << 28), stop.get_token()};
        {
            const std::jthread stopper([&] { stop.request_stop(); });
            QVERIFY_THROWS_EXCEPTION(
                Cancelled,
                runForked("work", 1, [](auto) { std::this_thread::sleep_for(std::chrono::hours(1)); }, context));
        }
        for (const std::string name :
             {"cluster", "components", "btf", "nd", "lexi", "sum", "rcm", "amd", "degree", "random"}) {
            QVERIFY_THROWS_EXCEPTION(Cancelled, applyStep(*sevenPointGrid(3), "reorder " + name, context));
        }
        VERIFY_CONTAINS(errorOf([] { runForked("METIS", 1, [](auto) { throw std::bad_alloc(); }, {}); }),
                        "METIS has failed");
    }

    void anOrderFileIsReadAsItIsWritten_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("outcome");
        for (const char* text :
             {"2\n0\n1\n", "3\n1\n2", "\xef\xbb\xbf# from SciPy\r\n2.0e+00\r\n\r\n0.0e+00\r\n1.0e+00\r\n",
              "p\n3\t1\t2\n", "[2, 0, 1]", "3;1;2;", "c\na\nb\n", "name\n\"c\"\n",
              "My order\nMode;Position;Index\n1;3;2\n1;1;3\n;;\n1;2;1\n", "index,axis,position\n2,0,0\n",
              "mode,position,index\n1,0,2\n"}) {
            QTest::addRow("%s", QByteArray(text).toPercentEncoding().data()) << QByteArray(text) << "2 0 1";
        }
        QTest::newRow("repeat") << QByteArray("1\n1\n2\n") << "item 2 repeats";
        QTest::newRow("no label") << QByteArray("a\nx\n") << "'x' is no label";
        QTest::newRow("a typo first") << QByteArray("x\na\n") << "'x' is no label";
        QTest::newRow("empty") << QByteArray() << "the file is empty";
        QTest::newRow("outside") << QByteArray("mode,position,index\n1,1,4\n") << "runs from 1 to 3";
    }

    void anOrderFileIsReadAsItIsWritten()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, outcome);
        const Scratch scratch;
        const TensorPtr matrix = stepped(build({3, 2}, {{{0, 1}}}).tensor, {"label 1 a,b,c"});
        QString got;
        const QString error = errorOf([&] {
            got = originsOf(*stepped(matrix, {"reorder file " + scratch.write("p.txt", text).toStdString()}), 0);
        });
        VERIFY_CONTAINS(got + error, outcome);
    }

    void aSavedOrderGivesTheSameTensorAgain()
    {
        const Scratch scratch;
        const TensorPtr cube = build({9, 7, 5}, randomEntries({9, 7, 5}, 40, 1)).tensor;
        const TensorPtr grid = sevenPointGrid(3);
        for (const auto& [tensor, step, name] : {std::tuple{cube, "reorder cluster 2", "o.csv"},
                                                 {grid, "reorder rcm", "o.txt"},
                                                 {cube, "reorder sum 2", "o.txt"}}) {
            const TensorPtr ordered = stepped(tensor, {step});
            writeOrder(*ordered, {}, scratch.path(name).toStdString(), {});
            QCOMPARE(show(*stepped(tensor, {"reorder file " + scratch.path(name).toStdString()})), show(*ordered));
        }
        VERIFY_CONTAINS(
            errorOf([&] { writeOrder(*stepped(cube, {"reorder sum"}), {}, scratch.path("o.txt").toStdString(), {}); }),
            "different orders");
        const std::string inverse = scratch.write("m.iperm", "1\n2\n0\n").toStdString();
        QCOMPARE(originsOf(*stepped(build({3}, {}).tensor, {"reorder file " + inverse}), 0), "2 0 1");
        const std::string spaced = "reorder file \"" + scratch.write("my order.txt", "3\n1\n2\n").toStdString() + '"';
        QCOMPARE(originsOf(*stepped(build({3}, {}).tensor, {StepText(spaced).toString()}), 0), "2 0 1");
    }

    void blocksAreOutlinedAndDescribed()
    {
        const TensorPtr tensor = stepped(build({5, 5}, {{{0, 4}}, {{4, 0}}, {{1, 2}}, {{2, 3}}, {{3, 3}}}).tensor,
                                         {"label 1 a,b,c,d,e", "reorder components"});
        const Plane plane = resolvePlane(*tensor, {});
        const std::vector<Outline> outlines = outlinesIn(plane, plane.visible({}), {100, 100});
        QCOMPARE(outlines.size(), 2U);
        QCOMPARE(outlines[1].rows, (IndexRange{3, 5}));
        QVERIFY(!groupBlockAt(plane, 0, 4));
        QStringList facts;
        for (const Fact& fact : describeBlock(
                 *tensor, plane, groupBlockAt(plane, 1, 2).value_or(GroupBlock{{}, plane.selection}), 2, {})) {
            facts << fact.text.c_str();
        }
        QCOMPARE(facts.join(u'|'),
                 "3 × 3|3, or 60 % of all|33 %, against 20 % overall|b, c and 1 more|in the source 2, 3 and 1 more");
        QCOMPARE(describeGroups(resolvePlane(*tensor, {.hasOutlines = false})), "");
        QCOMPARE(describeGroups(resolvePlane(*stepped(tensor, {"reorder random"}), {})), "");
    }

    void highlightsNameWhatStandsOut()
    {
        const auto highlightsIn = [](const TensorPtr& tensor) {
            QString text;
            for (const Highlight& highlight : highlightsOf(*tensor, structureOf(*tensor, {}), {})) {
                text += (highlight.sentence + " [" + highlight.step + "]\n").c_str();
            }
            return text;
        };
        VERIFY_CONTAINS(highlightsIn(sevenPointGrid(9)),
                        "It is symmetric. []\nIt is banded: no entry lies over 81 from");
        VERIFY_CONTAINS(highlightsIn(stepped(sevenPointGrid(9), {"reorder random"})), "[reorder rcm]");
        QCOMPARE(highlightsIn(build({900, 900}, {{{3, 800}}, {{800, 40}}}).tensor),
                 "Only 3 of its 900 indices are used, by a row or a column. [compact 1,2]\n");
        QString log = "time,count\n";
        for (int hour = 7; hour < 24 * 28; ++hour) {
            log += QString::asprintf("2024-03-%02d %02d:00,%d\n", 1 + (hour / 24), hour % 24,
                                     1 + std::abs((hour % 24) - 14));
        }
        VERIFY_CONTAINS(highlightsIn(readText(log.toStdString(), {.time = TimeStep::Hour}).tensor),
                        "[calendar time hour]");
        std::vector<Note> notes;
        applyStep(*readText(log.toStdString(), {.time = TimeStep::Hour}).tensor, "calendar time weekday", {}, &notes);
        VERIFY_CONTAINS(notes.at(0).text.c_str(), "no whole weeks");
        std::vector<Entry> skewed;
        skewed.reserve(200);
        for (Index k = 0; k < 200; ++k) {
            skewed.push_back({{k < 101 ? 0 : k - 100, k < 101 ? k : 100 + (k % 3)}});
        }
        VERIFY_CONTAINS(highlightsIn(build({100, 103}, skewed).tensor),
                        "It falls into 3 components. [reorder components]");
        VERIFY_CONTAINS(highlightsIn(build({100, 103}, skewed).tensor),
                        "1 % of the rows hold half the entries. [sort 1 entries]");
        QCOMPARE(highlightsIn(build({30, 30, 30}, randomEntries({30, 30, 30}, 3000, 1)).tensor), "");
    }
};

TENSCOPE_TEST(OrderingsTest);

} // namespace tenscope::test

#include "OrderingsTest.moc"

#include "core/io/TensorFile.h"
#include "core/ops/StepText.h"
#include "core/render/Readout.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <QScopeGuard>

namespace tenscope::test {

class StepsTest : public QObject {
    Q_OBJECT

    static TensorPtr after(TensorPtr tensor, const std::vector<std::string>& steps)
    {
        for (const std::string& step : steps) {
            tensor = applyStep(*tensor, step, {MemoryBudget(std::uint64_t{1} << 28U)});
        }
        return tensor;
    }

private slots:
    void refusalsNameTheStepAndTheReason_data()
    {
        QTest::addColumn<QString>("reason");
        for (const auto& [step, reason] :
             std::map<std::string, QString>{{"repeat 1000,1000,1000", "2,000,000,000 entries would take"},
                                            {"set :,:,: 1", "over the memory budget"},
                                            {"expand 9999999x9999x100000x100000x1", "entries would take"},
                                            {"repeat 100000,1,1", "sizes run from 1 to 4294967296"},
                                            {"matricize 1,2", "at most 2^32"},
                                            {"reshape 7x-1", "no multiple of 7"},
                                            {"squeeze 1", "mode 1 has the size 100000"},
                                            {"split 1 60000 3", "only 2 pieces"},
                                            {"filter v = 0", "write == to compare"},
                                            {"filter v > 0 and v < 2", "write && for and"},
                                            {"map v**2", "write ^ for a power"},
                                            {"filter v > 0,5", "write decimals with a point"},
                                            {"map x + 1", "it may use v, and the indices i1 to i3"},
                                            {"map v +", "nexpected end"},
                                            {"reduce mean 1", "unknown reduction"},
                                            {"erase 1,1", "give 3 indices"},
                                            {"fill much", "'much' is no number"},
                                            {"concat 1 nowhere.tns", "nowhere.tns: cannot open"}}) {
            QTest::newRow(step.c_str()) << reason;
        }
    }

    void symmetrizingAddsOnlyAbsentImages()
    {
        const TensorPtr matrix = readText("1 2 5\n1 3 1\n3 1 7\n3 3 2\n").tensor;
        QCOMPARE(show(*after(matrix, {"symmetrize"})), "3x3: (1, 2)=5 (1, 3)=1 (2, 1)=5 (3, 1)=7 (3, 3)=2");
        QCOMPARE(show(*after(build({2, 1, 2}, {{{0, 0, 1}, 4}}).tensor, {"symmetrize 1,3"})),
                 "2x1x2: (1, 1, 2)=4 (2, 1, 1)=4");
        VERIFY_CONTAINS(errorOf([&] { after(matrix, {"label 1 c,b,a", "sort 1 label", "symmetrize"}); }),
                        "different things");
        const TensorPtr wide = build({1, 2}, {{{0, 0}, 3}, {{0, 1}, 4}}).tensor;
        QCOMPARE(show(*after(wide, {"symmetrize"})), "2x2: (1, 1)=3 (1, 2)=4 (2, 1)=4");
        QCOMPARE(show(*after(wide, {"label 1 ann", "label 2 bo,ann", "symmetrize"})),
                 "2x2: (1, 1)=4 (1, 2)=3 (2, 1)=3");
        VERIFY_CONTAINS(errorOf([&] { after(matrix, {"rcm"}); }), "did you mean 'reorder rcm'?");
    }

    void refusalsNameTheStepAndTheReason()
    {
        QFETCH(const QString, reason);
        const QString step = QTest::currentDataTag();
        const QString error = errorOf(
            [&] { after(build({100000, 100000, 1}, {{{0, 0, 0}}, {{5, 5, 0}}}).tensor, {step.toStdString()}); });
        QVERIFY2(error.startsWith("step '" + step + "': "), qPrintable(error));
        VERIFY_CONTAINS(error, reason);
    }

    void longModesCostNothing()
    {
        constexpr Index kLast = ~Index{0};
        const Shape shape{kMaxModeSize, kMaxModeSize, kMaxModeSize};
        const TensorPtr tensor = build(shape, {{{7, kLast, 1}, 2}, {{kLast, 3, kLast}, 5}}).tensor;
        QCOMPARE(show(*after(tensor, {"compact"})), "2x2x2: (1, 2, 1)=2 (2, 1, 2)=5");
        QCOMPARE(show(*after(tensor, {"reshape 65536x4294967296x65536x-1", "reshape " + shape.toString()})),
                 show(*tensor));
        QCOMPARE(show(*after(tensor, {"reshape 2x2147483648x4294967296x4294967296", "reduce sum 2", "select 1 2",
                                      "reduce max 1"})),
                 "4294967296: (4294967296)=5");
        for (const std::string ordering : {"degree", "rcm", "amd", "random"}) {
            const TensorPtr moved = after(tensor, {"reorder " + ordering, "filter v == 5"});
            QCOMPARE(moved->originOf(moved->entries().coordinate(0)), (std::vector<Index>{kLast, 3, kLast}));
        }
    }

    void orderingsDoTheirJob()
    {
        std::vector<Entry> path;
        std::vector<Entry> star;
        for (Index i = 1; i < 200; ++i) {
            path.insert(path.end(), {{{i, i - 1}}, {{i - 1, i}}});
            star.insert(star.end(), {{{i, 0}}, {{0, i}}});
        }
        const TensorPtr shuffled = after(build({200, 200}, path).tensor, {"reorder random"});
        QVERIFY(after(shuffled, {"filter abs(i1 - i2) > 1"})->nnz() > 300);
        QCOMPARE(after(shuffled, {"reorder rcm", "filter abs(i1 - i2) > 1"})->nnz(), 0U);
        // Eliminating the hub any sooner would fill the factor.
        const TensorPtr hub = after(build({200, 200}, star).tensor, {"reorder random 5"});
        QCOMPARE(after(hub, {"reorder amd", "select 1 200"})->nnz(), 199U);
        QCOMPARE(after(hub, {"reorder degree", "select 1 1"})->nnz(), 199U);
    }

    void labelsAndOriginsFollow()
    {
        const Scratch scratch;
        scratch.write("mode-1-who.map", "ann\nbo\ncy\ndi\n");
        const TensorPtr tensor = readTensor(scratch.write("t.tns", "2 1 5\n4 1 6\n4 3 7\n").toStdString()).tensor;
        const TensorPtr moved =
            after(tensor, {"narrow 1 2:", "narrow 2 1:3", "compact 1", "reorder degree", "compact"});
        QCOMPARE(describeCell(*moved, {0, 1}), "(1 di, 2) from (4, 3) = 7");
        QCOMPARE(show(*after(moved, {"set bo,2 9", "select 1 bo"})), "2: (1)=5 (2)=9");
        QCOMPARE(describeCell(*after(tensor, {"matricize 2,1"}), {11, 0}), "(12, 1) from (3, 4, 1) = 7");
    }

    void kindsAndComplexValuesAreKept()
    {
        const TensorPtr tensor = after(build({2, 2}, {{{0, 0}, -2.7}}).tensor, {"set 1,2 1e-3-2i"});
        QCOMPARE(show(*after(tensor, {"reduce sum 1"})), "2: (1)=-2.7,0 (2)=0.001,-2");
        QCOMPARE(show(*after(tensor, {"filter i2 == 1", "cast integer"})), "2x2: (1, 1)=-2");
        VERIFY_CONTAINS(errorOf([&] { after(tensor, {"map v"}); }), "cast real");
        QCOMPARE(after(tensor, {"cast pattern", "reduce sum 2"})->info().kind, ValueKind::Integer);
        std::vector<Note> notes;
        QCOMPARE(applyStep(*after(tensor, {"cast real"}), "map v + i1", {}, &notes)->info().fill, 0);
        QCOMPARE(notes.size(), 1U);
    }

    void alternatingMaxAndMinSolvesAGame()
    {
        // The second player can hold the first row to 0 by an absent cell, and the second only to 2.
        const TensorPtr tree = build({2, 2}, {{{0, 0}, 9}, {{1, 0}, 2}, {{1, 1}, 3}}).tensor;
        QCOMPARE(show(*after(tree, {"reduce min 2", "reduce max 1"})), "1: (1)=2");
    }

    void numpyNumberingIsTranslatedBothWays()
    {
        setUserNumbering(Numbering::NumPy);
        const auto restore = qScopeGuard([] { setUserNumbering(Numbering::FromOne); });
        for (const auto& [typed, stored] : std::map<std::string, std::string>{
                 {"narrow 0 10:20", "narrow 1 11:20"},
                 {"split 1 5 0", "split 2 5 1"},
                 {"set 0,2:,:,ann 3", "set 1,3:,:,ann 3"},
                 {"filter min(i0, sin(i1+1)) < 2", "filter min((i1-1), sin((i2-1)+1)) < 2"},
                 {"map (i0+1) * v", "map i1 * v"}}) {
            QCOMPARE(savedStep(storedStep(typed)), stored);
            QCOMPARE(shownStep(stored), typed);
        }
    }

    void functionsAreThoseOfC()
    {
        const auto valueOf = [](const std::string& expression) {
            return applyStep(*build({1}, {{{0}, 1}}).tensor, "map " + expression)->values()[0];
        };
        QCOMPARE(valueOf("ceil(log2(2^29))"), 29);
        QCOMPARE(valueOf("rint(2.5) + 10 * round(2.5)"), 32);
        QCOMPARE(valueOf("asinh(-1e9)"), std::asinh(-1e9));
        QCOMPARE(valueOf("acosh(1e200)"), std::acosh(1e200));
        QCOMPARE(valueOf("1e20 * atanh(1e-20)"), 1);
        QCOMPARE(valueOf("sign(-3) + min(4, 2, 3) * max(1, 5) + fmax(nan, 100)"), 109);
        for (const char* expression : {"sign(nan)", "max(0, nan)", "max(nan, 0)", "min(1, nan, 0)"}) {
            QVERIFY2(std::isnan(valueOf(expression)), expression);
        }
        VERIFY_CONTAINS(errorOf([&] { valueOf("2 * sqr (v)"); }), "unknown function 'sqr'; did you mean 'sqrt'?");
    }

    void anOpenSizeThatIsTooLargeIsToldAsItIs()
    {
        const auto errorFor = [](const Shape& shape) {
            return errorOf([&] { applyStep(*build(shape, {}).tensor, "reshape -1"); });
        };
        VERIFY_CONTAINS(errorFor({4000000000, 4000000000}), "16,000,000,000,000,000,000");
        VERIFY_CONTAINS(errorFor({4000000000, 4000000000, 1000}), "about 1.6e+22");
    }

    void compactCanKeepModesAligned()
    {
        const TensorPtr graph = build({5, 5}, {{{0, 2}, 1}, {{2, 2}, 2}, {{4, 2}, 3}}).tensor;
        QCOMPARE(show(*applyStep(*graph, "compact 1,2")), "3x3: (1, 2)=1 (2, 2)=2 (3, 2)=3");
        std::vector<Note> notes;
        QCOMPARE(applyStep(*graph, "compact", {}, &notes)->shape(), (Shape{3, 1}));
        VERIFY_CONTAINS(notesOf({{}, {"", notes}}), "'compact 1,2' keeps them aligned");
    }
};

TENSCOPE_TEST(StepsTest);

} // namespace tenscope::test

#include "StepsTest.moc"

#include "core/analysis/Slices.h"
#include "core/base/Threads.h"
#include "core/ops/Steps.h"
#include "core/tensor/build/EntrySort.h"
#include "core/tensor/interop/DenseSlice.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

class TensorTest : public QObject {
    Q_OBJECT

private slots:
    void sortingAgreesWithAMap()
    {
        constexpr std::uint64_t kLong = kMaxModeSize;
        for (const Shape& shape : {Shape{300, 1, 500}, Shape{2, 3}, Shape{kLong}, Shape{kLong, kLong, kLong, 5}}) {
            std::vector<Entry> entries = randomEntries(shape, 70000, 1);
            std::map<std::vector<Index>, double> sums;
            for (Entry& entry : entries) {
                // Keys that agree in their first 64 bits and more.
                for (std::size_t mode = 0; shape.order() == 4 && mode < 3; ++mode) {
                    entry.coordinate[mode] %= 3;
                }
                sums[entry.coordinate] += entry.value;
            }
            std::vector<Entry> expected;
            expected.reserve(sums.size());
            for (const auto& [coordinate, sum] : sums) {
                expected.push_back({coordinate, sum});
            }
            withThreads(4, [&] {
                const ReadResult result = build(shape, entries);
                QVERIFY(entriesOf(*result.tensor) == expected);
                QCOMPARE(result.report.duplicates.count, entries.size() - sums.size());
            });
        }
    }

    void sortingMovesValuesAndOriginsAlong()
    {
        constexpr std::size_t kSize = 70001;
        for (const std::uint64_t first : {std::uint64_t{0}, (std::uint64_t{1} << 32U) - (kSize / 2)}) {
            EntryColumns columns(1, true, kSize);
            const EntrySpace entries = columns.grow(kSize);
            Origins origins(kSize, first + kSize);
            const auto indexAt = [](std::uint64_t place) { return static_cast<Index>(place * 7919 % kSize); };
            for (std::size_t place = 0; place < kSize; ++place) {
                entries.indices[0][place] = indexAt(place);
                entries.values[place] = indexAt(place) + 0.5;
                entries.imaginary[place] = indexAt(place) + 0.25;
                origins.set(place, first + place);
            }
            QVERIFY(!sortEntries(entries, origins, Shape{kSize}, {}));
            for (Index index = 0; index < kSize; ++index) {
                QCOMPARE(entries.indices[0][index], index);
                QCOMPARE(entries.values[index], index + 0.5);
                QCOMPARE(entries.imaginary[index], index + 0.25);
                QCOMPARE(indexAt(origins.of(index) - first), index);
            }
        }
    }

    void shapesAreParsedAndLimited()
    {
        for (const char* text : {"20x3x43", "20 X 3 X 43", "20,3,43", "20 × 3 × 43", "20 3 43"}) {
            QCOMPARE(Shape::parse(text), (Shape{20, 3, 43}));
        }
        for (const char* text : {"", "3x", "3x0", "-1x2", "2.5x2", "1,000x1,000", "4294967297"}) {
            QVERIFY_THROWS_EXCEPTION(Error, Shape::parse(text));
        }
        QVERIFY_THROWS_EXCEPTION(LimitError, Shape(std::vector<std::uint64_t>(33, 1)));
    }

    void denseSlicesHoldTheFillValue()
    {
        const auto tensor = build({2, 3, 2}, {{{0, 0, 1}, 5}, {{1, 2, 1}, 0}, {{1, 1, 0}, 9}}, -1).tensor;
        const Eigen::MatrixXd expected{{5, -1}, {-1, -1}, {-1, 0}};
        QVERIFY(denseSlice(*tensor, 1, 0, {{0, 2}, {0, 3}, {1, 2}}) == expected);
        QVERIFY(denseSlice(*tensor, 1, 0, {{1, 2}, {1, 3}, {1, 2}}) == expected.bottomRightCorner(2, 1));
        VERIFY_CONTAINS(errorOf([&] { denseSlice(*tensor, 0, 1, selectAll(tensor->shape())); }),
                        "single index in mode 3");

        const auto vector = readText("%%MatrixMarket vector coordinate complex general\n2 1\n2 3 4\n").tensor;
        QCOMPARE(denseSlice<std::complex<double>>(*vector, 0, 1, {{0, 2}})(1, 0), std::complex(3.0, 4.0));
        const auto huge = build({kMaxModeSize, kMaxModeSize}, {}).tensor;
        QVERIFY_THROWS_EXCEPTION(LimitError, denseSlice(*huge, 0, 1, selectAll(huge->shape())));
    }

    void slicesAreFound()
    {
        for (const std::uint64_t length : {std::uint64_t{4}, kMaxModeSize}) {
            const auto tensor = build({3, length}, {{{0, 1}}, {{0, 3}}, {{1, 3}}, {{2, 0}}}).tensor;
            QCOMPARE(fullestSlice(*tensor, 1, selectAll(tensor->shape())), 3U);
            QCOMPARE(fullestSlice(*tensor, 1, {{2, 3}, {0, length}}), 0U);
            QCOMPARE(nextNonEmptySlice(*tensor, 1, {{0, 3}, {1, 2}}, Direction::Forward), 3U);
            QCOMPARE(nextNonEmptySlice(*tensor, 1, {{0, 2}, {1, 2}}, Direction::Backward), std::nullopt);
        }
    }

    void summaryCoversFiniteValues()
    {
        const Summary summary = loadedOf({5}, {{{0}, NAN}, {{1}, -2}, {{2}, 0}, {{3}, INFINITY}, {{4}, 7}}).summary;
        QCOMPARE(std::tuple(summary.min, summary.max, summary.sum), std::tuple(-2.0, 7.0, 5.0));
        QCOMPARE(summary.storedZeros, 1U);
        QCOMPARE(summary.nonFinite, 2U);
    }

    void stepsRearrangeModes()
    {
        const auto tensor = readText("a,b,c,value\n1,2,3,4\n2,1,1,5\n").tensor;
        const auto permuted = applyStep(*tensor, "permute 3, 1, 2");
        QCOMPARE(show(*permuted), "3x2x2: (1, 2, 1)=5 (3, 1, 2)=4");
        QCOMPARE(permuted->modeName(0), "c");
        QCOMPARE(show(*applyStep(*tensor, "select 2 2")), "2x3: (1, 3)=4");
        QCOMPARE(show(*applyStep(*build({3}, {{{2}, 7}}).tensor, "select 1 3")), "1: (1)=7");
        QCOMPARE(errorOf([&] { applyStep(*tensor, "select 3 4"); }),
                 "step 'select 3 4': 4 lies outside mode 3, which runs from 1 to 3");
        VERIFY_CONTAINS(errorOf([&] { applyStep(*tensor, "permute 1,1,2"); }), "3 modes once");
        VERIFY_CONTAINS(errorOf([&] { applyStep(*tensor, "select 1"); }), "select MODE INDEX");
    }

    void theCacheSparesTheFile()
    {
        const Scratch scratch;
        const Source source = TensorFileSource{scratch.write("a.tns", "1 2 3.5\n").toStdString()};
        TensorCache cache(1000);
        loadInput({source}, {}, &cache);
        scratch.write("a.tns", "1 1 9\n");
        QCOMPARE(show(*loadInput({source, {"permute 2,1"}}, {}, &cache).tensor), "2x1: (2, 1)=3.5");
        QCOMPARE(show(*loadInput({source, {"permute 2,1"}}).tensor), "1x1: (1, 1)=9");
    }
};

TENSCOPE_TEST(TensorTest);

} // namespace tenscope::test

#include "TensorTest.moc"

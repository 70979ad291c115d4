#include "core/analysis/Ranking.h"
#include "core/analysis/SliceText.h"
#include "core/analysis/Slices.h"
#include "core/render/layouts/Layers.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/interop/CsrMatrix.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

namespace tenscope::test {

class LibraryTest : public QObject {
    Q_OBJECT

    using Places = std::vector<std::size_t>;
    using Indices = std::vector<Index>;

private slots:
    void tensorsAreCompared()
    {
        const TensorPtr a = build({2, 2}, {{{0, 1}, 1}, {{1, 1}, NAN}}, 3).tensor;
        QCOMPARE(a->valueAt(Indices{0, 1}), 1.0);
        QCOMPARE(a->valueAt(Indices{1, 0}), 3.0);
        QVERIFY_THROWS_EXCEPTION(UsageError, a->valueAt(Indices{2, 0}));
        QVERIFY(*a == *build({2, 2}, {{{1, 1}, NAN}, {{0, 1}, 1}}, 3).tensor);
        QVERIFY(*a != *a->withFill(0));
        const TensorPtr near = build({2, 2}, {{{0, 0}, 3}, {{0, 1}, 1.001}, {{1, 1}, NAN}}, 3).tensor;
        QVERIFY(*a != *near && !almostEqual(*a, *near) && almostEqual(*a, *near, 0, 0.01));
        QVERIFY(!almostEqual(*a, *near->withFill(0), 0.1));
    }

    void valuesAndSlicesAreCounted()
    {
        const TensorPtr tensor =
            build({3, kMaxModeSize}, {{{0, 9}, 2}, {{0, 70}, NAN}, {{2, 5}, -1}, {{2, 9}, 2}}).tensor;
        const UniqueValues found = unique(*tensor);
        QCOMPARE(found.places, (Places{1, 2, 0, 1}));
        QCOMPARE(found.values.size(), 3U);
        QCOMPARE(found.values[0], -1.0);
        QCOMPARE(entriesPerSlice(*tensor, 1, selectAll(tensor->shape())),
                 (std::vector<SliceCount>{{5, 1}, {9, 2}, {70, 1}}));
    }

    void denseViewsShareTheirCells()
    {
        const auto words = toDense<std::string>({2, 3}, {{0, 1}, {1, 2}}, {"a", "b"}, "-");
        const auto view = words.transpose(0, 1).narrow(0, {1, 3}).select(1, 1);
        QCOMPARE(view.shape(), Shape{2});
        QCOMPARE(view.at({1}), "b");
        view.at({0}) = "c";
        QCOMPARE(words.at({1, 1}), "c");
        QCOMPARE(words.at({1, 0}), "-");
        QVERIFY_THROWS_EXCEPTION(UsageError, view.at({2}));
        QVERIFY_THROWS_EXCEPTION(LimitError, DenseTensor<char>({kMaxModeSize, kMaxModeSize}));
    }

    void denseNumbersConvertBack()
    {
        const TensorPtr tensor = build({4, 3, 2}, randomEntries({4, 3, 2}, 9, 1), 7).tensor;
        QVERIFY(*toSparse(toDense(*tensor), 7) == *tensor);
        QVERIFY(almostEqual(*toSparse(toDense<std::complex<double>>(*tensor)), *tensor, 0, 0));
        QCOMPARE(show(*toSparse(toDense<bool>({2, 2}, {{0, 1}}, {true}, false).transpose(0, 1))), "2x2: (2, 1)=1");
    }

    void csrLayoutsAreEqualAndCanBeChanged()
    {
        CsrMatrix three({3, 4}, Places{0, 2, 2, 3}, Indices{0, 3, 1}, std::vector{1.0, 2.0, 3.0});
        const CsrMatrix four({3, 4}, Places{2, 1, 0}, Places{4, 1, 1}, Indices{1, 9, 3, 0},
                             std::vector{3.0, 99.0, 2.0, 1.0});
        QVERIFY(three == four);
        const CsrMatrix::View part = three.view({1, 3}, {1, 3});
        three.put(1, 2, 5);
        three.put(2, 1, -3);
        QVERIFY(three != four);
        QCOMPARE(show(*three.toSparse()), "3x4: (1, 1)=1 (1, 4)=2 (2, 3)=5 (3, 2)=-3");
        QCOMPARE(show(*toSparse(part.toDense())), "2x2: (1, 2)=5 (2, 1)=-3");
        QCOMPARE(std::tuple(part.nnz(), part.get(0, 1), part.get(0, 0)), std::tuple(std::size_t{2}, 5.0, 0.0));
        QCOMPARE(part.valuesOfRow(1).data(), &three.values()[3]);
        QCOMPARE(three.toEigen().coeff(1, 2), three.toDense().at({1, 2}));
        QVERIFY(CsrMatrix(three.toEigen()) == three && CsrMatrix(*three.toSparse()) == three);
        QVERIFY_THROWS_EXCEPTION(UsageError, CsrMatrix({1, 4}, Places{0, 2}, Indices{1, 1}, std::vector{1.0, 2.0}));
    }

    void aSliceBecomesText()
    {
        const TensorPtr tensor = build({2, 2, 2}, {{{0, 1, 1}, 1.5}, {{1, 0, 0}, 4}}, 7).tensor;
        QCOMPARE(sliceAsText(*tensor, 1, 0, {{0, 2}, {0, 2}, {1, 2}}, {}), "7,7\n1.5,7\n");
        QCOMPARE(sliceAsText(*tensor, 0, 1, {{0, 1}, {0, 2}, {1, 2}}, {"=x"}), "'=x,1.5\n");
    }

    void rankingAgreesWithASort()
    {
        const Shape shape{300, 300, 5};
        const TensorPtr tensor = build(shape, randomEntries(shape, 40000, 2)).tensor;
        const std::size_t slab = tensor->candidates(Selection{{0, 9}, {0, 300}, {0, 5}}).size;
        QCOMPARE(rankEntries(*tensor, {{9, 300}, {0, 300}, {0, 5}}, {0, false}, 2).places, (Places{slab, slab + 1}));
        QCOMPARE(rankEntries(*tensor, {{0, 9}, {0, 300}, {0, 5}}, {0, true}, 2).places, (Places{slab - 1, slab - 2}));
        for (const EntryOrder order : {EntryOrder{1, false}, {3, false}, {3, true}, {0, true}}) {
            std::vector<std::pair<double, std::size_t>> sorted;
            for (std::size_t i = 0; i < tensor->nnz(); ++i) {
                if (tensor->indices(2)[i] < 3) {
                    sorted.emplace_back(order.column == 3 ? tensor->values()[i] : tensor->indices(order.column)[i], i);
                }
            }
            std::ranges::sort(sorted, [&](const auto& a, const auto& b) { return order.descending ? b < a : a < b; });
            const Ranking ranking = rankEntries(*tensor, {{0, 300}, {0, 300}, {0, 3}}, order, 500);
            QCOMPARE(ranking.total, sorted.size());
            QVERIFY(std::ranges::equal(ranking.places, std::span(sorted).first(500), {}, {},
                                       [](const auto& key) { return key.second; }));
        }
    }

    void layersAndProfilesAgreeWithPlainScans()
    {
        const Shape shape{50, 900, 70};
        const LoadedTensor loaded = loadedOf(shape, randomEntries(shape, 300000, 3));
        const Plane plane = resolvePlane(*loaded.tensor, {});
        FrameRequest request{loaded.tensor,     loaded.summary,          plane,
                             plane.visible({}), {.reduce = Reduce::Max}, {64, 64}};
        const std::vector<IndexRange> layers{{3, 4}, {8, 16}, {69, 70}};
        const std::vector<BinGrid> grids = binLayers(request, 2, layers, {});
        const Profile profile = profileOf(*loaded.tensor, 2, plane.selection, Part::Real);
        for (std::size_t k = 0; k < layers.size(); ++k) {
            request.plane.selection[2] = layers[k];
            const BinGrid scanned = binEntries(request, {});
            QCOMPARE(grids[k].entries(), scanned.entries());
            QCOMPARE(grids[k].number(7, 9), scanned.number(7, 9));
        }
        QCOMPARE(profile.counts[69], grids[2].entries());
        const std::vector<double> sums = edgeProfiles(*loaded.tensor, grids[2], Part::Real)[0].sums;
        QCOMPARE(std::reduce(sums.begin(), sums.end()), profile.sums[69]);
    }
};

TENSCOPE_TEST(LibraryTest);

} // namespace tenscope::test

#include "LibraryTest.moc"

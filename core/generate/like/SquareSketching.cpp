#include "core/generate/like/SquareSketching.h"

#include <map>
#include <ranges>
#include <unordered_map>

namespace tenscope {
namespace {

struct IndexEntries {
    bool onDiagonal = false;
    std::array<std::uint32_t, SquareSketch::kSorts> counts = {};
};

std::vector<SquareSketch::IndexClass> indexClassesOf(const std::unordered_map<Index, IndexEntries>& indices,
                                                     const Sketch& sketch)
{
    std::map<std::array<std::uint64_t, 5>, SquareSketch::IndexClass> found;
    for (const auto& [index, own] : indices) {
        // Classes are twice as wide as a mode's, since they have three dimensions.
        const auto classOf = [&](std::size_t sort) {
            return own.counts[sort] < 6 ? own.counts[sort] : 3 + (magnitudeClassOf(own.counts[sort]) / 2);
        };
        const std::uint64_t bin = sketch.binOf(0, index);
        SquareSketch::IndexClass& all = found[{bin, own.onDiagonal ? 1U : 0U, classOf(0), classOf(1), classOf(2)}];
        all = {bin,
               all.indices + 1,
               own.onDiagonal,
               {all.entries[0] + own.counts[0], all.entries[1] + own.counts[1], all.entries[2] + own.counts[2]}};
    }
    std::vector<SquareSketch::IndexClass> classes;
    std::ranges::copy(found | std::views::values, std::back_inserter(classes));
    return classes;
}

class SquareTally {
public:
    SquareTally(const SparseTensor& matrix, const Sketch& sketch) : m_matrix(matrix), m_sketch(sketch) {}

    void add(std::uint32_t entry)
    {
        const Index row = m_matrix.indices(0)[entry];
        const Index column = m_matrix.indices(1)[entry];
        m_places[row == column ? 0 : 1].push_back(entry);
        if (row == column) {
            m_indices[row].onDiagonal = true;
            return;
        }
        const EntryBatch image = m_matrix.at(std::array{column, row});
        const bool isPair = image.size > 0;
        ++m_indices[row].counts[isPair ? 0 : 1];
        m_indices[column].counts[2] += isPair ? 0 : 1;
        if (isPair && row < column) {
            const std::complex<double> own = valueOf(m_matrix.entries(), entry);
            const std::array images{own, -own, std::conj(own)};
            std::ranges::transform(m_mirrored, images, m_mirrored.begin(), [&](double count, auto value) {
                return count + (value == valueOf(image, 0) ? 1 : 0);
            });
            ++m_pairs;
        } else {
            addToStrip(isPair, row, column);
        }
    }

    SquareSketch finish() const
    {
        const auto* usual = std::ranges::max_element(m_mirrored);
        SquareSketch square{indexClassesOf(m_indices, m_sketch),
                            {},
                            static_cast<SquareSketch::Mirror>(usual - m_mirrored.begin()),
                            *usual / std::max(m_pairs, 1.0),
                            ComplexLaw::of(m_matrix.entries(), m_places[0]),
                            ComplexLaw::of(m_matrix.entries(), m_places[1])};
        std::ranges::copy(m_strips | std::views::values, std::back_inserter(square.strips));
        return square;
    }

private:
    void addToStrip(bool isPair, Index row, Index column)
    {
        const std::uint64_t distance = std::max(row, column) - std::min(row, column);
        const SquareSketch::Strip own{
            isPair, row > column, m_sketch.binOf(0, row), m_sketch.binOf(0, column), distance, distance, 0};
        const std::uint64_t ofDistance =
            distance > reachOfDiagonal(m_sketch) ? UINT64_MAX : (magnitudeClassOf(distance) + 1) / 2;
        SquareSketch::Strip& strip =
            m_strips
                .try_emplace({ofDistance, own.rowBin, own.columnBin, (isPair ? 2U : 0U) + (own.areBelow ? 1U : 0U)},
                             own)
                .first->second;
        strip.nearest = std::min(strip.nearest, distance);
        strip.farthest = std::max(strip.farthest, distance);
        ++strip.count;
    }

    const SparseTensor& m_matrix;
    const Sketch& m_sketch;
    std::unordered_map<Index, IndexEntries> m_indices;
    /// The nearest to the diagonal first.
    std::map<std::array<std::uint64_t, 4>, SquareSketch::Strip> m_strips;
    /// Of the entries on the diagonal, and off it.
    std::array<std::vector<std::uint32_t>, 2> m_places;
    /// For each way to mirror.
    std::array<double, 3> m_mirrored = {};
    double m_pairs = 0;
};

} // namespace

SquareSketch sketchSquare(const SparseTensor& matrix, const Sketch& sketch, const Context& context)
{
    SquareTally tally(matrix, sketch);
    for (std::uint32_t entry = 0; entry < matrix.nnz(); ++entry) {
        context.checkpoint();
        tally.add(entry);
    }
    return tally.finish();
}

} // namespace tenscope

#include "core/generate/RandomPermutation.h"
#include "core/generate/like/LookAlikes.h"
#include "core/generate/like/Quotas.h"
#include "core/generate/like/SquareSketching.h"
#include "core/generate/like/TupleCounts.h"
#include "core/tensor/build/EntryFeed.h"

#include <numeric>
#include <utility>

namespace tenscope {
namespace {

using Strip = SquareSketch::Strip;
using MatrixCell = std::array<Index, 2>;

MatrixCell lowerOf(MatrixCell cell)
{
    return {std::max(cell[0], cell[1]), std::min(cell[0], cell[1])};
}

/// Each index gets quotas of entries from its class. The strips are then filled from the diagonal outward: a row is
/// drawn by its quota, and takes the nearest column with a quota at about the strip's distance.
class SquareDealing {
public:
    SquareDealing(const LookAlikeRequest& request, const SquareSketch& square, const Context& context)
        : m_sketch(request.sketch), m_square(square), m_side(request.shape[0]), m_count(request.entries),
          m_scale(static_cast<double>(m_side) / static_cast<double>(m_sketch.shape[0])), m_context(context),
          m_dealer(request.seed), m_taken(m_count + 1)
    {
        for (const Strip& strip : square.strips) {
            m_offDiagonal[strip.arePairs ? 1 : 0] += static_cast<double>(strip.count) * (strip.arePairs ? 2 : 1);
            for (const bool below : {strip.areBelow, strip.areBelow && !strip.arePairs}) {
                m_band[below ? 1 : 0] = std::max(m_band[below ? 1 : 0], scaled(strip.farthest));
            }
        }
    }

    void run(EntrySink& sink)
    {
        const double growth = chooseIndices();
        std::array<RunningRounder, 2> round;
        std::uint64_t pairs = 0;
        for (const Strip& strip : m_square.strips) {
            const std::uint64_t count = round[strip.arePairs ? 1 : 0](static_cast<double>(strip.count) * growth);
            pairs += strip.arePairs ? count : 0;
            for (std::uint64_t done = 0; done < count && missing() >= (strip.arePairs ? 2 : 1); ++done) {
                m_context.checkpoint();
                placeIn(strip);
            }
        }
        feedHubs(Pairs);
        feedHubs(Singles);
        const bool isSymmetric = m_offDiagonal[0] == 0;
        fillAnywhere(true, isSymmetric ? missing() / 2 : std::min(pairs - m_cells[Pairs].size(), missing() / 2));
        fillAnywhere(false, isSymmetric ? 0 : missing());
        fillDiagonal();
        feed(sink);
    }

private:
    enum Sort : std::uint8_t { Pairs, Singles, Diagonal };

    std::uint64_t scaled(std::uint64_t distance) const
    {
        return std::clamp<std::uint64_t>(std::llround(static_cast<double>(distance) * m_scale), 1,
                                         std::max<std::uint64_t>(m_side - 1, 1));
    }
    std::uint64_t missing() const
    {
        return m_count - (2 * m_cells[Pairs].size()) - m_cells[Singles].size() - m_cells[Diagonal].size();
    }

    /// Gives each class its indices, and those their quotas and their entries on the diagonal. Returns the factor by
    /// which the entries off the diagonal grow.
    double chooseIndices()
    {
        double indices = 0;
        for (const SquareSketch::IndexClass& own : m_square.classes) {
            indices += static_cast<double>(own.indices);
        }
        const double most = 2 * static_cast<double>(m_count) / std::max(indices, 1.0);
        std::vector<std::pair<Index, const SquareSketch::IndexClass*>> chosen;
        for (std::uint64_t bin = 0, free = 0; bin < m_sketch.binsOf(0); ++bin) {
            IndexRange range = m_sketch.rangeOf(0, bin, m_side);
            range.begin = std::min(std::max(range.begin, std::exchange(free, range.end)), range.end);
            const double scale = std::min(static_cast<double>(range.size()) /
                                              static_cast<double>(m_sketch.rangeOf(0, bin, m_sketch.shape[0]).size()),
                                          most);
            const RandomPermutation places(std::max<std::uint64_t>(range.size(), 1), RandomStream(m_dealer.next()), 0);
            const std::size_t first = chosen.size();
            RunningRounder round;
            for (const SquareSketch::IndexClass& own : m_square.classes) {
                for (auto left = own.bin == bin ? round(static_cast<double>(own.indices) * scale) : 0;
                     left > 0 && chosen.size() - first < range.size(); --left) {
                    chosen.emplace_back(static_cast<Index>(range.begin + places(chosen.size() - first)), &own);
                }
            }
            m_binEnds.push_back(static_cast<std::uint32_t>(chosen.size()));
        }
        std::ranges::sort(chosen);
        // With far fewer entries per index than the original has, the diagonal keeps its share and not its length.
        const double diagonal =
            static_cast<double>(m_count) *
            (1 - ((m_offDiagonal[0] + m_offDiagonal[1]) / std::max(static_cast<double>(m_sketch.entries), 1.0)));
        const auto whole = static_cast<double>(
            std::ranges::count_if(chosen, [](const auto& index) { return index.second->onDiagonal; }));
        const bool keepsAll = whole <= diagonal + (0.05 * static_cast<double>(m_count));
        for (const auto& [index, own] : chosen) {
            m_indices.push_back(index);
            if (own->onDiagonal && missing() > 0 && (keepsAll || Draw::unit(m_dealer.next()) * whole < diagonal)) {
                take({index, index}, Diagonal);
            }
        }
        const double growth = static_cast<double>(missing()) / std::max(m_offDiagonal[0] + m_offDiagonal[1], 1.0);
        for (std::size_t sort = 0; sort < SquareSketch::kSorts; ++sort) {
            std::vector<double> shares;
            std::ranges::transform(chosen, std::back_inserter(shares), [sort](const auto& index) {
                return static_cast<double>(index.second->entries[sort]) / static_cast<double>(index.second->indices);
            });
            const double factor = growth * m_offDiagonal[sort == 0 ? 1 : 0] /
                                  std::max(std::accumulate(shares.begin(), shares.end(), 0.0), 1e-9);
            std::vector<std::int32_t> quotas(chosen.size());
            RunningRounder round;
            for (std::size_t place = 0; place < quotas.size(); ++place) {
                quotas[place] = static_cast<std::int32_t>(round(shares[place] * factor));
            }
            m_quotas.emplace_back(std::move(quotas), m_binEnds);
        }
        return growth;
    }

    /// A single entry stays single, since its mirror image counts as taken.
    bool take(MatrixCell cell, Sort sort)
    {
        if (!m_taken.take(lowerOf(cell))) {
            return false;
        }
        m_cells[sort].push_back(cell);
        return true;
    }

    bool isInBand(MatrixCell cell, bool arePairs) const
    {
        const std::uint64_t distance = lowerOf(cell)[0] - lowerOf(cell)[1];
        return distance > 0 &&
               distance <= (arePairs ? std::min(m_band[0], m_band[1]) : m_band[cell[0] > cell[1] ? 1 : 0]);
    }

    bool takeInBand(MatrixCell cell, bool arePairs)
    {
        return isInBand(cell, arePairs) && take(cell, arePairs ? Pairs : Singles);
    }

    /// Of the first index from this one on that gets entries, or else of the last.
    std::uint32_t placeOf(std::uint64_t index) const
    {
        const std::size_t found = m_indices.size() == m_side
                                      ? index
                                      : std::ranges::lower_bound(m_indices, index, std::less<>()) - m_indices.begin();
        return static_cast<std::uint32_t>(std::min(found, m_indices.size() - 1));
    }

    /// By its quota, or else any of the bin.
    std::optional<std::uint32_t> drawPlace(Quotas& quotas, std::uint64_t bin, bool mayExceed)
    {
        const IndexRange places{bin == 0 ? 0 : m_binEnds[bin - 1], m_binEnds[bin]};
        const auto place = mayExceed ? std::nullopt : quotas.draw(bin, m_dealer);
        return place || places.size() == 0 ? place : static_cast<std::uint32_t>(m_dealer.within(places));
    }

    std::optional<std::uint32_t> drawNear(Quotas& columns, std::uint32_t row, const Strip& strip, bool mayExceed)
    {
        const std::uint64_t distance =
            m_dealer.within({std::min(scaled(strip.nearest - 1) + (strip.nearest > 1 ? 1 : 0), scaled(strip.nearest)),
                             scaled(strip.farthest) + 1});
        const std::uint64_t index = m_indices[row];
        const std::uint64_t wanted = strip.areBelow ? index - std::min(index, distance) : index + distance;
        const std::uint32_t place = placeOf(wanted);
        return mayExceed ? place : columns.nextFrom(place, m_dealer.below(2) == 0);
    }

    /// Each attempt asks for less: that the column is near and in its bin, then either, and then not even a quota.
    void placeIn(const Strip& strip)
    {
        Quotas& rows = m_quotas[strip.arePairs ? 0 : 1];
        Quotas& columns = m_quotas[strip.arePairs ? 0 : 2];
        const bool isNear = strip.nearest <= reachOfDiagonal(m_sketch);
        const IndexRange columnBin = m_sketch.rangeOf(0, strip.columnBin, m_side);
        for (int attempt = 0; attempt < 96; ++attempt) {
            // A hub, which may be the row or the column, keeps its quota while its partner goes beyond its own.
            const auto row = drawPlace(rows, strip.rowBin, attempt >= 16 && attempt % 4 < 2);
            const bool mayExceed = attempt >= 88 || (attempt >= 16 && attempt % 4 >= 2);
            const bool goesNear = isNear && (attempt < 12 || attempt % 2 == 0);
            const auto column = row && goesNear ? drawNear(columns, *row, strip, mayExceed)
                                                : drawPlace(columns, strip.columnBin, mayExceed);
            if (row && column && (attempt >= 8 || columnBin.contains(m_indices[*column])) &&
                takeInBand({m_indices[*row], m_indices[*column]}, strip.arePairs)) {
                rows.use(*row);
                columns.use(*column);
                return;
            }
        }
    }

    /// A row that needs most of the columns finds them taken. It gets entries from rows of its bin that lack less.
    void feedHubs(Sort sort)
    {
        std::vector<MatrixCell>& cells = m_cells[sort];
        for (std::size_t turn = 0; turn < (cells.size() < 100'000 ? 16 : 4) * cells.size(); ++turn) {
            m_context.checkpoint();
            MatrixCell& cell = cells[turn / 2 % cells.size()];
            const std::size_t end = turn % 2;
            Quotas& quotas = m_quotas[sort == Pairs ? 0 : 1 + end];
            const std::uint32_t giver = placeOf(cell[end]);
            const auto taker = quotas.draw(std::ranges::upper_bound(m_binEnds, giver) - m_binEnds.begin(), m_dealer);
            if (!taker || quotas.leftAt(*taker) <= (quotas.leftAt(giver) < 0 ? 0 : 8 + (8 * quotas.leftAt(giver)))) {
                continue;
            }
            MatrixCell moved = cell;
            moved[end] = m_indices[*taker];
            if (isInBand(moved, sort == Pairs) && m_taken.take(lowerOf(moved))) {
                m_taken.remove(TupleCounts::hashOf(lowerOf(std::exchange(cell, moved))));
                quotas.use(*taker);
                quotas.giveBack(giver);
            }
        }
    }

    /// For what found no place in its strip: at random in the band while that works, and then from the diagonal
    /// outward.
    void fillAnywhere(bool arePairs, std::uint64_t count)
    {
        for (int failures = 0; count > 0 && failures < 64;) {
            m_context.checkpoint();
            const std::uint64_t row = m_dealer.below(m_side);
            const std::uint64_t column =
                m_dealer.within({row - std::min(row, m_band[1]), std::min(row + m_band[0] + 1, m_side)});
            const bool isPlaced = takeInBand({static_cast<Index>(row), static_cast<Index>(column)}, arePairs);
            count -= isPlaced ? 1 : 0;
            failures = isPlaced ? 0 : failures + 1;
        }
        for (std::uint64_t distance = 1; count > 0 && distance < m_side; ++distance) {
            m_context.checkpoint();
            for (std::uint64_t low = 0; count > 0 && low + distance < m_side; ++low) {
                const auto high = static_cast<Index>(low + distance);
                const bool isBelow = arePairs || m_band[1] >= m_band[0];
                count -= take({isBelow ? high : static_cast<Index>(low), isBelow ? static_cast<Index>(low) : high},
                              arePairs ? Pairs : Singles)
                             ? 1
                             : 0;
            }
        }
    }

    /// In a matrix that is nearly full, the rest must go on the diagonal, and then opposite single entries.
    void fillDiagonal()
    {
        for (std::uint64_t index = 0; missing() > (m_cells[Diagonal].empty() ? 1 : 0) && index < m_side; ++index) {
            take({static_cast<Index>(index), static_cast<Index>(index)}, Diagonal);
        }
        for (; missing() > 0 && !m_cells[Singles].empty(); m_cells[Singles].pop_back()) {
            m_cells[Pairs].push_back(m_cells[Singles].back());
        }
    }

    void feed(EntrySink& sink)
    {
        const bool isComplex = m_sketch.kind == ValueKind::Complex;
        const auto deal = [&](const ComplexLaw& own, std::size_t count) {
            const ComplexLaw& law = own.real.atoms.empty() && own.real.knots.empty() ? m_sketch.values : own;
            const std::vector<double> real = law.real.deal(count, m_dealer);
            const std::vector<double> imaginary =
                isComplex ? law.imaginary.deal(count, m_dealer) : std::vector<double>(count);
            std::vector<std::complex<double>> values(count);
            std::ranges::transform(real, imaginary, values.begin(),
                                   [](double a, double b) { return std::complex(a, b); });
            return values;
        };
        EntryFeed feed(sink, {2, isComplex}, m_context);
        const auto addAll = [&](const std::vector<MatrixCell>& cells, const std::vector<std::complex<double>>& values) {
            for (std::size_t place = 0; place < cells.size(); ++place) {
                feed.add(cells[place].data(), values[place].real(), values[place].imag());
            }
        };
        addAll(m_cells[Diagonal], deal(m_square.diagonal, m_cells[Diagonal].size()));
        addAll(m_cells[Singles], deal(m_square.offDiagonal, m_cells[Singles].size()));
        std::vector<MatrixCell>& pairs = m_cells[Pairs];
        const std::vector<std::complex<double>> values = deal(m_square.offDiagonal, pairs.size());
        std::vector<std::complex<double>> images = deal(m_square.offDiagonal, pairs.size());
        addAll(pairs, values);
        for (std::size_t place = 0; place < pairs.size(); ++place) {
            std::swap(pairs[place][0], pairs[place][1]);
            if (Draw::unit(m_dealer.next()) < m_square.mirrorShare) {
                images[place] = std::array{values[place], -values[place], std::conj(values[place])}.at(
                    static_cast<std::size_t>(m_square.mirror));
            }
        }
        addAll(pairs, images);
        feed.flush();
    }

    const Sketch& m_sketch;
    const SquareSketch& m_square;
    std::uint64_t m_side;
    std::uint64_t m_count;
    double m_scale;
    const Context& m_context;
    Dealer m_dealer;
    TupleCounts m_taken;
    /// The sketch's single entries, and its entries in pairs.
    std::array<double, 2> m_offDiagonal = {};
    /// Above the diagonal, and below it.
    std::array<std::uint64_t, 2> m_band = {};
    /// Those that get entries, in order, and where each bin's end among them.
    std::vector<Index> m_indices;
    std::vector<std::uint32_t> m_binEnds;
    std::vector<Quotas> m_quotas;
    /// By Sort. A pair is listed once.
    std::array<std::vector<MatrixCell>, 3> m_cells;
};

} // namespace

void dealSquare(const LookAlikeRequest& request, const SquareSketch& square, EntrySink& sink, const Context& context)
{
    SquareDealing(request, square, context).run(sink);
}

} // namespace tenscope

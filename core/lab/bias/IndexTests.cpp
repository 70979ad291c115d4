#include "core/lab/bias/IndexTests.h"

#include "core/base/Text.h"
#include "core/lab/bias/Periods.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace tenscope {
namespace {

const char* causeOfStretch(bool isStep, double ratio)
{
    if (!isStep) {
        return "a sum or a mean of draws, or a normal draw, where a uniform one is meant.";
    }
    // Modulo bias gives at most twice as much.
    return ratio > 2.3 ? "a loop that stops once it has enough entries, or a skewed draw."
                       : "modulo bias, as in rand() % n where n does not divide the range of rand(); or a skewed draw.";
}

/// The tests run from the most particular pattern to the most general. Indices that one has explained are left out of
/// the later ones, so that a fault is reported once.
class IndexJudge {
public:
    IndexJudge(IndexEvidence evidence, std::size_t mode, const Judging& judging)
        : m_evidence(std::move(evidence)), m_counts(m_evidence.counts), m_size(m_counts.size), m_mode(mode),
          m_name(judging.info.modeName(mode)), m_judging(judging)
    {
        m_evidence.ofIndex.dispersion *= judging.redundancy;
        m_evidence.ofStretch.dispersion *= judging.redundancy;
    }

    void run(bool isSizeInferred)
    {
        if (m_size < 2 || m_counts.total() == 0) {
            return;
        }
        if (const auto period = findPeriod(m_counts, m_evidence.ofStretch, m_name);
            period &&
            m_judging.offer(
                {"periodic",
                 {m_mode},
                 fmt::format("In {}, {}.", m_name, period->description),
                 "an index that is multiplied or has its low bits cut off, or the low bits of a weak random source.",
                 adjusted(period->p),
                 period->ratio},
                period->plot)) {
            return;
        }
        findGaps();
        findFaultyEdges(isSizeInferred ? 1 : 0);
        findSpike();
        findTrend();
        if (!m_hasFound && m_judging.redundancy == 1) {
            findScatter();
        }
    }

private:
    double adjusted(double p) const
    {
        return Judging::adjusted(p, 6 * static_cast<double>(m_judging.info.shape.order()));
    }
    static double lengthOf(IndexRange range) { return static_cast<double>(range.size()); }
    double rateIn(IndexRange range) const { return m_counts.countIn(range) / lengthOf(range); }
    const Noise& noiseOver(IndexRange range) const
    {
        return range.size() == 1 ? m_evidence.ofIndex : m_evidence.ofStretch;
    }

    bool offer(std::string_view kind, const std::string& message, const std::string& cause, double p, double ratio,
               const std::vector<IndexRange>& places)
    {
        if (!m_judging.offer({kind, {m_mode}, message, cause, adjusted(p), ratio, m_mode, places})) {
            return false;
        }

        std::ranges::copy(places, std::back_inserter(m_explained));
        m_hasFound = true;
        return true;
    }

    /// The entries and the indices of a range, less those that are explained.
    std::pair<double, double> unexplainedIn(IndexRange range) const
    {
        std::pair rest{m_counts.countIn(range), lengthOf(range)};
        for (const IndexRange explained : m_explained) {
            if (const IndexRange both{std::max(range.begin, explained.begin), std::min(range.end, explained.end)};
                both.begin < both.end) {
                rest = {rest.first - m_counts.countIn(both), rest.second - lengthOf(both)};
            }
        }
        return rest;
    }

    /// The indices on either side of a range, up to that many on each.
    std::array<IndexRange, 2> sidesOf(IndexRange range, std::uint64_t width) const
    {
        return {IndexRange{range.begin - std::min(width, range.begin), range.begin},
                {range.end, std::min(range.end + width, m_size)}};
    }

    /// By the side of the gap that has fewer entries.
    double chanceOfGap(IndexRange gap) const
    {
        double deviance = INFINITY;
        for (const IndexRange side : sidesOf(gap, 4 * gap.size())) {
            if (side.size() > 0) {
                deviance =
                    std::min(deviance, splitDeviance(0, lengthOf(gap), m_counts.countIn(side) - 1, lengthOf(side)));
            }
        }
        return noiseOver(gap).chanceOf(deviance);
    }

    void findGaps()
    {
        const std::vector<Index>& filled = m_counts.filled;
        for (const IndexRange gap :
             {IndexRange{0, filled.front()}, IndexRange{filled.back() + std::uint64_t{1}, m_size}}) {
            if (gap.size() == 0) {
                continue;
            }
            const char* end = gap.begin == 0 ? "first" : "last";
            offer("never-filled",
                  gap.size() == 1 ? fmt::format("The {} index of {} ({}) is never filled.", end, m_name,
                                                formatCount(toUser(gap.begin)))
                                  : fmt::format("The {} {} of {}, {}, are never filled.", end,
                                                formatShare(lengthOf(gap) / static_cast<double>(m_size), 2), m_name,
                                                describeIndices(gap)),
                  gap.size() == 1 ? "a bound that is off by one, such as a range that leaves out its end, or counting "
                                    "from 0 in one place and from 1 in another."
                                  : "the size of another mode as the bound, or a random number with too small a range, "
                                    "such as RAND_MAX.",
                  2 * chanceOfGap(gap), 0, {gap});
        }
        const double rate = rateIn({filled.front(), filled.back() + std::uint64_t{1}});
        std::vector<IndexRange> gaps;
        std::vector<std::string> names;
        double least = 1;
        for (std::size_t place = 1; place < filled.size(); ++place) {
            const IndexRange gap{filled[place - 1] + std::uint64_t{1}, filled[place]};
            const double p = lengthOf(gap) * rate < 3 ? 1 : chanceOfGap(gap) * static_cast<double>(filled.size());
            if (adjusted(p) <= kFalseAlarms) {
                gaps.push_back(gap);
                names.resize(std::min<std::size_t>(gaps.size(), 3), describeIndices(gap));
                least = std::min(least, p);
            }
        }
        offer("never-filled",
              fmt::format("Inside {}, no seed fills {}{}.", m_name, fmt::join(names, ", "),
                          gaps.size() > names.size()
                              ? ", and " + counted(gaps.size() - names.size(), "more gap", "more gaps")
                              : ""),
              "two ranges that do not meet, or a value that is skipped as a sentinel.", least, 0, gaps);
    }

    /// An edge's count, and what the indices beside it lead one to expect: at least and at most.
    struct Edge {
        IndexRange index;
        double count;
        double least;
        double most;
    };

    void findFaultyEdges(double atLastByInference)
    {
        if (m_size < 4) {
            return;
        }
        const auto width = static_cast<std::uint64_t>(
            std::clamp(100 / rateIn({0, m_size}), 1.0, std::max(static_cast<double>(m_size) / 16, 1.0)));
        const auto edgeAt = [&](std::uint64_t index, IndexRange near, IndexRange next) {
            // The trend of the neighbors may go on, or may level off.
            const auto [least, most] = std::minmax({rateIn(near), (2 * rateIn(near)) - rateIn(next)});
            const double count = m_counts.countIn(IndexRange::only(index)) - (index > 0 ? atLastByInference : 0);
            return Edge{IndexRange::only(index), count, least, most};
        };
        std::vector<Edge> high;
        std::vector<Edge> low;
        for (const Edge& edge :
             {edgeAt(0, {1, 1 + width}, {1 + width, 1 + (2 * width)}),
              edgeAt(m_size - 1, {m_size - 1 - width, m_size - 1}, {m_size - 1 - (2 * width), m_size - 1 - width})}) {
            if (edge.count > 1.15 * edge.most) {
                high.push_back({edge.index, edge.count, edge.most, edge.most});
            } else if (edge.count > 0 && edge.count < 0.8 * edge.least) {
                low.push_back({edge.index, edge.count, edge.least, edge.least});
            }
        }
        offerEdges(high, static_cast<double>(width), true);
        offerEdges(low, static_cast<double>(width), false);
    }

    void offerEdges(std::vector<Edge> edges, double width, bool arePiles)
    {
        const auto devianceOf = [&](const Edge& edge) {
            return splitDeviance(edge.count, 1, edge.most * width, width);
        };
        std::erase_if(edges, [&](const Edge& edge) { return devianceOf(edge) < 4 * m_evidence.ofIndex.dispersion; });
        if (edges.empty()) {
            return;
        }
        Edge all{{}, 0, 0, 0};
        std::vector<IndexRange> places;
        for (const Edge& edge : edges) {
            all = {edge.index, all.count + edge.count, 0, all.most + edge.most};
            places.push_back(edge.index);
        }
        const double ratio = all.count / std::max(all.most, 1 / width);
        const char* where = edges.size() == 2 ? "edges" : (all.index.begin == 0 ? "first index" : "last index");
        offer(arePiles ? "edge-pile-up" : "uneven",
              fmt::format(fmt::runtime(
                              arePiles ? "Entries pile up on the {} of {}, with {} what an index beside them gets."
                                       : "Entries are scarce on the {} of {}, with {} what an index beside them gets."),
                          where, m_name, formatRatio(ratio)),
              arePiles
                  ? "an index that is clipped into range where it should be drawn again, or a bound that wraps around."
                  : (ratio > 0.25 ? "round() where floor() is meant, which gives each end half a share."
                                  : "a bound that is off by one in the most common case."),
              m_evidence.ofIndex.chanceOf(devianceOf(all)), ratio, places);
    }

    void findSpike()
    {
        std::size_t fullest = 0;
        double most = 0;
        for (std::size_t place = 0; place < m_counts.filled.size(); ++place) {
            if (const Index index = m_counts.filled[place];
                index > 0 && index < m_size - 1 && m_counts.countAt(place) > most) {
                std::tie(fullest, most) = std::pair(index, m_counts.countAt(place));
            }
        }
        if (most == 0) {
            return;
        }
        const IndexRange spike = IndexRange::only(fullest);
        const auto sides = sidesOf(spike, static_cast<std::uint64_t>(std::max(100 / rateIn({0, m_size}), 2.0)));
        const IndexRange side = std::ranges::max(sides, {}, [this](IndexRange range) { return rateIn(range); });
        if (const double ratio = most / std::max(rateIn(side), 1 / lengthOf(side)); ratio > 1.3) {
            offer("uneven",
                  fmt::format("In {}, {} gets {} what its neighbors get.", m_name, describeIndices(spike),
                              formatRatio(ratio)),
                  "truncation toward zero of a draw around that index, or a default that stands in for failed draws.",
                  static_cast<double>(m_size) *
                      m_evidence.ofIndex.chanceOf(splitDeviance(most, 1, m_counts.countIn(side), lengthOf(side))),
                  ratio, {spike});
        }
    }

    double devianceOfStretch(IndexRange range) const
    {
        const auto [all, allIndices] = unexplainedIn({0, m_size});
        const auto [inside, insideIndices] = unexplainedIn(range);
        return splitDeviance(inside, insideIndices, all - inside, allIndices - insideIndices);
    }

    /// The stretch that differs most from the rest: first among coarse ones, and then with its ends moved ever less.
    IndexRange oddestStretch(std::uint64_t bins) const
    {
        IndexRange best;
        double most = 0;
        const auto consider = [&](IndexRange range) {
            if (const double deviance = range.begin < range.end && range.end <= m_size ? devianceOfStretch(range) : 0;
                deviance > most) {
                std::tie(best, most) = std::pair(range, deviance);
            }
        };
        for (std::uint64_t begin = 0; begin < bins; ++begin) {
            for (std::uint64_t end = begin + 1; end < bins; ++end) {
                consider({begin * m_size / bins, end * m_size / bins});
            }
        }
        for (std::uint64_t step = m_size / bins; step > 0; step = step * 3 / 4) {
            for (const std::uint64_t move : {step, -step}) {
                consider({best.begin, best.end + move});
                consider({best.begin == 0 ? 0 : best.begin + move, best.end});
            }
        }
        // A step is the simpler account, unless a bump fits clearly better.
        for (const IndexRange step : {IndexRange{0, best.end}, IndexRange{0, best.begin}}) {
            if (devianceOfStretch(step) > most - (8 * m_evidence.ofStretch.dispersion)) {
                return step;
            }
        }
        return best;
    }

    /// The deviance of a straight slope, and how many times as many entries it gives the last index as the first.
    std::pair<double, double> slopeOf(std::uint64_t bins) const
    {
        std::array<double, 3> ofIndices{};
        std::array<double, 2> ofEntries{};
        for (std::uint64_t bin = 0; bin < bins; ++bin) {
            const IndexRange range{bin * m_size / bins, (bin + 1) * m_size / bins};
            const auto [count, indices] = unexplainedIn(range);
            const double place =
                (static_cast<double>(range.begin) + (lengthOf(range) / 2)) / static_cast<double>(m_size);
            ofIndices = {ofIndices[0] + indices, ofIndices[1] + (indices * place),
                         ofIndices[2] + (indices * place * place)};
            ofEntries = {ofEntries[0] + count, ofEntries[1] + (count * place)};
        }
        const double middle = ofIndices[1] / ofIndices[0];
        const double spread = (ofIndices[2] / ofIndices[0]) - (middle * middle);
        if (ofEntries[0] <= 0 || spread <= 1e-9) {
            return {0, 1};
        }
        const double slope = ((ofEntries[1] / ofEntries[0]) - middle) / spread;
        return {slope * slope * spread * ofEntries[0],
                std::max(1 + (slope * (1 - middle)), 0.01) / std::max(1 - (slope * middle), 0.01)};
    }

    void findTrend()
    {
        const std::uint64_t bins = std::min<std::uint64_t>(m_size, m_explained.size() > 64 ? 8 : 48);
        const IndexRange stretch = oddestStretch(bins);
        const double deviance = devianceOfStretch(stretch);
        if (const auto [ofSlope, rise] = slopeOf(bins); ofSlope > deviance && m_size > 3) {
            offer("uneven",
                  fmt::format("Entries {} along {}: one end gets about {} what the other gets.",
                              rise > 1 ? "grow denser" : "thin out", m_name, formatRatio(std::max(rise, 1 / rise))),
                  "the smaller or the larger of two draws, a bound that depends on another index, or a loop that stops "
                  "once it has enough.",
                  2 * m_evidence.ofStretch.chanceOf(ofSlope), rise, {});
            return;
        }
        const auto [all, allIndices] = unexplainedIn({0, m_size});
        const auto [inside, insideIndices] = unexplainedIn(stretch);
        const double ratio = inside / insideIndices / (std::max(all - inside, 1.0) / (allIndices - insideIndices));
        const bool isStep = stretch.begin == 0;
        if (!isStep && stretch.begin == m_size - stretch.end && 8 * stretch.begin <= m_size && ratio > 1.6 &&
            ratio < 2.5) {
            offer("uneven",
                  fmt::format(
                      "Entries are scarce in the first and the last {} indices of {}, with {} what the others get.",
                      stretch.begin, m_name, formatRatio(1 / ratio)),
                  "round() where floor() is meant, which gives the block at each end half a share.",
                  static_cast<double>(bins * bins) / 4 * m_evidence.ofStretch.chanceOf(deviance), 1 / ratio,
                  {{0, stretch.begin}, {stretch.end, m_size}});
            return;
        }
        offer("uneven",
              fmt::format("{} {}: {} get{} {} what the others get.", m_name,
                          isStep ? "has a step" : (ratio > 1 ? "has a bump" : "has a dip"), describeIndices(stretch),
                          stretch.size() == 1 ? "s" : "", formatRatio(ratio))
                  .insert(0, "The profile of "),
              causeOfStretch(isStep, ratio),
              static_cast<double>(bins * bins) / 4 * m_evidence.ofStretch.chanceOf(deviance), ratio, {stretch});
    }

    /// Whether different seeds favor the same indices, in no simple pattern.
    void findScatter()
    {
        const auto size = static_cast<double>(m_size);
        const double ratio = m_evidence.collisionChance * size;
        const double expected = m_evidence.pairs / size;
        const double ofIndex = m_evidence.ofIndex.dispersion;
        const double ofStretch = m_evidence.ofStretch.dispersion;
        if (ratio <= 1) {
            return;
        }
        // The first bound holds where most indices have few entries, and the second where they have many.
        const double freedom = std::max(size * ofIndex / ofStretch, 1.0);
        const double p =
            std::max(Noise{ofIndex * ofStretch, m_evidence.ofStretch.freedom}.chanceOf(
                         countDeviance(ratio * expected, expected)),
                     chanceOfSquares(freedom * (1 + ((ratio - 1) * m_counts.total() / (size * ofIndex))), freedom));
        offer("uneven",
              fmt::format("All seeds favor the same scattered indices of {}: their chances vary by {}.", m_name,
                          formatShare(std::sqrt(ratio - 1), 2)),
              "a random number with few bits that is scaled to the mode's length, or a poor hash.", p, ratio, {});
    }

    IndexEvidence m_evidence;
    const PooledCounts& m_counts;
    std::uint64_t m_size;
    std::size_t m_mode;
    std::string m_name;
    const Judging& m_judging;
    std::vector<IndexRange> m_explained;
    bool m_hasFound = false;
};

} // namespace

void judgeIndices(IndexEvidence evidence, std::size_t mode, bool isSizeInferred, const Judging& judging)
{
    IndexJudge(std::move(evidence), mode, judging).run(isSizeInferred);
}

} // namespace tenscope

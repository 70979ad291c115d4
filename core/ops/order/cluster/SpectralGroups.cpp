#include "core/ops/order/cluster/SpectralGroups.h"

#include "core/base/Parallel.h"
#include "core/generate/RandomStream.h"
#include "core/ops/order/cluster/ScoreTable.h"
#include "core/platform/Vectorized.h"

#include <opencv2/core.hpp>

#include <optional>
#include <utility>

namespace tenscope {
namespace {

constexpr int kDimensions = 16;

struct SpectralPoint {
    Lanes low;
    Lanes high;

    const float* data() const { return reinterpret_cast<const float*>(this); }
    float operator[](int k) const { return data()[k]; }
    float& operator[](int k) { return reinterpret_cast<float*>(this)[k]; }

    [[gnu::always_inline]] void add(const SpectralPoint& other, float times)
    {
        low += times * other.low;
        high += times * other.high;
    }
};

/// They start at 0. Their memory has large pages, without which reading them at random is several times as slow.
class Points {
public:
    explicit Points(std::size_t count = 0) : m_column(Column<SpectralPoint>::ofSize(count)), m_size(count) {}

    std::size_t size() const { return m_size; }
    SpectralPoint& operator[](std::size_t index) { return m_column.data()[index]; }
    SpectralPoint* data() { return m_column.data(); }
    const SpectralPoint* data() const { return m_column.data(); }

private:
    Column<SpectralPoint> m_column;
    std::size_t m_size;
};

/// Adds to each target the sum of the points on its list, times its weight; or puts that in its place.
TENSCOPE_VECTORIZED void addListed(const IndexLists& lists, IndexRange keys, const SpectralPoint* points,
                                   const float* weights, bool replaces, SpectralPoint* targets)
{
    const std::span<const Index> items = lists.items();
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
        SpectralPoint sum{};
        for (std::size_t i = lists.startOf(key); i < lists.startOf(key + 1); ++i) {
            __builtin_prefetch(points + items[std::min(i + 24, items.size() - 1)]);
            sum.add(points[items[i]], 1);
        }
        SpectralPoint total = replaces ? SpectralPoint() : targets[key];
        total.add(sum, weights[key]);
        targets[key] = total;
    }
}

TENSCOPE_VECTORIZED void addOuterProducts(std::span<const SpectralPoint> points, SpectralPoint* rows)
{
    for (int row = 0; row < kDimensions; ++row) {
        SpectralPoint sum{};
        for (const SpectralPoint& point : points) {
            sum.add(point, point[row]);
        }
        rows[row].add(sum, 1);
    }
}

TENSCOPE_VECTORIZED void transformPoints(std::span<SpectralPoint> points, const SpectralPoint* rows)
{
    for (SpectralPoint& point : points) {
        SpectralPoint result{};
        for (int row = 0; row < kDimensions; ++row) {
            result.add(rows[row], point[row]);
        }
        point = result;
    }
}

/// Gives the points' coordinates unit length and right angles to each other. Those that depend on others become 0.
void orthonormalize(Points& points, const Context& context)
{
    constexpr std::size_t kBlock = 8192;
    constexpr std::size_t kCached = 256;
    std::vector<std::array<SpectralPoint, kDimensions>> parts((points.size() + kBlock - 1) / kBlock);
    const auto addBlock = [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin; first < end; first += kCached) {
            addOuterProducts({&points[first], std::min(kCached, end - first)}, parts[begin / kBlock].data());
        }
    };
    forEachBlock(points.size(), context, addBlock, kBlock);
    cv::Mat1d gram(kDimensions, kDimensions, 0.0);
    for (const auto& part : parts) {
        for (int cell = 0; cell < kDimensions * kDimensions; ++cell) {
            gram(cell / kDimensions, cell % kDimensions) += part[cell / kDimensions][cell % kDimensions];
        }
    }
    cv::Mat1d values;
    cv::Mat1d vectors;
    cv::eigen(gram, values, vectors);
    std::array<SpectralPoint, kDimensions> rows{};
    for (int k = 0; k < kDimensions && values(k) > 1e-7 * values(0); ++k) {
        for (int row = 0; row < kDimensions; ++row) {
            rows[row][k] = static_cast<float>(vectors(k, row) / std::sqrt(values(k)));
        }
    }
    forEachBlock(points.size(), context, [&](std::size_t begin, std::size_t end) {
        transformPoints({&points[begin], end - begin}, rows.data());
    });
}

/// One over each list's length, which is raised by the mean so that the shortest lists do not dominate.
std::vector<float> dampedWeights(const IndexLists& lists)
{
    const float mean = static_cast<float>(lists.items().size()) / static_cast<float>(lists.size());
    std::vector<float> weights(lists.size());
    for (std::size_t key = 0; key < weights.size(); ++key) {
        weights[key] = 1 / (static_cast<float>(lists[key].size()) + mean);
    }
    return weights;
}

/// The entries that share their fiber along a mode with others: their index, and a number for the fiber. It takes one
/// fiber in `stride`, but that one whole.
IndexColumns sharedFibers(const IndexColumns& entries, std::size_t mode, std::size_t stride, const Context& context)
{
    constexpr std::size_t kBlock = 16384;
    std::vector<std::vector<std::uint64_t>> parts((entries.size() + kBlock - 1) / kBlock);
    const auto pick = [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            std::uint64_t hash = 0;
            for (std::size_t other = 0; other < entries.order(); ++other) {
                hash = other == mode ? hash : scrambled(hash + kGoldenStep + entries.columns[other][i]);
            }
            if (Draw::below(hash, stride) == 0) {
                parts[begin / kBlock].push_back((hash << 32U) | entries.columns[mode][i]);
            }
        }
    };
    forEachBlock(entries.size(), context, pick, kBlock);
    std::vector<std::uint64_t> words;
    std::ranges::for_each(parts, [&](const auto& part) { words.insert(words.end(), part.begin(), part.end()); });
    sortWords(words, context);
    const auto continues = [&](std::size_t i) {
        return i > 0 && i < words.size() && words[i] >> 32U == words[i - 1] >> 32U;
    };
    IndexColumns shared;
    const std::span<Index> indices = shared.addColumn(words.size(), entries.lengths[mode], context);
    const std::span<Index> fibers = shared.addColumn(words.size(), 0, context);
    std::size_t count = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (continues(i) || continues(i + 1)) {
            shared.lengths[1] += continues(i) ? 0 : 1;
            indices[count] = static_cast<Index>(words[i]);
            fibers[count++] = static_cast<Index>(shared.lengths[1] - 1);
        }
    }
    shared.columns = {indices.first(count), fibers.first(count)};
    return shared;
}

/// The matrix of how alike any two of a mode's indices are. It is only applied, and never stored.
class Likeness {
public:
    Likeness(const IndexColumns& entries, const SlicedEntries& sliced, std::size_t mode, const Context& context)
        : m_context(context), m_scales(dampedWeights(sliced.slices(mode))), m_toItself(m_scales.size()),
          m_scaled(m_scales.size())
    {
        std::ranges::for_each(m_scales, [](float& scale) { scale = std::sqrt(scale); });
        for (std::size_t other = 0; other < entries.order(); ++other) {
            if (other != mode) {
                addTrait(sliced.lists(mode, other), sliced.lists(other, mode));
            }
        }
        if (entries.order() > 2) {
            m_fibers = sharedFibers(entries, mode, entries.size() / sliced.slices(mode).items().size(), context);
            const SlicedEntries& fibers = m_slicedFibers.emplace(m_fibers, context);
            addTrait(fibers.lists(0, 1), fibers.lists(1, 0));
        }
    }

    std::size_t work() const { return m_work; }

    void apply(Points& points)
    {

        forEachBlock(points.size(), m_context, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                (m_scaled[index] = SpectralPoint()).add(points[index], m_scales[index]);
                (points[index] = SpectralPoint()).add(m_scaled[index], -m_scales[index] * m_toItself[index]);
            }
        });
        for (const Trait& trait : m_traits) {
            gather(*trait.holders, m_scaled, trait.weights, true, m_shared);
            gather(*trait.held, m_shared, m_scales, false, points);
        }
    }

    /// In a matrix: the points of the other mode, as the last apply() has left them.
    Points takeOtherSide() { return std::move(m_shared); }

private:
    /// Something that entries can have in common: an index in another mode, or a fiber.
    struct Trait {
        const IndexLists* held;
        const IndexLists* holders;
        std::vector<float> weights;
    };

    void addTrait(const IndexLists& held, const IndexLists& holders)
    {
        const Trait& trait = m_traits.emplace_back(Trait{&held, &holders, dampedWeights(holders)});
        forEachInParallel(held.size(), m_context, [&](std::size_t index) {
            std::ranges::for_each(held[index], [&](Index item) { m_toItself[index] += trait.weights[item]; });
        });
        if (holders.size() > m_shared.size()) {
            m_shared = Points(holders.size());
        }
        m_work += (2 * held.items().size()) + (8 * (held.size() + holders.size()));
    }

    void gather(const IndexLists& lists, const Points& points, const std::vector<float>& weights, bool replaces,
                Points& targets) const
    {
        const auto addBlock = [&](std::size_t begin, std::size_t end) {
            addListed(lists, {begin, end}, points.data(), weights.data(), replaces, targets.data());
        };
        forEachBlock(lists.size(), m_context, addBlock, (lists.size() / 512) + 1);
    }

    const Context& m_context;
    std::vector<float> m_scales;
    /// What each entry has in common with itself, which tells nothing and is taken out.
    std::vector<float> m_toItself;
    Points m_scaled;
    IndexColumns m_fibers;
    std::optional<SlicedEntries> m_slicedFibers;
    std::vector<Trait> m_traits;
    std::size_t m_work = 0;
    Points m_shared;
};

/// Subspace iteration. The last two products are not normalized, which weights each eigenvector by its value squared.
Points leadingPoints(Likeness& likeness, std::size_t count, std::size_t allowedWork, const Context& context)
{
    Points points(count);
    forEachInParallel(count, context, [&](std::size_t index) {
        for (int k = 0; k < kDimensions; ++k) {
            points[index][k] =
                static_cast<float>(Draw::unit(scrambled(kGoldenStep * ((index * kDimensions) + k + 1))) - 0.5);
        }
    });
    for (std::size_t round = std::clamp<std::size_t>(allowedWork / likeness.work() / 2, 2, 20); round > 0; --round) {
        likeness.apply(points);
        likeness.apply(points);
        orthonormalize(points, context);
    }
    likeness.apply(points);
    likeness.apply(points);
    return points;
}

TENSCOPE_VECTORIZED void findNearest(std::span<const SpectralPoint> points, const ScoreTable& centers,
                                     std::uint8_t* groups)
{
    for (const SpectralPoint& point : points) {
        *groups++ = centers.bestWeighted(point.data());
    }
}

/// By the points' directions alone, since their lengths only tell how many entries an index has.
GroupNumbers groupsOfPoints(Points points, std::size_t count, const Context& context)
{
    constexpr std::size_t kMostTrained = 8192;
    forEachInParallel(points.size(), context, [&](std::size_t index) {
        const SpectralPoint point = std::exchange(points[index], SpectralPoint());
        points[index].add(point, 1 / std::sqrt(cv::normL2Sqr<float, float>(point.data(), kDimensions) + 1e-30F));
    });
    const std::size_t stride = ((points.size() - 1) / kMostTrained) + 1;
    cv::Mat1f trained(static_cast<int>(points.size() / stride), kDimensions);
    for (int row = 0; row < trained.rows; ++row) {
        std::copy_n(points[(row * stride) + (scrambled(row) % stride)].data(), kDimensions, trained[row]);
    }
    cv::Mat1i labels;
    cv::Mat1f centers;
    const cv::RNG usersState = std::exchange(cv::theRNG(), cv::RNG(1));
    cv::kmeans(trained, static_cast<int>(count), labels, {cv::TermCriteria::COUNT, 12, 0}, 1, cv::KMEANS_PP_CENTERS,
               centers);
    cv::theRNG() = usersState;

    // The nearest center c is the one with the greatest p · c − |c|² / 2.
    ScoreTable table(kDimensions, count);
    for (int center = 0; center < centers.rows; ++center) {
        table.setStart(center, -cv::normL2Sqr<float, float>(centers[center], kDimensions) / 2);
        for (int k = 0; k < kDimensions; ++k) {
            table.set(k, center, centers(center, k));
        }
    }
    GroupNumbers groups(points.size());
    forEachBlock(points.size(), context, [&](std::size_t begin, std::size_t end) {
        findNearest({&points[begin], end - begin}, table, &groups[begin]);
    });
    // The labels of k-means leave no group empty, even where points coincide.
    for (int row = 0; row < trained.rows; ++row) {
        groups[(row * stride) + (scrambled(row) % stride)] = static_cast<std::uint8_t>(labels(row));
    }
    return groups;
}

} // namespace

std::vector<GroupNumbers> spectralGroups(const IndexColumns& entries, const SlicedEntries& sliced,
                                         std::span<const std::size_t> counts, const Context& context)
{
    // A small tensor gets many iterations, and a large one few.
    constexpr std::size_t kAllowedWork = 180'000'000;
    std::vector<GroupNumbers> groups(entries.order());
    Points ofColumns;
    for (std::size_t mode = 0; mode < entries.order(); ++mode) {
        const std::size_t length = entries.lengths[mode];
        groups[mode].resize(length);
        if (counts[mode] == length) {
            std::ranges::copy(numbersBelow(length), groups[mode].begin());
        } else if (ofColumns.size() > 0) {
            groups[mode] = groupsOfPoints(std::exchange(ofColumns, Points()), counts[mode], context);
        } else if (counts[mode] > 1) {
            Likeness likeness(entries, sliced, mode, context);
            const std::size_t shares = entries.order() > 2 ? entries.order() : 1;
            groups[mode] =
                groupsOfPoints(leadingPoints(likeness, length, kAllowedWork / shares, context), counts[mode], context);
            ofColumns = entries.order() == 2 ? likeness.takeOtherSide() : Points();
        }
    }
    return groups;
}

} // namespace tenscope

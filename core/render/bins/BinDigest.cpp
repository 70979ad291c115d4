#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/render/bins/BinGrid.h"

#include <mutex>
// Finding a BinGrid's digest. Memory limits this, so all that is needed of a patch is found while it is in the cache.
namespace tenscope {
namespace {

/// Of `factor` times each count. No product is negative or near overflow, so this need only round.
TENSCOPE_VECTORIZED void findCountKeys(std::span<const std::uint64_t> counts, double factor, BinKey* keys)
{
    // No instruction converts four whole numbers to doubles, but those below 2^52 can be written into one.
    constexpr double kOffset = 0x1p52;
    constexpr std::uint64_t kHalf = std::uint64_t{1} << 31U;
    // A product must not round to the key of an absent bin.
    const double notTiny = std::max(factor, std::numeric_limits<double>::min());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double count = std::bit_cast<double>(counts[i] | std::bit_cast<std::uint64_t>(kOffset)) - kOffset;
        keys[i] = static_cast<BinKey>((std::bit_cast<std::uint64_t>(count * notTiny) + kHalf) >> 32U);
    }
}

TENSCOPE_VECTORIZED void findValueKeys(std::span<const std::uint64_t> counts, const double* values, double factor,
                                       BinKey* keys)
{
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const BinKey key = bin_key::of(values[i] * factor);
        keys[i] = counts[i] == 0 ? bin_key::kAbsent : key;
    }
}

/// Adds a row to its columns' counts, and returns its own.
TENSCOPE_VECTORIZED std::uint64_t addCounts(std::span<const std::uint64_t> row, std::uint64_t* columns)
{
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
        total += row[i];
        columns[i] += row[i];
    }
    return total;
}

/// An axis's bins, cut where their numbers on the whole mode are multiples of `side`.
std::vector<IndexRange> stretchesOf(const BinAxis& axis, std::size_t side)
{
    std::vector<IndexRange> stretches;
    for (std::uint64_t begin = 0; begin < axis.count(); begin = stretches.back().end) {
        stretches.push_back({begin, std::min(begin + side - ((axis.firstBin() + begin) % side), axis.count())});
    }
    return stretches;
}

void addStretch(std::span<std::uint64_t> totals, IndexRange stretch, const std::uint64_t* counts)
{
    const auto part = totals.subspan(stretch.begin, stretch.size());
    std::ranges::transform(part, std::span(counts, part.size()), part.begin(), std::plus());
}

} // namespace

const BinGrid::Digest& BinGrid::digest() const
{
    return m_digest ? *m_digest : m_digest.emplace(findDigest([](const Patch&) {}));
}

BinGrid::Digest BinGrid::findDigest(const std::function<void(const Patch&)>& prepare) const
{
    Digest digest{RecycledVector<BinKey>(m_totals.counts.size()),
                  {},
                  std::vector<std::uint64_t>(m_rows.count()),
                  std::vector<std::uint64_t>(m_columns.count())};
    const std::vector<IndexRange> down = stretchesOf(m_rows, Patch::kHeight);
    const std::vector<IndexRange> across = stretchesOf(m_columns, Patch::kWidth);
    std::mutex mutex;
    parallelFor(std::size_t{0}, down.size() * across.size(), [&](std::size_t number) {
        const IndexRange rows = down[number / across.size()];
        const IndexRange columns = across[number % across.size()];
        prepare({rows, columns});
        KeyTally tally;
        std::array<std::uint64_t, Patch::kHeight> rowCounts{};
        std::array<std::uint64_t, Patch::kWidth> columnCounts{};
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const std::size_t first = placeOf(rows.begin + k, columns.begin);
            const std::span keys(&digest.keys[first], columns.size());
            rowCounts[k] = addCounts({&m_totals.counts[first], columns.size()}, columnCounts.data());
            if (rowCounts[k] == 0) {
                std::ranges::fill(keys, bin_key::kAbsent);
            } else {
                findKeys(rows.begin + k, columns, keys.data());
                tally.add(KeyTally::of(keys));
            }
        }
        const std::scoped_lock lock(mutex);
        digest.tally.add(tally);
        addStretch(digest.rowCounts, rows, rowCounts.data());
        addStretch(digest.columnCounts, columns, columnCounts.data());
    });
    return digest;
}

void BinGrid::findKeys(std::size_t row, IndexRange columns, BinKey* keys) const
{
    const auto findOne = [&](std::size_t column) {
        keys[column - columns.begin] =
            count(row, column) == 0 ? bin_key::kAbsent : bin_key::of(shownNumber(row, column));
    };
    if (m_columns.count() < 3 || (m_quantity.show == Show::Value && m_quantity.reduce == Reduce::Mean) ||
        m_quantity.show == Show::Pattern) {
        for (std::size_t column = columns.begin; column < columns.end; ++column) {
            findOne(column);
        }
        return;
    }
    const auto height = static_cast<double>(m_rows.indicesOf(row).size());
    double factor = m_quantity.show == Show::Density
                        ? 1 / height / static_cast<double>(m_columns.indicesOf(1).size()) / m_depth
                        : 1;
    factor *= m_quantity.evensEdges && m_quantity.show == Show::Value ? m_rows.shortfallOf(row) : 1;
    const std::size_t first = placeOf(row, columns.begin);
    const std::span counts(&m_totals.counts[first], columns.size());
    if (m_totals.values.empty()) {
        findCountKeys(counts, factor, keys);
    } else {
        findValueKeys(counts, &m_totals.values[first], factor, keys);
    }
    // Only these can be cut short.
    for (const std::size_t column : {std::size_t{0}, m_columns.count() - 1}) {
        if (columns.contains(column)) {
            findOne(column);
        }
    }
}

} // namespace tenscope

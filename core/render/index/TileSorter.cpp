#include "core/base/Parallel.h"
#include "core/platform/ScratchArena.h"
#include "core/platform/SpillFile.h"
#include "core/render/index/TileIndex.h"

#include <bit>
#include <mutex>
#include <utility>
// Building a TileIndex: a radix sort of the points from the root down, and then the summaries from the leaves up.
namespace tenscope {
namespace {

std::vector<tiles::Level> tileLevelsFor(const TileKey& key, const Shape& shape)
{
    const auto bitsOf = [&](std::size_t mode) { return static_cast<int>(std::bit_width(key.selection[mode].end - 1)); };
    std::uint64_t layers = 1;
    std::ranges::for_each(key.layerModes, [&](std::size_t mode) { layers *= shape[mode]; });
    const int rowBits = std::max(bitsOf(key.rowMode), bitsOf(key.columnMode) + key.skew);
    std::vector<tiles::Level> levels{{static_cast<int>(std::bit_width(layers - 1)),
                                      std::max(rowBits, tiles::kSummaryBits),
                                      std::max(rowBits - key.skew, tiles::kSummaryBits)}};
    while (levels.back().bits() > 2 * tiles::kSummaryBits) {
        tiles::Level next = levels.back();
        if (next.layerBits > 0) {
            next.layerBits = std::max(next.layerBits - 2, 0);
        } else {
            next = {0, std::max(next.rowBits - 1, tiles::kSummaryBits),
                    std::max(next.columnBits - 1, tiles::kSummaryBits)};
        }
        levels.push_back(next);
    }
    return levels;
}

/// One pass of the sort: it tells a point's bucket, the node some levels down that holds it. The buckets of each node
/// on the way are neighbors.
class TilePass {
public:
    TilePass(std::span<const tiles::Level> levels, std::size_t depth, std::size_t points) : lastDepth(depth)
    {
        const int most = std::min(static_cast<int>(std::bit_width(points / tiles::kCrowd)) + 3, 10);
        while (lastDepth + 1 < levels.size() && levels[depth].bits() - levels[lastDepth + 1].bits() <= most) {
            ++lastDepth;
        }
        m_to = levels[lastDepth];
        m_gained = {levels[depth].layerBits - m_to.layerBits, levels[depth].rowBits - m_to.rowBits,
                    levels[depth].columnBits - m_to.columnBits};
        m_buckets.resize(std::size_t{1} << m_gained.bits());
        for (std::size_t digit = 0; digit < m_buckets.size(); ++digit) {
            std::size_t bucket = 0;
            for (std::size_t k = depth; k < lastDepth; ++k) {
                const auto append = [&](int tiles::Level::* side, int at) {
                    const int width = levels[k].*side - levels[k + 1].*side;
                    bucket = (bucket << width) | lowBits(digit >> (at + levels[k + 1].*side - m_to.*side), width);
                };
                append(&tiles::Level::layerBits, m_gained.rowBits + m_gained.columnBits);
                append(&tiles::Level::rowBits, m_gained.columnBits);
                append(&tiles::Level::columnBits, 0);
            }
            m_buckets[digit] = static_cast<std::uint16_t>(bucket);
        }
    }

    std::size_t buckets() const { return m_buckets.size(); }

    /// A digit is quicker to find than a bucket, and stands for one.
    template <class Point>
    void findDigits(std::span<const Point> points, std::uint32_t* digits) const
    {
        const auto maskOf = [](int shift, int width) { return shift < 32 ? (1U << width) - 1 : 0; };
        const tiles::Level gained = m_gained;
        const tiles::Level to{std::min(m_to.layerBits, 31), std::min(m_to.rowBits, 31), std::min(m_to.columnBits, 31)};
        const std::array masks{maskOf(m_to.layerBits, gained.layerBits), maskOf(m_to.rowBits, gained.rowBits),
                               maskOf(m_to.columnBits, gained.columnBits)};
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::uint32_t layer = (static_cast<std::uint32_t>(points[i].layer()) >> to.layerBits) & masks[0];
            const std::uint32_t row = (points[i].words[0] >> to.rowBits) & masks[1];
            digits[i] = (((layer << gained.rowBits) | row) << gained.columnBits) |
                        ((points[i].words[1] >> to.columnBits) & masks[2]);
        }
    }

    /// Turns each stripe's counts per digit into the places where its points go. Returns where each bucket starts.
    std::vector<std::size_t> place(std::vector<std::vector<std::size_t>>& stripes, std::size_t first) const
    {
        std::vector<std::size_t> digitOf(buckets());
        for (std::size_t digit = 0; digit < buckets(); ++digit) {
            digitOf[m_buckets[digit]] = digit;
        }
        std::vector<std::size_t> starts{first};
        for (const std::size_t digit : digitOf) {
            for (auto& counts : stripes) {
                first += std::exchange(counts[digit], first);
            }
            starts.push_back(first);
        }
        return starts;
    }

    std::size_t lastDepth;

private:
    static std::size_t lowBits(std::size_t number, int width) { return number & ((std::size_t{1} << width) - 1); }

    tiles::Level m_to{};
    tiles::Level m_gained{};
    std::vector<std::uint16_t> m_buckets;
};

} // namespace

template <class Point>
class TileSorter {
public:
    TileSorter(TileIndex& index, const SparseTensor& tensor, const Context& context)
        : m_index(index), m_key(index.m_key), m_shape(tensor.shape()), m_entries(tensor.candidates(m_key.selection)),
          m_filter(m_key.selection, tensor.shape()), m_context(context),
          m_scratch(m_entries.size * sizeof(Point), context.spill)
    {
    }

    void build()
    {
        if (m_entries.size > UINT32_MAX) {
            throw LimitError("an index holds fewer than 2^32 entries");
        }
        // The points may need as much again while they are sorted; the summaries get what is left.
        const std::size_t pointBytes = m_entries.size * sizeof(Point);
        requireRoomForColumns(m_context, 2.25 * static_cast<double>(pointBytes), "an index");
        m_cellRoom = std::min((std::max<std::uint64_t>(roomForColumns(m_context), 2 * pointBytes) - (2 * pointBytes)) /
                                  sizeof(SummaryCell),
                              4 * m_entries.size);
        m_index.m_points = Column<std::byte>::ofSize(pointBytes, m_context.spill);
        m_index.m_cells = Column<std::byte>(m_cellRoom * sizeof(SummaryCell), m_context.spill);
        const TilePass pass(m_index.m_levels, 0, m_entries.size);
        const auto starts =
            partition(m_entries.size, 0, pass, [&](std::size_t begin, std::size_t end, bool whole, Point* room) {
                return gather(m_entries.part(begin, end), whole, room);
            });
        grow(m_index.m_root, pass, starts);
        m_index.m_pointBytes = starts.back() * sizeof(Point);
        m_index.m_cellBytes = m_cellCount * sizeof(SummaryCell);
    }

private:
    using SummaryCell = tiles::Record<false, Point::kValued>;
    static constexpr std::size_t kBlock = 1024;

    Point* points() const { return reinterpret_cast<Point*>(m_index.m_points.data()); }
    SummaryCell* cells() const { return reinterpret_cast<SummaryCell*>(m_index.m_cells.data()); }

    std::span<const Point> gather(const EntryBatch& block, bool withValues, Point* room) const
    {
        const Index* rows = block.indices[m_key.rowMode];
        const Index* columns = block.indices[m_key.columnMode];
        const std::size_t size = block.size;
        for (std::size_t i = 0; i < size; ++i) {
            room[i] = {{rows[i], columns[i]}};
        }
        if constexpr (Point::kLayered) {
            for (const std::size_t mode : m_key.layerModes) {
                const auto length = static_cast<Index>(m_shape[mode]);
                const Index* indices = block.indices[mode];
                for (std::size_t i = 0; i < size; ++i) {
                    room[i].words[2] = (room[i].words[2] * length) + indices[i];
                }
            }
        }
        const bool plain = m_key.part == Part::Real && block.imaginary == nullptr;
        for (std::size_t i = 0; Point::kValued && withValues && i < size; ++i) {
            room[i].setValue(plain && std::isfinite(block.values[i]) ? block.values[i]
                                                                     : partOfEntry(block, i, m_key.part));
        }
        if (m_filter.passesAll()) {
            return {room, size};
        }
        std::array<std::uint32_t, kBlock> outside{};
        m_filter.markOutside(block, outside.data());
        std::size_t count = 0;
        for (std::size_t i = 0; i < size; ++i) {
            room[count] = room[i];
            count += outside[i] == 0 ? 1 : 0;
        }
        return {room, count};
    }

    /// Sorts the points that `source` gives for `size` places into their buckets, from the place `first` on. It is
    /// asked for all of them to be counted, and then again for them to be moved.
    template <class Source>
    std::vector<std::size_t> partition(std::size_t size, std::size_t first, const TilePass& pass,
                                       const Source& source) const
    {
        constexpr std::size_t kStripe = std::size_t{1} << 21U;
        std::vector stripes((size + kStripe - 1) / kStripe, std::vector<std::size_t>(pass.buckets()));
        const auto forEachPoint = [&](bool whole, const auto& visit) {
            parallelFor(std::size_t{0}, stripes.size(), [&](std::size_t stripe) {
                std::array<Point, kBlock> room{};
                std::array<std::uint32_t, kBlock> digits{};
                std::size_t* cursors = stripes[stripe].data();
                for (std::size_t begin = stripe * kStripe; begin < std::min((stripe + 1) * kStripe, size);
                     begin += kBlock) {
                    m_context.checkpoint();
                    const std::span<const Point> block =
                        source(begin, std::min(begin + kBlock, size), whole, room.data());
                    pass.findDigits(block, digits.data());
                    for (std::size_t i = 0; i < block.size(); ++i) {
                        visit(cursors[digits[i]]++, block[i]);
                    }
                }
            });
        };
        forEachPoint(false, [](std::size_t, const Point&) {});
        std::vector<std::size_t> starts = pass.place(stripes, first);
        forEachPoint(true, [target = points()](std::size_t place, const Point& point) {
            // The processor cannot foresee a thousand streams.
            __builtin_prefetch(target + place + (64 / sizeof(Point)), 1);
            target[place] = point;
        });
        return starts;
    }

    std::vector<std::size_t> sortAgain(IndexRange range, const TilePass& pass)
    {
        const ScratchArena::Loan room(m_scratch, range.size() * sizeof(Point));
        auto* copy = reinterpret_cast<Point*>(room.data());
        // The points are copied aside while they are counted.
        return partition(range.size(), range.begin, pass, [&](std::size_t begin, std::size_t end, bool moves, Point*) {
            if (!moves) {
                std::copy_n(points() + range.begin + begin, end - begin, copy + begin);
            }
            return std::span<const Point>(copy + begin, end - begin);
        });
    }

    /// `starts` are those of the node's buckets, and the end of the last.
    void grow(tiles::Node& node, const TilePass& pass, std::span<const std::size_t> starts)
    {
        const std::vector<tiles::Level>& levels = m_index.m_levels;
        node.points = {starts.front(), starts.back()};
        if (node.points.size() < tiles::kLeastSplit || (node.depth == pass.lastDepth && !node.isCrowded())) {
            return;
        }
        if (node.depth == pass.lastDepth && node.depth + 1 < levels.size()) {
            const TilePass next(levels, node.depth, node.points.size());
            grow(node, next, sortAgain(node.points, next));
            return;
        }
        if (node.depth < pass.lastDepth) {
            const tiles::Level& below = levels[node.depth + 1];
            const std::size_t count = std::size_t{1} << (levels[node.depth].bits() - below.bits());
            const std::size_t share = (starts.size() - 1) / count;
            node.children.resize(count);
            parallelFor(std::size_t{0}, count, [&](std::size_t k) {
                if (const auto own = starts.subspan(k * share, share + 1); own.front() < own.back()) {
                    const Point& point = points()[own.front()];
                    const auto floor = [](std::uint64_t index, int bits) { return index >> bits << bits; };
                    node.children[k] = {{floor(point.layer(), below.layerBits), floor(point.words[0], below.rowBits),
                                         floor(point.words[1], below.columnBits)},
                                        node.depth + 1};
                    grow(node.children[k], pass, own);
                }
            });
            std::erase_if(node.children, [](const tiles::Node& child) { return child.points.size() == 0; });
        }
        withFold(m_key.fold, [&]<Fold Kind>() {
            if constexpr (Point::kValued == (Kind != Fold::Count)) {
                summarize<Kind>(node);
            }
        });
    }

    /// Returns the place of the first.
    std::size_t takeCells(std::size_t count)
    {
        const std::scoped_lock lock(m_cellMutex);
        if (m_cellCount + count > m_cellRoom) {
            throw LimitError("an index outgrows the memory budget");
        }
        m_index.m_cells.grow((m_cellCount + count) * sizeof(SummaryCell));
        return std::exchange(m_cellCount, m_cellCount + count);
    }

    template <Fold Kind>
    [[gnu::noinline]] void summarize(tiles::Node& node)
    {
        const tiles::Level& level = m_index.m_levels[node.depth];
        if (level.layerBits > 0 || !node.isCrowded()) {
            return;
        }
        constexpr std::size_t kSide = tiles::kSummarySide;
        std::array<std::uint64_t, kSide * kSide> counts{};
        std::array<double, Point::kValued ? kSide * kSide : 1> values{};
        values.fill(identityOf(Kind));
        const BinTotals totals{counts.data(), values.data()};
        const auto placeOf = [rowCell = level.rowBits - tiles::kSummaryBits,
                              columnCell = level.columnBits - tiles::kSummaryBits](std::uint64_t row,
                                                                                   std::uint64_t column) {
            return ((row >> rowCell) % kSide * kSide) + ((column >> columnCell) % kSide);
        };
        for (const tiles::Node& part : node.children.empty() ? std::span(&node, 1) : std::span(node.children)) {
            if (part.cells.size() == 0) {
                for (const Point& point : std::span(points() + part.points.begin, part.points.size())) {
                    totals.take<Kind>(placeOf(point.words[0], point.words[1]), 1, point.value());
                }
            }
            const tiles::Level own = m_index.m_levels[part.depth];
            const auto [layer, row, column] = part.corner;
            for (const SummaryCell& cell : std::span(cells() + part.cells.begin, part.cells.size())) {
                totals.take<Kind>(placeOf(row + (cell.words[0] / kSide << (own.rowBits - tiles::kSummaryBits)),
                                          column + (cell.words[0] % kSide << (own.columnBits - tiles::kSummaryBits))),
                                  cell.words[1], cell.value());
            }
        }
        const std::size_t filled = counts.size() - std::ranges::count(counts, 0);
        const std::size_t first = takeCells(filled);
        node.cells = {first, first + filled};
        for (std::uint32_t place = 0, k = 0; k < filled; k += counts[place++] != 0 ? 1 : 0) {
            SummaryCell cell{{place, static_cast<std::uint32_t>(counts[place])}};
            cell.setValue(values[Point::kValued ? place : 0]);
            cells()[first + k] = cell;
        }
    }

    TileIndex& m_index;
    const TileKey& m_key;
    const Shape& m_shape;
    EntryBatch m_entries;
    SelectionFilter m_filter;
    const Context& m_context;
    ScratchArena m_scratch;
    std::size_t m_cellRoom = 0;
    std::mutex m_cellMutex;
    std::size_t m_cellCount = 0;
};

TileIndex::TileIndex(const SparseTensor& tensor, TileKey key, const Context& context)
    : m_key(std::move(key)), m_levels(tileLevelsFor(m_key, tensor.shape()))
{
    tiles::withRecord(!m_key.layerModes.empty(), m_key.fold != Fold::Count,
                      [&]<class Point>(Point) { TileSorter<Point>(*this, tensor, context).build(); });
}

} // namespace tenscope

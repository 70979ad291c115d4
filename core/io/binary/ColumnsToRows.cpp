#include "core/io/binary/ColumnsToRows.h"

#include "core/base/Parallel.h"
#include "core/base/Pipeline.h"
#include "core/io/binary/ArrayAudit.h"

#include <numeric>
#include <utility>

namespace tenscope {
namespace {

/// Where each row will start, and the last end. Empty unless the rows of each column rise, and lie within the matrix.
std::vector<Index> rowStartsOf(std::span<const Index> rows, std::span<const std::uint64_t> columnStarts,
                               std::uint64_t height, const Context& context)
{
    std::vector<Index> starts(height + 1);
    for (std::size_t column = 0; column + 1 < columnStarts.size(); ++column) {
        context.checkpoint();
        std::uint64_t least = 0;
        for (const Index row : rows.first(columnStarts[column + 1]).subspan(columnStarts[column])) {
            if (row < least || row >= height) {
                return {};
            }
            least = row + std::uint64_t{1};
            ++starts[least];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

/// It also touches the other columns in order. If two threads jumped into a new page at once, both would clear it.
void fillRows(std::span<const Index> starts, const EntrySpace& space, const Context& context)
{
    const auto fill = [&](std::size_t begin, std::size_t end) {
        space.part(begin, end).forEachColumn([&](auto* column) { std::fill_n(column, end - begin, 0); });
        for (auto next = std::ranges::upper_bound(starts, begin); begin < end; ++next) {
            const std::size_t stop = std::min<std::size_t>(*next, end);
            std::fill(space.indices[0] + begin, space.indices[0] + stop, static_cast<Index>(next - starts.begin() - 1));
            begin = stop;
        }
    };
    forEachBlock(space.size, context, fill, std::size_t{1} << 19U);
}

struct ColumnBatch {
    std::size_t begin = 0;
    std::vector<char> bytes;
    std::vector<double> numbers;
    /// The entries' places in row-major order.
    std::vector<Index> places;
};

void placeBatch(ColumnBatch& batch, NumberType type, std::span<const std::uint64_t> columnStarts,
                const EntrySpace& space)
{
    constexpr std::size_t kAhead = 24;
    const std::size_t count = batch.places.size();
    batch.numbers.resize(2 * count);
    type.decode(batch.bytes.data(), count, batch.numbers.data(), &batch.numbers[count]);
    auto next = std::ranges::upper_bound(columnStarts, batch.begin);
    for (std::size_t i = 0; i < count; ++i) {
        while (*next <= batch.begin + i) {
            ++next;
        }
        const Index soon = batch.places[std::min(i + kAhead, count - 1)];
        __builtin_prefetch(space.indices[1] + soon, 1);
        __builtin_prefetch(space.values + soon, 1);
        space.indices[1][batch.places[i]] = static_cast<Index>(next - columnStarts.begin() - 1);
        space.values[batch.places[i]] = batch.numbers[i];
        if (space.imaginary != nullptr) {
            space.imaginary[batch.places[i]] = batch.numbers[count + i];
        }
    }
}

} // namespace

bool expandColumnsToRows(const Shape& shape, const CheckedArray& pointers, const CheckedArray& indices,
                         const ArrayStream& values, EntrySink& sink, const Context& context)
{
    constexpr std::size_t kBytesPerEntry = 64;
    constexpr std::size_t kBatch = 32768;
    const std::size_t count = indices.size();
    if (const NumberType type = indices.header().type;
        !type.isWhole() || type.bytes != sizeof(Index) || type.bigEndian || values.size != count || count < shape[0] ||
        count > std::min<std::uint64_t>(INT32_MAX, context.memory.bytes() / kBytesPerEntry)) {
        return false;
    }
    ArrayAudit audit;
    const std::vector<std::uint64_t> columnStarts = audit.startsIn(pointers, shape[1], count);
    const std::span rows(reinterpret_cast<const Index*>(indices.bytes().data()), count);
    std::vector<Index> next =
        audit.faults().empty() ? rowStartsOf(rows, columnStarts, shape[0], context) : std::vector<Index>();
    if (next.empty()) {
        return false;
    }
    const EntrySpace space = sink.lend(count);
    fillRows(next, space, context);
    std::size_t done = 0;
    const auto fetch = [&](ColumnBatch& batch) {
        context.reportProgress(static_cast<double>(done) / static_cast<double>(count));
        batch.begin = std::exchange(done, std::min(done + kBatch, count));
        batch.places.resize(done - batch.begin);
        batch.bytes.resize(batch.places.size() * values.type.bytes);
        values.bytes.readAll(batch.bytes, "its values");
        std::ranges::transform(rows.first(done).subspan(batch.begin), batch.places.begin(),
                               [&](Index row) { return next[row]++; });
        return !batch.places.empty();
    };
    runPipeline<ColumnBatch>(
        context, fetch, [&](ColumnBatch& batch) { placeBatch(batch, values.type, columnStarts, space); },
        [](const ColumnBatch&) {});
    sink.accept(count);
    return true;
}

} // namespace tenscope

#include "core/io/binary/CompressedMatrix.h"

#include "core/base/Pipeline.h"
#include "core/io/binary/CheckedArray.h"
#include "core/platform/Vectorized.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenscope {
namespace {

struct CompressedBatch {
    std::uint64_t begin = 0;
    EntrySpace space;
    std::vector<char> indices;
    std::vector<char> values;
};

std::vector<std::uint64_t> checkedPointers(const CheckedArray& pointers, std::uint64_t rows, std::uint64_t entries)
{
    pointers.requireSize(rows + 1.0L);
    std::vector<std::uint64_t> starts{pointers.below(1, 0)};
    for (std::size_t row = 1; row <= rows; ++row) {
        starts.push_back(pointers.below(entries + 1, row));
    }
    if (!std::ranges::is_sorted(starts)) {
        refuseArray("indptr", "must not decrease");
    }
    requireArraySize("indices", entries, starts.back());
    return starts;
}

/// Returns whether all the numbers lie below `size`.
TENSCOPE_VECTORIZED bool narrowToIndices(std::span<const double> numbers, double size, Index* indices)
{
    constexpr double kHalf = 0x1p31;
    std::uint32_t outside = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double inside = std::clamp(numbers[i], 0.0, size - 1);
        outside |= static_cast<std::uint32_t>(inside != numbers[i]);
        // Vector instructions convert only to signed numbers.
        indices[i] = static_cast<Index>(static_cast<std::int32_t>(inside - kHalf)) + (Index{1} << 31U);
    }
    return outside == 0;
}

} // namespace

void expandCompressedMatrix(const Shape& shape, std::size_t major, const LoadedArray& pointers,
                            const ArrayStream& indices, const ArrayStream& values, EntrySink& sink,
                            const Context& context)
{
    constexpr std::uint64_t kBatch = 32768;
    requireArraySize("data", values.size, indices.size);
    if (!indices.type.isWhole() && indices.size > 0) {
        refuseArray("indices", "must hold integers");
    }
    const std::vector<std::uint64_t> starts = checkedPointers({pointers, "indptr"}, shape[major], indices.size);
    const auto size = static_cast<double>(shape[1 - major]);
    std::uint64_t next = 0;
    const auto fetch = [&](CompressedBatch& batch) {
        const std::uint64_t count = std::min(kBatch, indices.size - next);
        if (count == 0) {
            return false;
        }
        context.reportProgress(static_cast<double>(next) / static_cast<double>(indices.size));
        batch.indices.resize(count * indices.type.bytes);
        batch.values.resize(count * values.type.bytes);
        indices.bytes.readAll(batch.indices, "its indices");
        values.bytes.readAll(batch.values, "its values");
        batch.begin = std::exchange(next, next + count);
        batch.space = sink.lend(count);
        return true;
    };
    const auto decode = [&](const CompressedBatch& batch) {
        const EntrySpace& space = batch.space;
        const std::span numbers(space.values, space.size);
        indices.type.decode(batch.indices.data(), space.size, space.values, nullptr);
        if (!narrowToIndices(numbers, size, space.indices[1 - major])) {
            const auto [lowest, highest] = std::ranges::minmax(numbers);
            refuseArray("indices", fmt::format("holds {:.0f}, outside the range from 0 to {:.0f}",
                                               lowest < 0 ? lowest : highest, size - 1));
        }
        values.type.decode(batch.values.data(), space.size, space.values, space.imaginary);
        auto rowEnd = std::ranges::upper_bound(starts, batch.begin);
        for (std::size_t done = 0; done < space.size; ++rowEnd) {
            const std::size_t end = std::min(*rowEnd - batch.begin, space.size);
            std::fill(space.indices[major] + done, space.indices[major] + end,
                      static_cast<Index>(rowEnd - starts.begin() - 1));
            done = end;
        }
    };
    runPipeline<CompressedBatch>(context, fetch, decode,
                                 [&](const CompressedBatch& batch) { sink.accept(batch.space.size); });
}

} // namespace tenscope

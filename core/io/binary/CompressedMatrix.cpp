#include "core/io/binary/CompressedMatrix.h"

#include "core/base/Pipeline.h"
#include "core/io/binary/ArrayAudit.h"
#include "core/io/binary/ColumnsToRows.h"
#include "core/platform/Vectorized.h"

#include <algorithm>
#include <utility>

namespace tenscope {
namespace {

struct CompressedBatch {
    std::uint64_t begin = 0;
    EntrySpace space;
    std::vector<char> indices;
    std::vector<char> values;
    /// How many of its entries lie inside the shape.
    std::size_t kept = 0;
};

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

class CompressedExpansion {
public:
    CompressedExpansion(const Shape& shape, std::size_t major, const CheckedArray& pointers, const ArrayStream& indices,
                        const ArrayStream& values)
        : m_major(major), m_size(shape[1 - major]), m_indices(indices), m_values(values),
          m_starts(m_audit.startsIn(pointers, shape[major], indices.size)), m_next(m_starts.front())
    {
        indices.bytes.skip(m_next * indices.type.bytes);
        values.bytes.skip(m_next * values.type.bytes);
    }

    std::vector<ArrayFault> run(EntrySink& sink, const Context& context)
    {
        runPipeline<CompressedBatch>(
            context, [&](CompressedBatch& batch) { return fetch(batch, sink, context); },
            [this](CompressedBatch& batch) { decode(batch); },
            [&](const CompressedBatch& batch) { sink.accept(batch.kept); });
        return m_audit.faults();
    }

private:
    /// A batch ends with a row, unless that is very long.
    bool fetch(CompressedBatch& batch, EntrySink& sink, const Context& context)
    {
        constexpr std::uint64_t kBatch = 32768;
        const std::uint64_t count =
            std::min(*std::lower_bound(m_starts.begin(), m_starts.end() - 1, m_next + kBatch) - m_next, 16 * kBatch);
        if (count == 0) {
            return false;
        }
        context.reportProgress(static_cast<double>(m_next) / static_cast<double>(m_indices.size));
        batch.indices.resize(count * m_indices.type.bytes);
        batch.values.resize(count * m_values.type.bytes);
        m_indices.bytes.readAll(batch.indices, "its indices");
        m_values.bytes.readAll(batch.values, "its values");
        batch.begin = std::exchange(m_next, m_next + count);
        batch.space = sink.lend(count);
        return true;
    }

    void decode(CompressedBatch& batch)
    {
        const EntrySpace& space = batch.space;
        const std::span numbers(space.values, space.size);
        m_indices.type.decode(batch.indices.data(), space.size, space.values, nullptr);
        const bool areInside = narrowToIndices(numbers, static_cast<double>(m_size), space.indices[1 - m_major]);
        auto rowEnd = std::ranges::upper_bound(m_starts, batch.begin);
        for (std::size_t done = 0; done < space.size; ++rowEnd) {
            const std::span row = numbers.subspan(done, std::min(*rowEnd - batch.begin, space.size) - done);
            std::fill_n(space.indices[m_major] + done, row.size(), static_cast<Index>(rowEnd - m_starts.begin() - 1));
            if (!areInside || std::ranges::adjacent_find(row, std::greater_equal()) != row.end()) {
                m_audit.checkRow(m_indices.name, batch.begin + done, row, m_size);
            }
            done += row.size();
        }
        const std::vector<double> given =
            areInside ? std::vector<double>() : std::vector(numbers.begin(), numbers.end());
        m_values.type.decode(batch.values.data(), space.size, space.values, space.imaginary);
        batch.kept = areInside ? space.size : 0;
        for (std::size_t entry = 0; entry < given.size(); ++entry) {
            if (given[entry] == space.indices[1 - m_major][entry]) {
                copyEntries(space.part(entry, entry + 1).readOnly(), space.part(batch.kept, batch.kept + 1));
                ++batch.kept;
            }
        }
    }

    std::size_t m_major;
    std::uint64_t m_size;
    const ArrayStream& m_indices;
    const ArrayStream& m_values;
    ArrayAudit m_audit;
    std::vector<std::uint64_t> m_starts;
    std::uint64_t m_next;
};

} // namespace

std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const ArrayStream& indices, const ArrayStream& values, EntrySink& sink,
                                               const Context& context)
{
    requireArraySize(values.name, values.size, indices.size);
    if (!indices.type.isWhole() && indices.size > 0) {
        refuseArray(indices.name, "must hold integers");
    }
    return CompressedExpansion(shape, major, pointers, indices, values).run(sink, context);
}

std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const CheckedArray& indices, const ArrayStream& values, EntrySink& sink,
                                               const Context& context)
{
    if (major == 1 && expandColumnsToRows(shape, pointers, indices, values, sink, context)) {
        return {};
    }
    MemorySource bytes(indices.bytes());
    return expandCompressedMatrix(shape, major, pointers,
                                  ArrayStream{bytes, indices.header().type, indices.size(), indices.name()}, values,
                                  sink, context);
}

std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const CheckedArray& indices, const CheckedArray& values, EntrySink& sink,
                                               const Context& context)
{
    MemorySource bytes(values.bytes());
    return expandCompressedMatrix(shape, major, pointers, indices,
                                  ArrayStream{bytes, values.header().type, values.size(), values.name()}, sink,
                                  context);
}

} // namespace tenscope

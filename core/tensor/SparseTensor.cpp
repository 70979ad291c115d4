#include "core/tensor/SparseTensor.h"

#include "core/tensor/Numbering.h"

#include <algorithm>

namespace tenscope {

std::string TensorInfo::modeName(std::size_t mode) const
{
    return modes[mode].name.empty() ? modeLabel(mode) : modes[mode].name;
}

SparseTensor::SparseTensor(TensorInfo info, EntryColumns columns, std::size_t nnz)
    : m_info(std::move(info)), m_columns(std::move(columns)), m_entries(m_columns.truncate(nnz).readOnly())
{
    m_info.modes.resize(order());
}

double SparseTensor::density() const
{
    return static_cast<double>(nnz() / shape().cells());
}

std::size_t SparseTensor::memoryBytes() const
{
    return nnz() * entryBytes(order(), m_info.kind == ValueKind::Complex);
}

std::vector<Index> SparseTensor::originOf(std::span<const Index> coordinate) const
{
    std::vector<Index> origin;
    for (std::size_t mode = 0; mode < order(); ++mode) {
        const auto& origins = m_info.modes[mode].origins;
        std::ranges::copy(origins ? origins->of(coordinate[mode]) : coordinate.subspan(mode, 1),
                          std::back_inserter(origin));
    }
    return origin;
}

EntryBatch SparseTensor::candidates(std::span<const IndexRange> ranges) const
{
    std::size_t begin = 0;
    std::size_t end = nnz();
    for (std::size_t mode = 0; mode < order(); ++mode) {
        const Index* column = m_entries.indices[mode];
        begin = std::lower_bound(column + begin, column + end, ranges[mode].begin) - column;
        end = std::lower_bound(column + begin, column + end, ranges[mode].end) - column;
        // The next mode is sorted only within one index of this one.
        if (ranges[mode].size() != 1) {
            break;
        }
    }
    return m_entries.part(begin, end);
}

EntryBatch SparseTensor::at(std::span<const Index> coordinate) const
{
    if (coordinate.size() != order()) {
        throw UsageError("a coordinate needs one index per mode");
    }
    std::array<IndexRange, kMaxOrder> ranges;
    std::ranges::transform(coordinate, ranges.begin(), IndexRange::only);
    return candidates(ranges);
}

} // namespace tenscope

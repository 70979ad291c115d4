#include "core/tensor/SparseTensor.h"

#include "core/tensor/Numbering.h"

#include <algorithm>

namespace tenscope {

ModeInfo ModeInfo::renumbered(std::uint64_t size, std::function<Index(Index)> oldOf, const Context& context) const
{
    ModeInfo result{name};
    if (labels) {
        context.memory.require(16 * static_cast<double>(size), "the labels");
        const auto moved = std::make_shared<Labels>();
        for (std::uint64_t index = 0; index < size; ++index) {
            context.checkpoint();
            moved->append(labelOf(oldOf(static_cast<Index>(index))));
        }
        result.labels = moved;
    }
    auto lookUp = [size, before = ModeInfo{{}, origins}, oldOf = std::move(oldOf)](Index index) {
        // Beside a larger tensor, the picture has cells beyond the mode.
        return index < size ? before.originOf(oldOf(index)) : std::vector<Index>();
    };
    result.origins = std::make_shared<const ModeOrigins>(std::move(lookUp));
    return result;
}

std::string TensorInfo::modeName(std::size_t mode) const
{
    return modes[mode].name.empty() ? modeLabel(mode) : modes[mode].name;
}

SparseTensor::SparseTensor(TensorInfo info, EntryColumns columns, std::size_t nnz)
    : m_info(std::move(info)), m_columns(std::make_shared<EntryColumns>(std::move(columns))),
      m_entries(m_columns->truncate(nnz).readOnly())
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
        std::ranges::copy(m_info.modes[mode].originOf(coordinate[mode]), std::back_inserter(origin));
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

std::complex<double> SparseTensor::valueAt(std::span<const Index> coordinate) const
{
    const EntryBatch entry = at(coordinate);
    for (std::size_t mode = 0; mode < order(); ++mode) {
        requireRange(shape(), mode, IndexRange::only(coordinate[mode]));
    }
    return entry.size > 0 ? valueOf(entry, 0) : m_info.fill;
}

TensorPtr SparseTensor::withFill(double fill) const
{
    auto copy = std::make_shared<SparseTensor>(*this);
    copy->m_info.fill = fill;
    return copy;
}

TensorPtr SparseTensor::withModes(std::vector<ModeInfo> modes) const
{
    auto copy = std::make_shared<SparseTensor>(*this);
    modes.resize(order());
    copy->m_info.modes = std::move(modes);
    return copy;
}

TensorPtr SparseTensor::asFactor() const
{
    auto copy = std::make_shared<SparseTensor>(*this);
    copy->m_isFactor = true;
    return copy;
}

std::vector<std::size_t> modesBut(const SparseTensor& tensor, std::span<const std::size_t> dropped)
{
    std::vector<std::size_t> modes;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        if (std::ranges::count(dropped, mode) == 0) {
            modes.push_back(mode);
        }
    }
    return modes;
}

} // namespace tenscope

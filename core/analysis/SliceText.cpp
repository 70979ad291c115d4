#include "core/analysis/SliceText.h"

#include "core/base/Csv.h"
#include "core/tensor/Naming.h"
#include "core/tensor/interop/DenseTensor.h"

#include <fmt/format.h>

namespace tenscope {

std::string sliceAsText(const SparseTensor& tensor, std::size_t rowMode, std::size_t columnMode, Selection cells,
                        const SliceTextOptions& options, const Context& context)
{
    const EntryBatch entries = tensor.candidates(cells);
    const SelectionFilter filter(cells, tensor.shape());
    cells.resize(std::max<std::size_t>(cells.size(), 2), {0, 1});
    std::vector<ModeInfo> modes = tensor.info().modes;
    modes.resize(cells.size());
    const Shape shape{cells[rowMode].size(), cells[columnMode].size()};
    if (shape.cells() > kMaxTableCells) {
        throw LimitError(fmt::format("a table has at most {} cells, and this slice is {}; select less of its modes",
                                     formatCount(kMaxTableCells), shape.toString()));
    }
    std::vector<std::vector<Index>> places;
    std::vector<std::string> values;
    for (std::size_t i = 0; i < entries.size; ++i) {
        const auto offset = [&](std::size_t mode) {
            return static_cast<Index>(mode < entries.order ? entries.indices[mode][i] - cells[mode].begin : 0);
        };
        if (filter.passes(entries, i)) {
            places.push_back({offset(rowMode), offset(columnMode)});
            values.push_back(formatValue(entries, i));
        }
    }
    const std::string absent = options.absent ? csvField(*options.absent) : formatExact(tensor.info().fill);
    const DenseTensor<std::string> table = toDense(shape, places, values, absent, context);

    const bool labeled = options.labels && (modes[rowMode].labels || modes[columnMode].labels);
    const auto headingOf = [&](std::size_t mode, std::uint64_t offset) {
        const std::string_view label = modes[mode].labelOf(cells[mode].begin + offset);
        return label.empty() ? std::to_string(toUser(cells[mode].begin + offset, Numbering::FromOne))
                             : csvField(std::string(label));
    };
    std::string text;
    for (std::uint64_t column = 0; labeled && column < shape[1]; ++column) {
        text.append(1, options.separator)
            .append(headingOf(columnMode, column))
            .append(column + 1 == shape[1] ? "\n" : "");
    }
    table.forEachCell([&](std::span<const Index> place, const std::string& value) {
        if (place[1] == 0) {
            context.checkpoint();
            text += labeled ? headingOf(rowMode, place[0]) + options.separator : "";
        }
        text.append(value).append(1, place[1] + 1 == shape[1] ? '\n' : options.separator);
    });
    return text;
}

} // namespace tenscope

#include "core/analysis/structure/RankedEntries.h"
#include "core/base/Csv.h"
#include "core/base/Text.h"
#include "core/ops/order/OrderFile.h"
#include "core/platform/OutputFile.h"
#include "core/tensor/Groups.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

/// A longer mode that is mostly empty would fill the disk with indices that do not matter.
bool isMostlyEmpty(const SparseTensor& tensor, std::size_t mode)
{
    return tensor.shape()[mode] > std::max<std::uint64_t>(std::uint64_t{1} << 24U, 4 * tensor.nnz());
}

Index sourceIndexOf(const TensorInfo& info, std::size_t mode, std::uint64_t position)
{
    const std::vector<Index> origin = info.modes[mode].originOf(static_cast<Index>(position));
    if (origin.size() != 1) {
        throw UsageError("each index of " + info.modeName(mode) +
                         " stands for several in the source, so it has no order to save");
    }
    return origin.front();
}

/// Collects lines, and writes them in large pieces.
class OrderLines {
public:
    OrderLines(const std::filesystem::path& path, const Context& context) : m_file(path), m_context(context) {}

    void add(std::string_view line)
    {
        m_context.checkpoint();
        if (m_text.append(line).append("\n").size() > 1'000'000) {
            m_file.write(std::exchange(m_text, {}));
        }
    }

    void commit()
    {
        m_file.write(m_text);
        m_file.commit();
    }

private:
    OutputFile m_file;
    const Context& m_context;
    std::string m_text;
};

std::vector<Note> addOrderTable(const SparseTensor& tensor, const std::vector<std::size_t>& modes, OrderLines& lines,
                                const Context& context)
{
    std::vector<Note> notes;
    lines.add(fmt::format("{},position,index,group,label", userNumbering() == Numbering::NumPy ? "axis" : "mode"));
    for (const std::size_t mode : modes) {
        const ModeInfo& info = tensor.info().modes[mode];
        const UsedIndices positions =
            isMostlyEmpty(tensor, mode) ? *usedIn(tensor, {mode}, context) : UsedIndices(tensor.shape()[mode]);
        if (positions.size() < tensor.shape()[mode]) {
            notes.push_back({Note::Topic::Layout,
                             tensor.modeName(mode) + " is mostly empty, so only its indices with entries are listed"});
        }
        for (std::size_t rank = 0; rank < positions.size(); ++rank) {
            const Index position = positions[rank];
            const auto group = info.groups ? info.groups->groupOf(position) : std::nullopt;
            lines.add(fmt::format(
                "{},{},{},{},{}", toUser(mode), toUser(position), toUser(sourceIndexOf(tensor.info(), mode, position)),
                group ? std::to_string(toUser(*group)) : "", csvField(std::string(info.labelOf(position)))));
        }
    }
    return notes;
}

void addOrderList(const SparseTensor& tensor, const std::vector<std::size_t>& modes, OrderLines& lines)
{
    const std::uint64_t length = tensor.shape()[modes.front()];
    if (isMostlyEmpty(tensor, modes.front())) {
        throw LimitError(fmt::format(
            "a list would have {} lines, mostly for empty indices; a .csv file leaves those out", formatCount(length)));
    }
    for (std::uint64_t position = 0; position < length; ++position) {
        const Index index = sourceIndexOf(tensor.info(), modes.front(), position);
        if (std::ranges::any_of(std::span(modes).subspan(1), [&](std::size_t mode) {
                return tensor.shape()[mode] != length || sourceIndexOf(tensor.info(), mode, position) != index;
            })) {
            throw UsageError("the modes have different orders, which a plain list cannot hold; write a .csv file, or "
                             "one mode at a time");
        }
        lines.add(std::to_string(toUser(index)));
    }
}

} // namespace

std::vector<Note> writeOrder(const SparseTensor& tensor, const ChosenModes& modes, const std::filesystem::path& path,
                             const Context& context)
{
    std::vector<std::size_t> written = modesAmong(tensor, modes);
    std::erase_if(written, [&](std::size_t mode) { return modes.empty() && !tensor.info().modes[mode].origins; });
    if (written.empty()) {
        throw UsageError("the indices are still in the source's order; either no step such as 'reorder rcm' was given, "
                         "or clustering found no groups");
    }
    OrderLines lines(path, context);
    std::vector<Note> notes;
    if (const std::string type = lowercased(path.extension().string()); type == ".csv") {
        notes = addOrderTable(tensor, written, lines, context);
    } else if (type == ".npy" || type == ".npz" || type == ".mat" || type == ".gz" || type == ".iperm") {
        throw UsageError("an order is written as plain text, and not as " + type + "; name the file .txt or .csv");
    } else {
        addOrderList(tensor, written, lines);
    }
    lines.commit();
    return notes;
}

} // namespace tenscope

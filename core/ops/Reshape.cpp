#include "core/ops/Reshape.h"

#include "core/base/Text.h"
#include "core/ops/Modes.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace tenscope {
namespace {

/// The number of a cell, which may need a thousand bits. Factors and divisors are sizes of modes.
class CellNumber {
public:
    void reset(std::uint32_t number) { m_words.assign(1, number); }

    void multiplyAndAdd(std::uint64_t factor, std::uint64_t carry)
    {
        for (std::uint32_t& word : m_words) {
            carry += word * factor;
            word = static_cast<std::uint32_t>(carry);
            carry >>= 32U;
        }
        if (carry != 0) {
            m_words.push_back(static_cast<std::uint32_t>(carry));
        }
    }

    /// Returns the remainder.
    Index divide(std::uint64_t divisor)
    {
        std::uint64_t rest = 0;
        for (std::size_t i = m_words.size(); i-- > 0;) {
            rest = (rest << 32U) | m_words[i];
            m_words[i] = static_cast<std::uint32_t>(rest / divisor);
            rest %= divisor;
        }
        if (m_words.size() > 1 && m_words.back() == 0) {
            m_words.pop_back();
        }
        return static_cast<Index>(rest);
    }

    long double value() const
    {
        long double sum = 0;
        for (std::size_t i = m_words.size(); i-- > 0;) {
            sum = (sum * 0x1p32L) + m_words[i];
        }
        return sum;
    }

private:
    std::vector<std::uint32_t> m_words{1};
};

/// Fills in the size that is left open, and checks that the cells are as many.
Shape shapeWithCellsOf(const Shape& from, std::vector<std::uint64_t> sizes)
{
    if (std::ranges::count(sizes, kOpenEnd) > 1) {
        throw UsageError("only one size can be -1");
    }
    const auto open = std::ranges::find(sizes, kOpenEnd);
    std::ranges::replace(sizes, kOpenEnd, std::uint64_t{1});
    CellNumber left;
    std::ranges::for_each(from.sizes(), [&](std::uint64_t size) { left.multiplyAndAdd(size, 0); });
    const Shape known(sizes);
    const bool divides = std::ranges::all_of(sizes, [&](std::uint64_t size) { return left.divide(size) == 0; });
    if (!divides || (open == sizes.end() && left.value() != 1)) {
        throw UsageError(fmt::format("{} has {:.0f} cells, {} {:.0f}", from.toString(), from.cells(),
                                     open == sizes.end() ? "and the new shape" : "which is no multiple of",
                                     known.cells()));
    }
    if (open != sizes.end()) {
        if (left.value() > kMaxModeSize) {
            throw LimitError(fmt::format("the size -1 would be {}, and a mode is at most {} long",
                                         left.value() < 0x1p64L ? formatCount(static_cast<std::uint64_t>(left.value()))
                                                                : fmt::format("about {:.3g}", left.value()),
                                         formatCount(kMaxModeSize)));
        }
        *open = static_cast<std::uint64_t>(left.value());
    }
    return Shape(sizes);
}

/// The sizes that a mode of that length is folded into.
Shape foldedShape(std::uint64_t length, std::vector<std::uint64_t> sizes)
{
    if (sizes.size() < 2 || std::ranges::count(sizes, kOpenEnd) > 1) {
        throw UsageError("give two sizes or more, such as -1x7x24, of which only one can be -1");
    }
    const auto open = std::ranges::find(sizes, kOpenEnd);
    std::ranges::replace(sizes, kOpenEnd, std::uint64_t{1});
    const long double known = Shape(sizes).cells();
    if (open != sizes.end()) {
        *open = static_cast<std::uint64_t>(std::ceil(length / known));
    } else if (known != length) {
        throw UsageError(
            fmt::format("the sizes multiply to {:.0f}, but the mode has {}; write -1 for one size to round it up",
                        known, counted(length, "index", "indices")));
    }
    return Shape(sizes);
}

/// A mode that runs through several, and remembers the indices that they had.
ModeInfo joinedMode(const TensorInfo& info, const std::vector<std::size_t>& modes)
{
    if (modes.size() <= 1) {
        return modes.empty()
                   ? ModeInfo()
                   : ModeInfo{info.modeName(modes[0]), info.modes[modes[0]].origins, info.modes[modes[0]].labels};
    }
    std::vector<std::string> names(modes.size());
    std::ranges::transform(modes, names.begin(), [&](std::size_t mode) { return info.modeName(mode); });
    const auto origins = [part = infoOfModes(info, modes)](Index index) {
        std::vector<Index> origin;
        std::uint64_t rest = index;
        for (std::size_t k = part.shape.order(); k-- > 0; rest /= part.shape[k]) {
            const std::vector<Index> more = part.modes[k].originOf(static_cast<Index>(rest % part.shape[k]));
            origin.insert(origin.begin(), more.begin(), more.end());
        }
        return origin;
    };
    return {fmt::to_string(fmt::join(names, " × ")), std::make_shared<const ModeOrigins>(origins)};
}

} // namespace

TensorPtr reshape(const SparseTensor& tensor, std::vector<std::uint64_t> sizes, const Context& context)
{
    const Shape& from = tensor.shape();
    const Shape to = shapeWithCellsOf(from, std::move(sizes));
    TensorInfo info{to, tensor.info().kind, tensor.info().fill, std::vector<ModeInfo>(to.order())};
    // Modes at either end that keep their sizes are the same modes.
    const std::size_t shared = std::min(from.order(), to.order());
    std::size_t front = 0;
    for (; front < shared && from[front] == to[front]; ++front) {
        info.modes[front] = tensor.info().modes[front];
    }
    for (std::size_t back = 1; front + back <= shared && from[from.order() - back] == to[to.order() - back]; ++back) {
        info.modes[to.order() - back] = tensor.info().modes[from.order() - back];
    }
    TensorMaker maker(info, tensor.nnz(), context);
    CellNumber number;
    forEachEntry(tensor.entries(), context, [&](Cell& cell, double value, double imaginary) {
        number.reset(0);
        for (std::size_t mode = front; mode < from.order(); ++mode) {
            number.multiplyAndAdd(from[mode], cell[mode]);
        }
        for (std::size_t mode = to.order(); mode-- > front;) {
            cell[mode] = number.divide(to[mode]);
        }
        maker.add(cell, value, imaginary);
    });
    return maker.finish();
}

TensorPtr foldMode(const SparseTensor& tensor, std::size_t mode, std::vector<std::uint64_t> sizes,
                   const Context& context)
{
    requireMode(tensor.shape(), mode);
    const auto at = static_cast<std::ptrdiff_t>(mode);
    const Shape parts = foldedShape(tensor.shape()[mode], std::move(sizes));
    std::vector<std::uint64_t> all = tensor.shape().sizes();
    all.insert(all.erase(all.begin() + at), parts.sizes().begin(), parts.sizes().end());
    TensorInfo info = tensor.info();
    info.shape = Shape(all);
    info.modes.insert(info.modes.erase(info.modes.begin() + at), parts.order(), ModeInfo());

    TensorMaker maker(info, tensor.nnz(), context);
    forEachEntry(tensor.entries(), context, [&](Cell& cell, double value, double imaginary) {
        std::uint64_t rest = cell[mode];
        std::copy_backward(cell.data() + mode + 1, cell.data() + tensor.order(), cell.data() + all.size());
        for (std::size_t part = parts.order(); part-- > 0; rest /= parts[part]) {
            cell[mode + part] = static_cast<Index>(rest % parts[part]);
        }
        maker.add(cell, value, imaginary);
    });
    return maker.finish();
}

TensorPtr matricize(const SparseTensor& tensor, const std::vector<std::size_t>& rowModes, const Context& context)
{
    const Shape& shape = tensor.shape();
    std::ranges::for_each(rowModes, [&](std::size_t mode) { requireMode(shape, mode); });
    const std::array groups{rowModes, modesBut(tensor, rowModes)};
    if (groups[0].size() + groups[1].size() != tensor.order()) {
        throw UsageError("name each mode at most once");
    }
    TensorInfo info{{}, tensor.info().kind, tensor.info().fill};
    std::vector<std::uint64_t> sizes;
    for (const auto& modes : groups) {
        const long double size = infoOfModes(tensor.info(), modes).shape.cells();
        if (size > kMaxModeSize) {
            throw LimitError(fmt::format("there would be {:.3g} {}, and a mode has at most 2^32 indices", size,
                                         sizes.empty() ? "rows" : "columns"));
        }
        sizes.push_back(static_cast<std::uint64_t>(size));
        info.modes.push_back(joinedMode(tensor.info(), modes));
    }
    info.shape = Shape(sizes);
    TensorMaker maker(info, tensor.nnz(), context);
    Cell flat{};
    forEachEntry(tensor.entries(), context, [&](const Cell& cell, double value, double imaginary) {
        for (std::size_t side = 0; side < 2; ++side) {
            flat[side] = 0;
            for (const std::size_t mode : groups[side]) {
                flat[side] = static_cast<Index>((flat[side] * shape[mode]) + cell[mode]);
            }
        }
        maker.add(flat, value, imaginary);
    });
    return maker.finish();
}

} // namespace tenscope

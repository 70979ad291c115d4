#include "core/tenscope.h"
#include "core/tensor/ScopedNumbering.h"
#include "core/tensor/build/EntryFeed.h"
#include "core/tensor/build/TensorMaker.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// The number at a place in an array, as a position from 0 below `count`.
std::uint64_t positionIn(const NumberArray& array, std::size_t place, std::uint64_t count, std::string_view what)
{
    const double position = array[place] - static_cast<double>(toUser(0));
    if (position >= 0 && position < static_cast<double>(count) && std::trunc(position) == position) {
        return static_cast<std::uint64_t>(position);
    }
    throw UsageError(fmt::format("element {} of the {} is {}, and not one of {} to {}", toUser(place), what,
                                 formatExact(array[place]), toUser(0), toUser(count - 1)));
}

void requireLength(const NumberArray& array, std::uint64_t length, std::string_view what)
{
    if (array.size() != length) {
        throw UsageError(fmt::format("the {} have {} elements, and should have {}", what, array.size(), length));
    }
}

template <class AddEntries>
ReadResult buildFromArrays(const Shape& shape, const Context& context, const AddEntries& addEntries)
{
    TensorBuilder builder(context);
    EntryFeed feed(builder, {shape.order()}, context);
    addEntries(feed);
    feed.flush();
    return builder.finish({.info = {shape}, .format = "arrays"});
}

} // namespace

ReadResult fromCoordinates(const Shape& shape, const std::vector<NumberArray>& indices, NumberArray values,
                           Numbering numbering, const Context& context)
{
    const ScopedNumbering scope(numbering);
    if (indices.size() != shape.order()) {
        throw UsageError(fmt::format("the shape {} needs {} of indices", shape.toString(),
                                     counted(shape.order(), "array", "arrays")));
    }
    std::vector<std::string> names;
    for (const NumberArray& array : indices) {
        requireLength(array, values.size(), names.emplace_back("indices of " + modeLabel(names.size())));
    }
    return buildFromArrays(shape, context, [&](EntryFeed& feed) {
        Cell cell{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            for (std::size_t mode = 0; mode < indices.size(); ++mode) {
                cell[mode] = static_cast<Index>(positionIn(indices[mode], i, shape[mode], names[mode]));
            }
            feed.add(cell.data(), values[i]);
        }
    });
}

ReadResult fromCompressed(const Shape& shape, Compressed by, NumberArray pointers, NumberArray indices,
                          NumberArray values, Numbering numbering, const Context& context)
{
    const ScopedNumbering scope(numbering);
    if (shape.order() != 2) {
        throw UsageError("compressed arrays make a matrix, so the shape needs two modes");
    }
    const std::size_t outer = by == Compressed::Rows ? 0 : 1;
    requireLength(pointers, shape[outer] + 1, "pointers");
    requireLength(indices, values.size(), "indices");
    const auto pointerAt = [&](std::size_t place) {
        return positionIn(pointers, place, values.size() + 1, "pointers");
    };
    if (pointerAt(0) != 0 || pointerAt(shape[outer]) != values.size()) {
        throw UsageError(fmt::format("the pointers must run from {} to {}", toUser(0), toUser(values.size())));
    }
    return buildFromArrays(shape, context, [&](EntryFeed& feed) {
        std::array<Index, 2> cell{};
        for (std::uint64_t segment = 0, i = 0; segment < shape[outer]; ++segment) {
            const std::uint64_t end = pointerAt(segment + 1);
            if (end < i) {
                throw UsageError(
                    fmt::format("element {} of the pointers is less than the one before it", toUser(segment + 1)));
            }
            for (cell[outer] = static_cast<Index>(segment); i < end; ++i) {
                cell[1 - outer] = static_cast<Index>(positionIn(indices, i, shape[1 - outer], "indices"));
                feed.add(cell.data(), values[i]);
            }
        }
    });
}

} // namespace tenscope

#include "core/io/matlab/Matlab.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <cmath>

namespace tenscope {
namespace {

const LoadedArray& fieldOf(const SparseArrays& fields, std::string_view name)
{
    const auto found = fields.arrays.find(name);
    if (found == fields.arrays.end()) {
        throw InputError(0, fmt::format("its field '{}' is missing, or holds no numbers", name));
    }
    return found->second;
}

std::uint64_t countingNumber(double number, std::uint64_t most, std::string_view field)
{
    if (number >= 1 && number <= static_cast<double>(most) && number == std::trunc(number)) {
        return static_cast<std::uint64_t>(number);
    }
    throw InputError(0, fmt::format("its field '{}' holds {}, and not a whole number from 1 to {}", field,
                                    formatExact(number), most));
}

/// MATLAB's arrays may have room for more entries than there are. Cuts that off, and returns the number of entries.
double prepareSparse(SparseArrays& set, std::uint64_t rows)
{
    const LoadedArray& pointers = fieldOf(set, "indptr");
    if (pointers.size == 0) {
        throw InputError(0, "the sparse matrix has no columns");
    }
    const double count = std::max(0.0, pointers.at(pointers.size - 1));
    set.layout = "csc";
    set.arrays["shape"] = LoadedArray::of(std::array<std::uint64_t, 2>{rows, pointers.size - 1});
    set.arrays.try_emplace("indices", LoadedArray::of({}));
    set.arrays.try_emplace("data", LoadedArray::of({}));
    for (auto& [name, array] : set.arrays) {
        if (name != "shape" && name != "indptr") {
            array.size = static_cast<std::size_t>(std::min(static_cast<double>(array.size), count));
            array.header = {array.header.type, {array.size}};
        }
    }
    return count;
}

} // namespace

EntryTrailer expandSptensor(const SparseArrays& fields, EntrySink& sink, const Context& context)
{
    const LoadedArray& subs = fieldOf(fields, "subs");
    const LoadedArray& values = fieldOf(fields, "vals");
    const LoadedArray& size = fieldOf(fields, "size");
    std::vector<std::uint64_t> sizes(std::min(size.size, kMaxOrder + 1));
    for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
        sizes[mode] = countingNumber(size.at(mode), kMaxModeSize, "size");
    }
    const Shape shape(sizes);
    const auto imaginary = fields.arrays.find("imaginary");
    const bool hasParts = imaginary != fields.arrays.end();
    if (subs.size != values.size * shape.order() || (hasParts && imaginary->second.size != values.size)) {
        throw InputError(0, "its fields 'subs', 'vals' and 'size' do not fit each other");
    }
    const ValueKind kind = hasParts ? ValueKind::Complex : values.header.type.valueKind();
    EntryFeed feed(sink, {shape.order(), kind == ValueKind::Complex}, context);
    std::array<Index, kMaxOrder> cell{};
    for (std::size_t entry = 0; entry < values.size; ++entry) {
        for (std::size_t mode = 0; mode < shape.order(); ++mode) {
            cell[mode] =
                static_cast<Index>(countingNumber(subs.at((mode * values.size) + entry), shape[mode], "subs") - 1);
        }
        std::array<double, 2> parts{0, hasParts ? imaginary->second.at(entry) : 0};
        values.header.type.decode(values.bytes.data() + (entry * values.header.type.bytes), 1, parts.data(), &parts[1]);
        feed.add(cell.data(), parts[0], parts[1]);
    }
    feed.flush();
    return {.info = {shape, kind == ValueKind::Integer ? ValueKind::Real : kind}};
}

EntryTrailer expandMatlabSparse(SparseArrays& set, std::uint64_t rows, EntrySink& sink, const Context& context)
{
    prepareSparse(set, rows);
    return expandArrays(set, sink, context);
}

EntryTrailer expandMatlabSparse(SparseArrays& set, std::uint64_t rows, ArrayStream values, EntrySink& sink,
                                const Context& context)
{
    values.size = static_cast<std::uint64_t>(std::min(static_cast<double>(values.size), prepareSparse(set, rows)));
    const Shape shape = CheckedArray(set, "shape").asShape();

    sink.begin({shape.order()});
    return {.info = {shape},
            .arrayFaults =
                expandCompressedMatrix(shape, 1, {set, "indptr"}, CheckedArray(set, "indices"), values, sink, context)};
}

} // namespace tenscope

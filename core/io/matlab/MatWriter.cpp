#include "core/io/Losses.h"
#include "core/io/matlab/Matlab.h"

#include <fmt/format.h>

#include <numeric>

namespace tenscope {
namespace {

/// A tagged part of the file, whose length must be known before it is written.
struct MatPart {
    std::uint64_t bytes = 0;
    std::function<void(ByteSink&)> write;
};

enum MatTag : std::uint8_t { Int8 = 1, Int32 = 5, Uint32 = 6, Double = 9, Matrix = 14 };

MatPart tagged(MatTag tag, const std::vector<MatPart>& parts)
{
    const std::uint64_t bytes =
        std::accumulate(parts.begin(), parts.end(), std::uint64_t{0},
                        [](std::uint64_t sum, const MatPart& part) { return sum + part.bytes; });
    if (bytes >= INT32_MAX) {
        throw LimitError("a MAT file of version 5 holds at most 2 GiB in a variable; write .bsp.h5 or .npz instead");
    }
    const std::string padding((8 - (bytes % 8)) % 8, '\0');
    return {8 + bytes + padding.size(), [=](ByteSink& out) {
                out.write(bytesOf(std::array<std::uint32_t, 2>{tag, static_cast<std::uint32_t>(bytes)}));
                std::ranges::for_each(parts, [&](const MatPart& part) { part.write(out); });
                out.write(padding);
            }};
}

MatPart taggedBytes(MatTag tag, std::string_view bytes)
{
    return tagged(tag, {{bytes.size(), [kept = std::string(bytes)](ByteSink& out) { out.write(kept); }}});
}

template <class NumberAt>
MatPart taggedNumbers(std::uint64_t count, const Context& context, const NumberAt& numberAt)
{
    constexpr std::size_t kBytes = sizeof(numberAt(0));
    return tagged(kBytes == 8 ? Double : Int32,
                  {{count * kBytes, [=, &context](ByteSink& out) { writeNumbers(out, count, context, numberAt); }}});
}

enum MatClass : std::uint8_t { ObjectClass = 3, SparseClass = 5, DoubleClass = 6 };

MatPart matArray(MatClass kind, bool isComplex, std::array<std::uint64_t, 2> sizes, std::string_view name,
                 std::vector<MatPart> parts, std::uint64_t room = 0)
{
    parts.insert(
        parts.begin(),
        {taggedBytes(Uint32, bytesOf(std::array{kind | (isComplex ? 0x800U : 0U), static_cast<std::uint32_t>(room)})),
         taggedBytes(Int32,
                     bytesOf(std::array{static_cast<std::uint32_t>(sizes[0]), static_cast<std::uint32_t>(sizes[1])})),
         taggedBytes(Int8, name)});
    return tagged(Matrix, parts);
}

template <class EntryAt>
std::vector<MatPart> matValues(const EntryBatch& entries, const Context& context, const EntryAt& entryAt)
{
    std::vector<MatPart> parts;
    for (const double* column : {entries.values, entries.imaginary}) {
        if (column != nullptr || parts.empty()) {
            parts.push_back(
                taggedNumbers(entries.size, context, [=](std::size_t place) { return column[entryAt(place)]; }));
        }
    }
    return parts;
}

MatPart asSparseMatrix(const SparseTensor& tensor, const Context& context)
{
    const std::uint64_t columns = tensor.shape()[1];
    context.memory.require(static_cast<double>(columns + tensor.nnz()) * 4, "sorting the entries by column");
    const auto columnOf = [&](std::size_t entry) { return tensor.indices(1)[entry]; };
    const auto starts = std::make_shared<std::vector<std::uint32_t>>(columns + 2);
    const auto entries = std::make_shared<std::vector<std::uint32_t>>(tensor.nnz());
    for (std::size_t entry = 0; entry < tensor.nnz(); ++entry) {
        ++(*starts)[columnOf(entry) + std::size_t{2}];
    }
    std::partial_sum(starts->begin(), starts->end(), starts->begin());
    for (std::size_t entry = 0; entry < tensor.nnz(); ++entry) {
        (*entries)[(*starts)[columnOf(entry) + std::size_t{1}]++] = static_cast<std::uint32_t>(entry);
    }
    std::vector<MatPart> parts =
        matValues(tensor.entries(), context, [entries](std::size_t place) { return (*entries)[place]; });
    parts.insert(parts.begin(),
                 {taggedNumbers(tensor.nnz(), context,
                                [entries, &tensor](std::size_t place) { return tensor.indices(0)[(*entries)[place]]; }),
                  taggedNumbers(columns + 1, context, [starts](std::size_t column) { return (*starts)[column]; })});
    const bool isComplex = parts.size() == 4;
    return matArray(SparseClass, isComplex, {tensor.shape()[0], columns}, "A", parts,
                    std::max<std::size_t>(tensor.nnz(), 1));
}

MatPart asSptensor(const SparseTensor& tensor, const Context& context)
{
    using namespace std::string_view_literals;
    const std::size_t count = tensor.nnz();
    const auto subscriptAt = [&tensor, count](std::size_t place) {
        return tensor.indices(place / count)[place % count] + 1.0;
    };
    const auto sizeAt = [&tensor](std::size_t mode) { return static_cast<double>(tensor.shape()[mode]); };
    const std::vector<MatPart> values = matValues(tensor.entries(), context, std::identity());
    // MATLAB expects the length of the fields' names in the short form of a tag.
    const MatPart nameLength{
        8, [](ByteSink& out) { out.write(bytesOf(std::array<std::uint32_t, 2>{0x40000U | Int32, 5})); }};
    return matArray(
        ObjectClass, false, {1, 1}, "X",
        {taggedBytes(Int8, "sptensor"), nameLength, taggedBytes(Int8, "subs\0vals\0size\0"sv),
         matArray(DoubleClass, false, {count, tensor.order()}, "",
                  {taggedNumbers(count * tensor.order(), context, subscriptAt)}),
         matArray(DoubleClass, values.size() == 2, {count, 1}, "", values),
         matArray(DoubleClass, false, {1, tensor.order()}, "", {taggedNumbers(tensor.order(), context, sizeAt)})});
}

} // namespace

std::vector<Note> writeMat(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    using namespace std::string_view_literals;
    // Compressed columns take room for each column, and count in 31 bits.
    const bool isMatrix = tensor.order() == 2 && tensor.shape()[0] < INT32_MAX && tensor.shape()[1] < (1U << 28U) &&
                          tensor.nnz() < INT32_MAX;
    const MatPart variable = isMatrix ? asSparseMatrix(tensor, context) : asSptensor(tensor, context);
    out.write(fmt::format("{:<124}{}", "MATLAB 5.0 MAT-file, written by Tenscope", "\0\1IM"sv));
    variable.write(out);
    return notesOnLosses(tensor.info(), {.imaginaryParts = true});
}

} // namespace tenscope

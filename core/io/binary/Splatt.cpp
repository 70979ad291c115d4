#include "core/io/binary/Splatt.h"

#include "core/io/Losses.h"
#include "core/io/binary/DenseArray.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

/// A magic number of four bytes, then the widths of an index and of a value in eight bytes each.
constexpr std::size_t kSplattPreamble = 20;

/// Calls `take(bytes, first, count)` for each block of an array.
template <class Take>
void readBlocks(ByteSource& source, std::uint64_t count, std::size_t width, const Context& context, const Take& take)
{
    constexpr std::uint64_t kBlock = 32768;
    std::string bytes;
    for (std::uint64_t first = 0; first < count; first += kBlock) {
        context.checkpoint();
        bytes.resize(std::min(kBlock, count - first) * width);
        source.readAll(bytes, "the " + counted(count, "entry", "entries") + " that it declares");
        take(bytes.data(), first, bytes.size() / width);
        context.reportProgress(source.progress().value_or(0));
    }
}

template <class Whole>
void writeSplattIndices(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    out.write(bytesOf(std::array<std::int32_t, 1>{0}));
    out.write(bytesOf(std::array<std::uint64_t, 2>{sizeof(Whole), sizeof(double)}));
    std::vector<Whole> header(tensor.order() + 2);
    header.front() = static_cast<Whole>(tensor.order());
    std::ranges::copy(tensor.shape().sizes(), header.begin() + 1);
    header.back() = static_cast<Whole>(tensor.nnz());
    out.write(bytesOf(header));
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        writeNumbers(out, tensor.nnz(), context, [&](std::size_t i) { return Whole{tensor.indices(mode)[i]}; });
    }
}

} // namespace

bool startsAsSplatt(std::string_view start)
{
    const auto isWidth = [&](std::size_t at) {
        const auto width = numberAt<std::uint64_t>(start.data() + at);
        return width == 4 || width == 8;
    };
    return start.size() >= kSplattPreamble && numberAt<std::int32_t>(start.begin()) == 0 && isWidth(4) && isWidth(12);
}

EntryTrailer readSplatt(ByteSource& source, const ReadOptions& /*options*/, EntrySink& sink, const Context& context)
{
    std::string preamble(kSplattPreamble, '\0');
    source.readAll(preamble, "its header");
    if (!startsAsSplatt(preamble)) {
        throw InputError(0, "this is no SPLATT file in coordinate form");
    }
    const NumberType indexType{NumberType::Kind::Unsigned, numberAt<std::uint64_t>(&preamble[4])};
    const NumberType valueType{NumberType::Kind::Float, numberAt<std::uint64_t>(&preamble[12])};
    const auto readWhole = [&] {
        std::array<char, 8> bytes{};
        source.readAll(std::span(bytes).first(indexType.bytes), "its header");
        return numberAt<std::uint64_t>(bytes.data());
    };
    const std::uint64_t order = readWhole();
    if (order > kMaxOrder) {
        throw LimitError(fmt::format("a tensor has 1 to {} modes, not {}", kMaxOrder, order));
    }
    std::vector<std::uint64_t> sizes(order);
    std::ranges::generate(sizes, readWhole);
    const Shape shape(sizes);
    const std::uint64_t count = readWhole();
    requireRoomForColumns(context, static_cast<double>(count) * static_cast<double>(entryBytes(order, false)),
                          "the " + counted(count, "entry", "entries") + " that the file declares");

    // The columns come one after the other, so all are borrowed at once. Only what is written to takes memory.
    sink.begin({.order = order});
    const EntrySpace space = sink.lend(count);
    for (std::size_t mode = 0; mode < order; ++mode) {
        readBlocks(source, count, indexType.bytes, context,
                   [&](const char* bytes, std::size_t first, std::size_t size) {
                       for (std::size_t i = 0; i < size; ++i) {
                           const auto index = static_cast<std::uint64_t>(indexType.wholeAt(bytes, i));
                           if (index >= shape[mode]) {
                               throw InputError(0, fmt::format("entry {} lies outside {}, which has the size {}",
                                                               first + i + 1, modeLabel(mode), shape[mode]));
                           }
                           space.indices[mode][first + i] = static_cast<Index>(index);
                       }
                   });
    }
    readBlocks(source, count, valueType.bytes, context, [&](const char* bytes, std::size_t first, std::size_t size) {
        valueType.decode(bytes, size, space.values + first, nullptr);
    });
    if (!source.peek(1).empty()) {
        throw InputError(0, "the file goes on after the entries that its header declares");
    }
    sink.accept(count);
    return {.info = {shape}, .format = "splatt"};
}

std::vector<Note> writeSplatt(const SparseTensor& tensor, ByteSink& out, const Context& context)
{
    if (std::max<std::uint64_t>(std::ranges::max(tensor.shape().sizes()), tensor.nnz()) < kMaxModeSize) {
        writeSplattIndices<std::uint32_t>(tensor, out, context);
    } else {
        writeSplattIndices<std::uint64_t>(tensor, out, context);
    }
    writeNumbers(out, tensor.nnz(), context, [&](std::size_t i) { return tensor.values()[i]; });
    return notesOnLosses(tensor.info());
}

} // namespace tenscope

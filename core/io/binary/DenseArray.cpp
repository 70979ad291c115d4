#include "core/io/binary/DenseArray.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace tenscope {

double ArrayHeader::count() const
{
    const bool isEmpty = std::ranges::count(sizes, 0) > 0;
    return isEmpty ? 0 : std::accumulate(sizes.begin(), sizes.end(), 1.0, [](double count, std::uint64_t size) {
        return count * static_cast<double>(size);
    });
}

std::string ArrayHeader::summary() const
{
    return sizes.empty() ? type.name() : fmt::format("{} {}", fmt::join(sizes, "x"), type.name());
}

EntryTrailer readDenseArray(ByteSource& source, const ArrayHeader& header, EntrySink& sink, const Context& context,
                            const ImaginaryParts& imaginary)
{
    constexpr std::uint64_t kBlock = 16384;
    const Shape shape = header.sizes.empty() ? Shape() : Shape(header.sizes);
    const ValueKind kind = imaginary.source != nullptr ? ValueKind::Complex : header.type.valueKind();
    DenseArraySink array(shape, header.fastest, sink);
    array.begin({shape.order(), kind == ValueKind::Complex});
    std::string bytes;
    for (std::uint64_t left = array.valueCount(); left > 0;) {
        context.checkpoint();
        const std::size_t count = std::min(left, kBlock);
        bytes.resize(count * header.type.bytes);
        source.readAll(bytes, "its values");
        const EntrySpace values = array.lend(count);
        header.type.decode(bytes.data(), count, values.values, values.imaginary);
        if (imaginary.source != nullptr) {
            bytes.resize(count * imaginary.type.bytes);
            imaginary.source->readAll(bytes, "its imaginary parts");
            imaginary.type.decode(bytes.data(), count, values.imaginary, nullptr);
        }
        array.accept(count);
        left -= count;
        context.reportProgress(1 - (static_cast<double>(left) / header.count()));
    }
    return {.info = {shape, kind}};
}

} // namespace tenscope

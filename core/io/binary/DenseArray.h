#pragma once

#include "core/io/DenseArraySink.h"
#include "core/io/binary/NumberType.h"
#include "core/io/bytes/ByteSource.h"

namespace tenscope {

/// What a binary file says about an array before its numbers.
struct ArrayHeader {
    NumberType type;
    /// None for a scalar.
    std::vector<std::uint64_t> sizes = {};
    Fastest fastest = Fastest::Last;

    double count() const;

    /// "768x3072 float16"
    std::string summary() const;
};

/// The imaginary parts of an array, where they are stored apart from the real ones.
struct ImaginaryParts {
    ByteSource* source = nullptr;
    NumberType type = {};
};

/// Reads the numbers of a dense array into a sink. Its zeros are absent.
EntryTrailer readDenseArray(ByteSource& source, const ArrayHeader& header, EntrySink& sink, const Context& context,
                            const ImaginaryParts& imaginary = {});

/// Writes `count` numbers, of which `numberAt(place)` gives each.
template <class NumberAt, class Sink>
void writeNumbers(Sink& out, std::uint64_t count, const Context& context, const NumberAt& numberAt)
{
    constexpr std::uint64_t kBlock = 32768;
    std::vector<decltype(numberAt(0))> block;
    for (std::uint64_t begin = 0; begin < count; begin += kBlock) {
        context.checkpoint();
        block.resize(std::min(kBlock, count - begin));
        for (std::size_t i = 0; i < block.size(); ++i) {
            block[i] = numberAt(begin + i);
        }
        out.write(bytesOf(block));
    }
}

} // namespace tenscope

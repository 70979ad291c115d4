#pragma once

#include "core/io/binary/SparseArrays.h"

namespace tenscope {

/// An array that is read once, from start to end.
struct ArrayStream {
    ByteSource& bytes;
    NumberType type;
    std::uint64_t size;
};

/// Gives a sink that has begun the entries of a CSR or CSC matrix, whose indices and values need not fit into memory.
/// `major` is the compressed mode. Throws an InputError if the arrays do not fit each other or the shape.
void expandCompressedMatrix(const Shape& shape, std::size_t major, const LoadedArray& pointers,
                            const ArrayStream& indices, const ArrayStream& values, EntrySink& sink,
                            const Context& context);

} // namespace tenscope

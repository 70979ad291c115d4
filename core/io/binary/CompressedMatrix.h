#pragma once
#include "core/io/binary/CheckedArray.h"

namespace tenscope {

/// An array that is read once, from start to end.
struct ArrayStream {
    ByteSource& bytes;
    NumberType type;
    std::uint64_t size;
    std::string_view name;
};

/// Gives a sink that has begun the entries of a CSR or CSC matrix, whose indices and values need not fit into memory.
/// `major` is the compressed mode. Entries that cannot be placed are left out, and the result says so.
std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const ArrayStream& indices, const ArrayStream& values, EntrySink& sink,
                                               const Context& context);

/// The same where the indices are a flat array in memory, and where both are.
std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const CheckedArray& indices, const ArrayStream& values, EntrySink& sink,
                                               const Context& context);
std::vector<ArrayFault> expandCompressedMatrix(const Shape& shape, std::size_t major, const CheckedArray& pointers,
                                               const CheckedArray& indices, const CheckedArray& values, EntrySink& sink,
                                               const Context& context);

} // namespace tenscope

#pragma once

#include "core/io/Formats.h"
#include "core/io/binary/CompressedMatrix.h"
#include "core/io/binary/SparseArrays.h"
#include "core/io/text/TextSample.h"

namespace tenscope {

// MATLAB's and Octave's files. Version 7.3 is HDF5, and is read with that. docs/formats.md has the rules.

bool startsAsMat4(std::string_view start);
EntryTrailer readMat4(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool startsAsMat5(std::string_view start);
EntryTrailer readMat5(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

bool looksLikeOctave(const TextSample& sample);
EntryTrailer readOctave(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

std::vector<Note> writeMat(const SparseTensor& tensor, ByteSink& out, const Context& context);

/// Tensor Toolbox's sptensor, from its fields "subs", "vals" and "size" in the order in which MATLAB stores them.
EntryTrailer expandSptensor(const SparseArrays& fields, EntrySink& sink, const Context& context);

/// Compressed columns in "indices", "indptr" and "data", which may have room for more entries than they hold.
EntryTrailer expandMatlabSparse(SparseArrays& set, std::uint64_t rows, EntrySink& sink, const Context& context);

/// The same for real values that are yet to be read, so that the entries are placed while those are being inflated.
EntryTrailer expandMatlabSparse(SparseArrays& set, std::uint64_t rows, ArrayStream values, EntrySink& sink,
                                const Context& context);

} // namespace tenscope

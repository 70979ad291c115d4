#pragma once

#include "core/base/Context.h"
#include "core/io/binary/DenseArray.h"
#include "core/tensor/build/EntrySink.h"

#include <map>

// The sets of named arrays in which SciPy and pydata/sparse keep a sparse tensor. Other formats rename theirs to these.
namespace tenscope {

struct LoadedArray {
    ArrayHeader header;
    Column<char> bytes;
    std::size_t size = 0;

    static LoadedArray of(std::span<const std::uint64_t> numbers);

    /// The real part of a number, in the order in which they are stored.
    double at(std::size_t place) const;
};

struct SparseArrays {
    /// SciPy's name of the layout; empty where the file has none.
    std::string layout;
    /// By SciPy's names. "imaginary" may stand beside "data".
    std::map<std::string, LoadedArray, std::less<>> arrays = {};
    std::uint64_t loadedBytes = 0;

    /// Reads an array, which counts against the budget together with all that were read before.
    LoadedArray load(ByteSource& source, const ArrayHeader& header, const Context& context);

    /// SciPy's name for "pos", "vals" and the like; any other name as it is.
    static std::string_view usualName(std::string_view name);

    /// Whether such a set has a use for an array of this name.
    static bool mayUse(std::string_view name);

    /// Whether these are meant as one tensor, and not as arrays of their own.
    bool formTensor() const;

    /// If they are CSR or COO under other names, or without a shape: makes them form a tensor, and returns true.
    bool takeAsTensor();

    /// Says that it was done.
    Note noteOnTaking(int base) const;
};

/// Checks the arrays against each other, and gives the sink their entries.
EntryTrailer expandArrays(const SparseArrays& set, EntrySink& sink, const Context& context);

} // namespace tenscope

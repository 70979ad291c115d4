#pragma once

#include "core/base/Context.h"
#include "core/io/binary/DenseArray.h"
#include "core/tensor/build/EntrySink.h"

#include <map>

// The sets of named arrays in which SciPy and pydata/sparse keep a sparse tensor.
namespace tenscope {

struct LoadedArray {
    ArrayHeader header;
    Column<char> bytes;
    std::size_t size = 0;
};

struct SparseArrays {
    /// SciPy's name of the layout; empty where the file has none.
    std::string layout;
    std::map<std::string, LoadedArray, std::less<>> arrays;

    /// Whether such a set has a use for an array of this name.
    static bool mayUse(std::string_view name);

    /// Whether these are meant as one tensor, and not as arrays of their own.
    bool formTensor() const;
};

/// Checks the arrays against each other, and gives the sink their entries.
EntryTrailer expandArrays(const SparseArrays& set, EntrySink& sink, const Context& context);

} // namespace tenscope

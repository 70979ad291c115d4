#pragma once

#include "core/base/Context.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// What a step is given. The accessors parse an argument by its place, counting from 1 as stored steps do, and throw a
/// UsageError.
struct StepCall {
    const SparseTensor& tensor;
    std::vector<std::string> arguments;
    const Context& context;
    std::vector<Note>& notes;

    /// A mode's number or name.
    std::size_t mode(std::size_t place) const;
    std::optional<std::size_t> optionalMode(std::size_t place) const;
    std::vector<std::size_t> modes(std::size_t place) const;
    std::uint64_t whole(std::size_t place) const;
    std::uint64_t position(std::size_t place) const;

    /// Of the mode in the argument before. A label will do.
    Index index(std::size_t place) const;
    IndexRange range(std::size_t place) const;

    /// "1,2:5,:"
    Selection cells(std::size_t place) const;

    /// "6x4x5" or "2,1,1", where -1 becomes kOpenEnd.
    std::vector<std::uint64_t> sizes(std::size_t place) const;

    /// "2.5", "nan" or "1-2i"
    std::complex<double> number(std::size_t place) const;

    /// Reads the file, and passes on what was assumed about it.
    TensorPtr file(std::size_t place) const;
};

} // namespace tenscope

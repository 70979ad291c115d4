#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

#include <map>

namespace tenscope {

/// For some groups of entries: how many groups there are of each size.
struct Tally {
    std::map<std::uint64_t, std::uint64_t> groupsOfSize;

    std::uint64_t groups() const;
};

/// Groups the entries that agree in these modes, with the lowest `shift` bits of each index left out.
Tally tallyByIndices(const SparseTensor& tensor, const std::vector<std::size_t>& modes, int shift = 0,
                     const Context& context = {});

/// How many cubes of the sides 2, 4 and so on up to 2^mostShift hold entries.
std::vector<std::uint64_t> countBlocks(const SparseTensor& tensor, int mostShift, const Context& context = {});

} // namespace tenscope

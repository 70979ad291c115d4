#pragma once

#include "core/recipe/Loading.h"

// A loaded tensor in words, the same for `info` and for the window.
namespace tenscope {

struct Fact {
    std::string name;
    std::string text;
    /// Something that a user may not expect to be there.
    bool notable = false;
};

/// Format, shape, counts and values; stored zeros, duplicates and non-finite values only where there are any.
std::vector<Fact> describe(const LoadedTensor& loaded);

/// "200 × 200 × 200 · 186,412 entries · 2.3 %"
std::string headline(const SparseTensor& tensor);
/// The same for one that may have been streamed.
std::string headline(const LoadedTensor& loaded);

} // namespace tenscope

#pragma once

#include "core/io/Members.h"
#include "core/io/ReadOptions.h"
#include "core/tensor/build/TensorBuilder.h"

namespace tenscope {

/// If a bundle or a folder holds nothing but the CSR or COO arrays of one tensor, gives the sink its entries. Nothing
/// is read unless the members' names suggest that.
std::optional<EntryTrailer> joinArrays(const std::vector<Member>& members,
                                       const std::function<ReadResult(const std::string& member)>& read,
                                       const ReadOptions& options, EntrySink& sink, const Context& context);

} // namespace tenscope

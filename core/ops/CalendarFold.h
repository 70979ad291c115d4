#pragma once

#include "core/base/Context.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Replaces a mode whose labels are dates by a mode for each of these parts, such as "weekday,hour". Entries that then
/// share a cell are summed.
TensorPtr foldByCalendar(const SparseTensor& tensor, std::size_t mode, std::string_view parts, const Context& context);

} // namespace tenscope

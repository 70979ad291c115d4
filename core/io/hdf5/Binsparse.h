#pragma once

#include "core/io/hdf5/Hdf5File.h"

namespace tenscope {

/// Reads the tensor that a group's attribute "binsparse" describes.
EntryTrailer readBinsparse(const Hdf5File& file, const std::string& group, EntrySink& sink, const Context& context);

} // namespace tenscope

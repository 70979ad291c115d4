#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/platform/OutputFile.h"

#include <memory>

namespace tenscope {

bool startsAsGzip(ByteSource& source);

/// What `packed` holds once inflated, across all its members. `packed` must outlive the result.
std::unique_ptr<ByteSource> inflating(ByteSource& packed);

/// A sink that compresses into `packed`, and commits it along with itself. `packed` must outlive the result.
std::unique_ptr<ByteSink> deflating(ByteSink& packed);

} // namespace tenscope

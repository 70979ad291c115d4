#pragma once

#include "core/io/bytes/ByteSource.h"
#include "core/platform/OutputFile.h"

#include <memory>

namespace tenscope {

bool startsAsGzip(ByteSource& source);

/// What `packed` holds once inflated, across all its members. Other bytes after them are left out, and set
/// `hasTrailingBytes`. Both arguments must outlive the result.
std::unique_ptr<ByteSource> inflating(ByteSource& packed, bool& hasTrailingBytes);

/// The same for one stream with zlib's header, as within a MATLAB file.
std::unique_ptr<ByteSource> inflatingZlib(ByteSource& packed);

/// A sink that compresses into `packed`, and commits it along with itself. `packed` must outlive the result.
std::unique_ptr<ByteSink> deflating(ByteSink& packed);

} // namespace tenscope

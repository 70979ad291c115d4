#pragma once

#include "core/lab/bias/IndexTally.h"

namespace tenscope {

/// Looks for indices of one mode that are filled too rarely or too often. Its plot must be the report's of that number.
/// With `isSizeInferred`, the last index has an entry whatever the generator does.
void judgeIndices(IndexEvidence evidence, std::size_t mode, bool isSizeInferred, const Judging& judging);

} // namespace tenscope

#pragma once

#include "core/analysis/Check.h"

namespace tenscope {

struct CheckEvidence;

/// A row of the table of checks. `--ignore`, the help and the Findings panel are derived from it.
struct Check {
    std::string_view name;
    std::string_view help;
    /// A count of 0 means that there is nothing to report.
    CheckFinding (*find)(const CheckEvidence&);
};

std::span<const Check> checks();

/// Whether it is a square matrix whose empty rows and empty columns have different indices, so that dropping them would
/// move entries off the diagonal.
bool compactingMisaligns(const SparseTensor& tensor, const Context& context);

} // namespace tenscope

#pragma once

#include "core/tensor/ReadReport.h"
#include "core/tensor/Selection.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Something about a tensor or its file that its maker may not have meant.
struct CheckFinding {
    /// The name of the check, such as "duplicates".
    std::string_view kind = {};
    std::uint64_t count = 0;
    std::string message = {};
    /// The first few, where the source has lines.
    std::vector<std::uint64_t> lines = {};
    /// Where it first occurs; empty where the tensor no longer shows that.
    Selection place = {};
    /// A step after which the finding is gone, counting from 1 as recipes do; empty if there is no safe one.
    std::string mend = {};
    /// For a fault in a compressed tensor's arrays: which, and where first, counting from 0.
    std::string array = {};
    std::uint64_t position = 0;
};

/// At most one finding of each kind, in the order of the table. The report is that of the tensor's source.
std::vector<CheckFinding> runChecks(const SparseTensor& tensor, const ReadReport& report, const Context& context = {});

} // namespace tenscope

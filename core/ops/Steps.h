#pragma once

#include "core/base/Context.h"
#include "core/base/Parameter.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// A row of the table of steps, each of which makes a tensor from another. `--step` and the help are derived from it.
struct Step {
    std::string_view name;
    std::string_view help;
    /// In the order in which they are typed after the name.
    std::vector<Parameter> parameters;
    /// It looks at one entry at a time, so it could also work on a stream.
    bool entryByEntry;
    TensorPtr (*apply)(const SparseTensor&, const Arguments&, const Context&);

    /// "select MODE INDEX"
    std::string usage() const;
};

std::span<const Step> steps();

/// A step was refused. The message names it, and the reason.
class StepError : public Error {
public:
    using Error::Error;
};

/// Applies a step as a user types it, such as "permute 3,1,2". Throws a StepError.
TensorPtr applyStep(const SparseTensor& tensor, std::string_view text, const Context& context = {});

} // namespace tenscope

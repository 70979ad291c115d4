#pragma once

#include "core/tensor/SparseTensor.h"

#include <string>
#include <vector>

namespace tenscope {

/// A step that is likely to be wanted for one mode, with nothing left to type.
struct ModeStep {
    std::string title;
    /// As it is typed.
    std::string step;
};

/// Ways to fold a mode of time, as far as it is long enough.
std::vector<ModeStep> usualFolds(const TensorInfo& info, std::size_t mode);

/// Numbers from 0, and weekdays or months for a mode of that length.
std::vector<ModeStep> usualLabels(const TensorInfo& info, std::size_t mode);

std::vector<ModeStep> usualSorts(const TensorInfo& info, std::size_t mode);

} // namespace tenscope

#pragma once

#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// What a format has a place for, besides a shape and entries with real values.
struct Capacity {
    bool imaginaryParts = false;
    bool fill = false;
    bool modeNames = false;
    bool labels = false;
};

/// Notes on what a file of such a format leaves out.
std::vector<Note> notesOnLosses(const TensorInfo& info, Capacity capacity = {});

} // namespace tenscope

#pragma once

#include "core/render/view/View.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/SparseTensor.h"

namespace tenscope {

/// Axes and a selection as the user typed them. They may hold mode names and labels, which only the loaded tensor can
/// turn into numbers.
struct TypedView {
    /// Such as "1,3" or "year,city"; empty to keep the view's.
    std::string axes = {};
    /// Per mode: `:`, a range, an index, a label or `fullest`; empty to keep the view's.
    std::string select = {};
    Numbering numbering = userNumbering();
    /// The mode that frames, a montage or the 3D view run along; empty to keep the view's.
    std::string along = {};

    /// Other axes drop the view's zoom, unless that was typed along with them.
    bool keepsViewport = false;

    /// Throws a UsageError if the tensor has no such modes or indices.
    View appliedTo(View view, const TensorInfo& info) const;
    /// On numbers in the selection that are indices and labels both.
    std::vector<Note> notesFor(const TensorInfo& info) const;
    /// The best guess before the tensor is loaded, for which a stream is binned. It takes only the numbers.
    View guessedFor(View view) const;
};

} // namespace tenscope

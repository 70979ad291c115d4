#pragma once

#include "core/recipe/Streaming.h"
#include "core/render/view/Plane.h"

// Pictures of a large tensor while its generator is still at work.

namespace tenscope {

/// Whether the input is a generator without steps whose tensor is worth showing before it is whole.
bool isSlowToGenerate(const Input& input);

/// An Overflow::watchAll for such an input. Now and then it gives `show` the entries so far, as a streamed tensor of
/// the final shape, which can be drawn only until `show` returns.
BatchVisitor watchGeneration(const Input& input, PartialVisitor show);

/// The view in which to draw those entries, where `before` was the plane of the last whole tensor. It shows no values,
/// since generators give them last; and counts draws where they may repeat.
View viewWhileGenerating(View view, const Plane& before, const LoadedTensor& partial);

} // namespace tenscope

#pragma once

#include "core/recipe/Recipe.h"

namespace tenscope {

// What stays of a recipe's view and figure when its steps change.

/// The view after `input`'s last step, if that is all that was added to `before`, and it drops or folds one mode.
/// `info` is that of the tensor before, and `order` that of the tensor after.
std::optional<View> viewAfterLastStep(const View& view, const Input& before, const TensorInfo& info, const Input& input,
                                      std::size_t order);

/// Whether the modes of two inputs of one order stand in the same places, so that names for the one fit the other.
bool keepModesInPlace(const Input& a, const Input& b);

} // namespace tenscope

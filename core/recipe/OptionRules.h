#pragma once

#include "core/recipe/Options.h"

namespace tenscope::rules {

// When the controls of the options apply, what their choice "auto" has come to, and what else an edit changes.

using Shown = Option::Shown;

/// Whether the colors stand for the tensors' own entries, and not for how two differ.
bool showsEntries(const Shown& shown);

/// Whether the colors stand for numbers, given that entries are shown by one of these quantities.
bool withNumbersOf(const Shown& shown, std::initializer_list<Show> quantities);
bool withColorBar(const Shown& shown);
const Quantity& quantityOf(const Shown& shown);
bool withComplexValues(const Shown& shown);
bool withLabels(const Shown& shown);
bool withGroups(const Shown& shown);
std::string_view chosenReduction(const Shown& shown);
std::string_view chosenProfiles(const Shown& shown);

/// A range of values means nothing for densities, nor the reverse.
void dropRangeOfOtherQuantity(Recipe& recipe, const Shown& before);

/// Zooming must not switch to another quantity under a range that was typed.
void fixQuantityUnderRange(Recipe& recipe, const Shown& before);
bool withReduction(const Shown& shown);
bool withColorMap(const Shown& shown);
bool withOnePlot(const Shown& shown);
bool withText(const Shown& shown);
bool withPanels(const Shown& shown);

} // namespace tenscope::rules

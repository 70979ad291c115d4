#include "core/recipe/OptionRules.h"

#include <algorithm>

namespace tenscope::rules {

bool showsEntries(const Shown& shown)
{
    return !shown.loaded.compared || shown.recipe.view.compare.show == CompareOptions::Show::SideBySide;
}

bool withNumbersOf(const Shown& shown, std::initializer_list<Show> quantities)
{
    return showsEntries(shown) ? std::ranges::count(quantities, shown.recipe.view.colors.show) > 0
                               : shown.recipe.view.compare.showsErrors();
}

bool withColorBar(const Shown& shown)
{
    return withNumbersOf(shown, {Show::Auto, Show::Density, Show::Count, Show::Value});
}

const Quantity& quantityOf(const Shown& shown)
{
    return shown.frame->grid.quantity();
}

bool withComplexValues(const Shown& shown)
{
    return shown.loaded.tensor->info().kind == ValueKind::Complex || shown.recipe.view.colors.part != Part::Auto;
}

bool withLabels(const Shown& shown)
{
    return std::ranges::any_of(shown.loaded.tensor->info().modes,
                               [](const ModeInfo& mode) { return mode.labels || mode.origins; });
}

bool withGroups(const Shown& shown)
{
    return std::ranges::any_of(shown.loaded.tensor->info().modes,
                               [](const ModeInfo& mode) { return mode.groups != nullptr; });
}

std::string_view chosenReduction(const Shown& shown)
{
    const Quantity& quantity = quantityOf(shown);
    return quantity.show == Show::Value && !quantity.cellByCell ? nameOf(kReductions, quantity.reduce) : "";
}

std::string_view chosenProfiles(const Shown& shown)
{
    return shown.loaded.compared ? "differences" : (summedPart(shown.recipe.view, shown.loaded) ? "sum" : "entries");
}

void dropRangeOfOtherQuantity(Recipe& recipe, const Shown& before)
{
    if (recipe.view.colors.show != before.recipe.view.colors.show) {
        recipe.view.colors.range.reset();
    }
}

void fixQuantityUnderRange(Recipe& recipe, const Shown& before)
{
    if (ColorOptions& colors = recipe.view.colors;
        colors.range && before.frame != nullptr && colors.show == Show::Auto) {
        colors.show = quantityOf(before).show;
        colors.reduce = colors.show == Show::Value ? quantityOf(before).reduce : colors.reduce;
    }
}

bool withReduction(const Shown& shown)
{
    const bool isCellByCell = shown.frame != nullptr && quantityOf(shown).cellByCell;
    const bool showsValues = shown.frame == nullptr || quantityOf(shown).show == Show::Value;
    return shown.recipe.view.colors.reduce != Reduce::Auto ||
           (withNumbersOf(shown, {Show::Auto, Show::Value}) && showsValues && !isCellByCell);
}

bool withColorMap(const Shown& shown)
{
    return showsEntries(shown) || shown.recipe.view.compare.showsErrors();
}

bool withOnePlot(const Shown& shown)
{
    return shown.recipe.view.arrangement.kind().isOnePlot;
}

bool withText(const Shown& shown)
{
    return !shown.recipe.figure.bare;
}

bool withPanels(const Shown& shown)
{
    return !shown.recipe.morePanels.empty();
}

} // namespace tenscope::rules

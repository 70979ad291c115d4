#include "ui/shell/Samples.h"

#include <QObject>

namespace tenscope::ui {
namespace {

Recipe tripsOfAWeek()
{
    // Rush hours on workdays, a late rise at the weekend, and nights out that run into the next day.
    const std::string trips =
        "map rint(2 + (i4 < 6) * 17 * exp(-((i5 - 9) / 1.5)^2) + (i4 < 6 ? 16 + i4 : 9) * exp(-((i5 - 19) / 2.4)^2)"
        " + (i4 < 6 ? 8 : 14) * exp(-((i5 - 14) / 3.5)^2) + (i4 == 5 || i4 == 6) * 13 * exp(-((i5 - 24) / 2)^2)"
        " + (i4 > 5) * 15 * exp(-((i5 - 1) / 2.2)^2))";
    Recipe recipe{{GeneratorSource{"bernoulli", {6, 6, 672}, 1, {{"p", "0.6"}}},
                   {"name 1 from", "name 2 to", "fold 3 -1x7x24 week,weekday,hour", trips,
                    "label weekday Mon,Tue,Wed,Thu,Fri,Sat,Sun", "label hour 0..23"}},
                  {.rowMode = 3, .columnMode = 4}};
    recipe.figure.legend = "trips";
    return recipe;
}

Recipe prunedLayer()
{
    Recipe recipe{{GeneratorSource{"n-of-m", {96, 128}, 1, {{"values", "normal"}, {"sigma", "0.02"}}},
                   {"name 1 output", "name 2 input", "set 31,45:47 0.03", "set 96,126:128 -0.03"}}};
    recipe.view.kernelOverlay = KernelOverlay::parse("groups=2:4");
    return recipe;
}

Recipe orderedMesh()
{
    const Input mesh{GeneratorSource{"banded", {400, 400}, 1, {{"lower", "20"}, {"upper", "20"}}},
                     {"filter abs(i1 - i2) <= 1 || abs(i1 - i2) == 20"}};
    std::vector<Recipe> panels(4, {mesh});
    for (std::size_t place = 1; const char* step : {"reorder random", "reorder rcm", "reorder amd"}) {
        panels[place++].input.steps.emplace_back(step);
    }
    for (Recipe& panel : panels) {
        panel.figure.labels = false;
    }
    Recipe recipe = Recipe::ofPanels(panels);
    for (const char* name : {"row by row", "shuffled", "reverse Cuthill-McKee", "minimum degree"}) {
        recipe.figure.captions.push_back(std::string(name) + ", bandwidth {bandwidth}");
    }
    return recipe;
}

Recipe faultyKernel()
{
    const Source blocks = GeneratorSource{"blocks", {512, 512}, 1, {{"p", "0.3"}, {"values", "normal"}}};
    return {
        {blocks, {"map i1 == 300 && i2 % 90 == 0 ? -v : v", "set 512,77 1", "erase 130,1:40"}}, {}, {}, Input{blocks}};
}

} // namespace

std::vector<Sample> samples()
{
    std::vector<Sample> all{
        {QObject::tr("A week of trips"), QObject::tr("Hours folded into weekdays, and labeled"), tripsOfAWeek()},
        {QObject::tr("Pruned layer"), QObject::tr("Two groups break 2:4. M goes to them."), prunedLayer()},
        {QObject::tr("Four orderings"), QObject::tr("One mesh, side by side, with linked zoom"), orderedMesh()},
        {QObject::tr("Faulty kernel"), QObject::tr("A result against its reference"), faultyKernel()},
        {QObject::tr("Social graph"), QObject::tr("A million edges. Zoom to single ones."),
         Recipe::of({GeneratorSource{"kronecker", {65536, 65536}, 1, {{"draws", "1100000"}}}})},
    };
    for (Sample& sample : all) {
        sample.recipe.figure.title = sample.title.toStdString();
    }
    // Its title stays the generator's, which follows the sliders.
    all.push_back({QObject::tr("Game tree"), QObject::tr("A generator that you tune with sliders"),
                   Recipe::of({GeneratorSource{"minmax", {64, 64, 64}}})});
    return all;
}

} // namespace tenscope::ui

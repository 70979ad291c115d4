#include "ui/shell/Samples.h"

#include <QObject>

namespace tenscope::ui {

std::vector<Sample> samples()
{
    const auto minmax = [](Shape shape, Settings settings) {
        return Recipe::of(GeneratorSource{"minmax", std::move(shape), 1, std::move(settings)});
    };
    Recipe large = minmax({360, 360, 360}, {{"spread", "12"}});
    large.view.choices.clear();
    Recipe deep = minmax({20, 20, 43, 43, 43}, {});
    deep.view = {.rowMode = 2, .columnMode = 3};
    return {
        {QObject::tr("Game tree"), minmax({64, 64, 64}, {})},
        {QObject::tr("Signed values"),
         minmax({48, 48}, {{"sampling", "0.3"}, {"points", "4"}, {"low", "-10"}, {"high", "10"}, {"run_fill", "0.7"}})},
        {QObject::tr("Five modes"), deep},
        {QObject::tr("A million entries"), large},
    };
}

} // namespace tenscope::ui

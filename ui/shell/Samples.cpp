#include "ui/shell/Samples.h"

#include <QObject>

namespace tenscope::ui {

std::vector<Sample> samples()
{
    const auto minmax = [](Shape shape, Settings settings) {
        return Recipe::of(GeneratorSource{"minmax", std::move(shape), 1, std::move(settings)});
    };
    Recipe deep = minmax({40, 40, 20, 20, 20}, {{"sampling", "0.15"}, {"points", "4"}});
    deep.view = {};
    Recipe large = minmax({2000, 2000, 120}, {{"sampling", "0.01"}, {"points", "8"}, {"spread", "8"}});
    large.view = {};
    return {
        {QObject::tr("Game tree"), minmax({64, 64, 64}, {})},
        {QObject::tr("Signed values"),
         minmax({48, 48}, {{"sampling", "0.3"}, {"points", "4"}, {"low", "-10"}, {"high", "10"}, {"run_fill", "0.7"}})},
        {QObject::tr("Five modes"), deep},
        {QObject::tr("A million entries"), large},
    };
}

} // namespace tenscope::ui

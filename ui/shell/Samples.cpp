#include "ui/shell/Samples.h"

#include <QObject>

namespace tenscope::ui {

std::vector<Sample> samples()
{
    const auto minmax = [](Shape shape, Settings settings) {
        return Recipe::of({GeneratorSource{"minmax", std::move(shape), 1, std::move(settings)}});
    };
    const Recipe graph = Recipe::of({GeneratorSource{"kronecker", {65536, 65536}, 1, {{"draws", "1100000"}}}});
    const Recipe blocks = Recipe::of({GeneratorSource{"blocks", {192, 192, 96}, 1, {{"p", "0.1"}}}});
    return {
        {QObject::tr("Game tree"), minmax({64, 64, 64}, {})},
        {QObject::tr("Signed values"),
         minmax({48, 48}, {{"sampling", "0.3"}, {"points", "4"}, {"low", "-10"}, {"high", "10"}, {"run_fill", "0.7"}})},
        {QObject::tr("Blocks"), blocks},
        {QObject::tr("A million entries"), graph},
    };
}

} // namespace tenscope::ui

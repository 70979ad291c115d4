#include "app/Commands.h"
#include "app/QtArguments.h"
#include "ui/figure/Picture.h"

#include <QGuiApplication>
#include <QLoggingCategory>

namespace tenscope::app {
namespace {

/// With one axis given, the columns are the first other mode.
View withAxes(View view, const std::vector<std::size_t>& axes, const Shape& shape)
{
    for (const std::size_t mode : axes) {
        requireMode(shape, mode);
    }
    if (!axes.empty()) {
        view.rowMode = axes[0];
        view.columnMode = axes.size() > 1 ? axes[1] : std::size_t{axes[0] == 0};
    }
    return view;
}

} // namespace

void runRender(const RenderArguments& arguments, const ReadArguments& reading, Console& console)
{
    ui::requirePictureName(arguments.picture);
    Recipe recipe{reading.inputFor(arguments.source), {}, arguments.figure};
    const LoadedTensor loaded = console.load(recipe.input);

    QtArguments qt;
    std::optional<QGuiApplication> application;
    if (!recipe.figure.bare) {
        // Whatever the desktop's platform, theme and scale are, they must not reach a file.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        // Standard error is for notes and trouble, not for Qt's remarks on a machine that has no desktop session.
        QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
        QGuiApplication::setDesktopSettingsAware(false);
        application.emplace(qt.count, qt.values.data());
    }
    const QImage picture = atPlace(recipe.input.name(), [&] {
        recipe.view = withAxes(arguments.view, arguments.axes, loaded.tensor->shape());
        return ui::drawPicture(recipe, loaded, console.context());
    });
    ui::savePicture(picture, arguments.picture);
}

} // namespace tenscope::app

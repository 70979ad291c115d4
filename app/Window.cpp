#include "app/Commands.h"
#include "app/QtArguments.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Theme.h"

#include <QApplication>

namespace tenscope::app {

void runWindow(const std::vector<std::string>& sources, const ReadArguments& reading,
               std::optional<MemoryBudget> budget)
{
    // Qt would abort, with a message about plugins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw UsageError(
            "there is no display for the window; info, render, convert and generate need none (see --help)");
    }
    QtArguments qt;
    const QApplication application(qt.count, qt.values.data());
    QApplication::setOrganizationName(QStringLiteral("tenscope"));
    QApplication::setApplicationName(QStringLiteral("tenscope"));
    QApplication::setApplicationVersion(QStringLiteral(TENSCOPE_VERSION));
    ui::applyTheme(ui::savedTheme());

    ui::Workspace workspace(budget);
    ui::MainWindow window(workspace);
    for (const std::string& source : sources) {
        workspace.open({reading.inputFor(source)});
    }
    window.show();
    QApplication::exec();
}

} // namespace tenscope::app

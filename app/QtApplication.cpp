#include "app/QtApplication.h"

#include "core/base/Error.h"

#include <QApplication>
#include <QLoggingCategory>

namespace tenscope::app {

QtApplication::QtApplication(Use use)
{
    if (use == Use::Pictures) {
        // Whatever the desktop's platform, theme and scale are, they must not reach a file.
        const QByteArray platform = qgetenv("QT_QPA_PLATFORM");
        const QByteArray theme = qgetenv("QT_QPA_PLATFORMTHEME");
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        QGuiApplication::setDesktopSettingsAware(false);
        // Standard error is for notes and trouble, not for Qt's remarks on a machine that has no desktop session.
        QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
        m_application = std::make_unique<QGuiApplication>(m_count, m_words.data());
        // A user's command that runs later gets the environment as it was.
        for (const auto& [name, value] : {std::pair{"QT_QPA_PLATFORM", platform}, {"QT_QPA_PLATFORMTHEME", theme}}) {
            value.isNull() ? qunsetenv(name) : qputenv(name, value);
        }
        return;
    }
    // Qt would abort, with a message about plugins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw UsageError("there is no display for the window; the commands need none (see --help)");
    }
    m_application = std::make_unique<QApplication>(m_count, m_words.data());
    QApplication::setOrganizationName(QStringLiteral("tenscope"));
    QApplication::setApplicationName(QStringLiteral("tenscope"));
    QApplication::setApplicationVersion(QStringLiteral(TENSCOPE_VERSION));
}

} // namespace tenscope::app

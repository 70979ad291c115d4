#include "app/QtApplication.h"

#include "core/base/Error.h"

#include <QApplication>
#include <QLoggingCategory>

namespace tenscope::app {

template <class Application>
void QtApplication::start()
{
    std::ranges::transform(m_texts, std::back_inserter(m_words), [](std::string& text) { return text.data(); });
    m_count = static_cast<int>(m_words.size());
    m_words.push_back(nullptr);
    m_application = std::make_unique<Application>(m_count, m_words.data());
}

QtApplication::QtApplication(Use use)
{
    if (use == Use::Pictures) {
        // Whatever the desktop's platform, theme and scale are, they must not reach a file.
        // The environment stays as it is, since a user's command may be starting meanwhile.
        m_texts.insert(m_texts.end(), {"-platform", "offscreen", "-platformtheme", ""});
        QGuiApplication::setDesktopSettingsAware(false);
        // Standard error is for notes and trouble, not for Qt's remarks on a machine that has no desktop session.
        QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
        start<QGuiApplication>();
        return;
    }
    // Qt would abort, with a message about plugins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw UsageError("there is no display for the window; the commands need none (see --help)");
    }
    start<QApplication>();
    QApplication::setOrganizationName(QStringLiteral("tenscope"));
    QApplication::setApplicationName(QStringLiteral("tenscope"));
    QApplication::setApplicationVersion(QStringLiteral(TENSCOPE_VERSION));
}

} // namespace tenscope::app

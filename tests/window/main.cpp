#include "tests/support/Registry.h"
#include "ui/shell/Theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // The tests never see the user's settings, and never need a display.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("TENSCOPE_SOCKET");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("tenscope"));
    tenscope::ui::applyTheme(tenscope::ui::Theme::Light);
    return tenscope::test::runTestClass(argc, argv);
}

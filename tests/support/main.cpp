#include "tests/support/Registry.h"
#include "ui/shell/Theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

namespace tenscope::test {

std::map<std::string, std::function<std::unique_ptr<QObject>()>>& testClasses()
{
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

} // namespace tenscope::test

/// tenscope_tests CLASS [Qt Test's own arguments]
int main(int argc, char** argv)
{
    const auto& classes = tenscope::test::testClasses();
    const auto chosen = classes.find(argc > 1 ? argv[1] : "");
    if (chosen == classes.end()) {
        std::cerr << "Name one of these test classes:\n";
        for (const auto& entry : classes) {
            std::cerr << "  " << entry.first << '\n';
        }
        return 2;
    }
    // The tests never see the user's settings, and never need a display.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("tenscope"));
    tenscope::ui::applyTheme(tenscope::ui::Theme::Light);
    return QTest::qExec(chosen->second().get(), argc - 1, argv + 1);
}

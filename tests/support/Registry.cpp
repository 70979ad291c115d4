#include "tests/support/Registry.h"

#include <QTest>

#include <iostream>

namespace tenscope::test {

std::map<std::string, std::function<std::unique_ptr<QObject>()>>& testClasses()
{
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

int runTestClass(int argc, char** argv)
{
    const auto chosen = testClasses().find(argc > 1 ? argv[1] : "");
    if (chosen == testClasses().end()) {
        std::cerr << "Name one of these test classes:\n";
        for (const auto& entry : testClasses()) {
            std::cerr << "  " << entry.first << '\n';
        }
        return 2;
    }
    return QTest::qExec(chosen->second().get(), argc - 1, argv + 1);
}

} // namespace tenscope::test

#pragma once

#include <QTest>

#include <functional>
#include <map>
#include <memory>

namespace tenscope::test {

/// The test classes by name.
std::map<std::string, std::function<std::unique_ptr<QObject>()>>& testClasses();

/// Runs the class that the first argument names. The others are Qt Test's own.
int runTestClass(int argc, char** argv);

template <class Test>
bool registerTest(const char* name) noexcept
{
    return testClasses().emplace(name, [] { return std::make_unique<Test>(); }).second;
}

} // namespace tenscope::test

#define TENSCOPE_TEST(Class) [[maybe_unused]] const bool k##Class##Registered = registerTest<Class>(#Class)

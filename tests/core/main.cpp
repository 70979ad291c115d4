#include "tests/support/Registry.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return tenscope::test::runTestClass(argc, argv);
}

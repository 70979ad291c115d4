#pragma once

#include <array>
#include <string>

namespace tenscope::app {

/// A command line of the program's name alone, which must outlive the Qt application. Given the real one, Qt would
/// take flags such as --title for its own.
struct QtArguments {
    std::string name = "tenscope";
    int count = 1;
    std::array<char*, 2> values{name.data(), nullptr};
};

} // namespace tenscope::app

// Writes a generator's tensor to standard output, given NAME SHAPE SEED [KEY=VALUE]... It needs no Qt, so that
// tests/data/released/generators.txt can be checked on another processor.

#include "core/generate/Generators.h"
#include "core/io/TensorFile.h"

#include <iostream>

int main(int argc, char** argv)
try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    tenscope::GeneratorSource source{words.at(0), tenscope::Shape::parse(words.at(1)),
                                     tenscope::parseSeed(words.at(2))};
    for (const std::string& setting : std::span(words).subspan(3)) {
        source.settings[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
    }
    tenscope::writeTensor(*tenscope::generateTensor(source).tensor, "-");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}

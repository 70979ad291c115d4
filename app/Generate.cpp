#include "app/Commands.h"
#include "core/io/TensorFile.h"

namespace tenscope::app {

void runGenerate(const GenerateArguments& arguments, Console& console)
{
    const Generator& generator = findRow(generators(), arguments.name, "generator");
    formatForWriting(arguments.target); // A wrong name is refused before the work, not after.
    const GeneratorSource source{std::string(generator.name), arguments.shape.value_or(generator.defaultShape),
                                 arguments.seed, arguments.settings};
    console.write(*console.load({source, arguments.steps}).tensor, arguments.target);
}

} // namespace tenscope::app

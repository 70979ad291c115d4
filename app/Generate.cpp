#include "app/Commands.h"
#include "app/Console.h"
#include "core/io/TensorFile.h"

namespace tenscope::app {

void runGenerate(const GenerateArguments& arguments, const Context& context)
{
    const Generator& generator = findRow(generators(), arguments.name, "generator");
    formatForWriting(arguments.target); // A wrong name is refused before the work, not after.
    const GeneratorSource source{std::string(generator.name), arguments.shape.value_or(generator.defaultShape),
                                 arguments.seed, arguments.settings};
    writeAndTell(*loadAndTell({source, arguments.steps}, context).tensor, arguments.target, context);
}

} // namespace tenscope::app

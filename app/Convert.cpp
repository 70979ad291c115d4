#include "app/Commands.h"
#include "app/Console.h"
#include "core/io/TensorFile.h"

namespace tenscope::app {

void runConvert(const ConvertArguments& arguments, const ReadArguments& reading, const Context& context)
{
    formatForWriting(arguments.target); // A wrong name is refused before the long read, not after.
    writeAndTell(*loadAndTell(reading.inputFor(arguments.source), context).tensor, arguments.target, context);
}

} // namespace tenscope::app

#include "app/Commands.h"
#include "core/io/TensorFile.h"

namespace tenscope::app {

void runConvert(const ConvertArguments& arguments, const ReadArguments& reading, Console& console)
{
    formatForWriting(arguments.target); // A wrong name is refused before the long read, not after.
    console.write(*console.load(reading.inputFor(arguments.source)).tensor, arguments.target);
}

} // namespace tenscope::app

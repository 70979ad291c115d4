#include "core/base/Csv.h"

#include "core/base/Text.h"

namespace tenscope {

std::string csvField(std::string text)
{
    if (text.find_first_of("=+-@\t\r") == 0 && text.size() > 1 && !parseReal(text)) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\n\r") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace tenscope

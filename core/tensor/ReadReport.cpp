#include "core/tensor/ReadReport.h"

#include "core/base/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {

std::string Finding::where() const
{
    if (firstLines.empty()) {
        return {};
    }
    return fmt::format(" ({} {}{})", firstLines.size() == 1 ? "line" : "lines", fmt::join(firstLines, ", "),
                       count > firstLines.size() && firstLines.size() == kMaxLines ? ", ..." : "");
}

std::string ArrayFault::text() const
{
    return fmt::format("{}[{}] {}{}", array, position, remark,
                       count > 1 ? ", and " + counted(count - 1, "more is", "more are") + " like it" : "");
}

} // namespace tenscope

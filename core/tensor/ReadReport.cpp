#include "core/tensor/ReadReport.h"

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

} // namespace tenscope

#include "core/io/ReadOptions.h"

#include <fmt/format.h>

namespace tenscope {

std::optional<int> ReadOptions::baseOf(std::size_t mode, std::size_t order) const
{
    if (base.empty()) {
        return std::nullopt;
    }
    if (base.size() != 1 && base.size() != order) {
        throw UsageError(fmt::format("the base lists {} modes, but the tensor has {}", base.size(), order));
    }
    return base[base.size() == 1 ? 0 : mode];
}

void requireOrder(const ReadOptions& options, std::size_t order)
{
    if (options.shape && options.shape->order() != order) {
        throw UsageError(
            fmt::format("the shape {} does not fit a tensor of order {}", options.shape->toString(), order));
    }
}

std::vector<std::string> parseColumns(std::string_view text)
{
    const auto pieces = splitOutsideQuotes(text, ",");
    return {pieces.begin(), pieces.end()};
}

std::vector<int> parseBase(std::string_view text)
{
    std::vector<int> base;
    for (const auto piece : split(text, ",")) {
        if (piece != "0" && piece != "1") {
            throw UsageError(fmt::format("{} is no base; give 0 or 1, or one per mode like 1,1,0", inQuotes(text)));
        }
        base.push_back(piece == "0" ? 0 : 1);
    }
    return base;
}

} // namespace tenscope

#include "core/base/MemoryBudget.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace tenscope {

MemoryBudget MemoryBudget::parse(std::string_view text)
{
    const std::string lower = lowercased(trimmed(text));
    std::string_view rest = lower;
    if (rest.ends_with('b')) {
        rest.remove_suffix(rest.ends_with("ib") ? 2 : 1);
    }
    int exponent = 0;
    if (const auto unit = rest.empty() ? std::string_view::npos : std::string_view("kmgt").find(rest.back());
        unit != std::string_view::npos) {
        exponent = 10 * static_cast<int>(unit + 1);
        rest.remove_suffix(1);
    }
    const double bytes = std::ldexp(parseReal(trimmed(rest)).value_or(0), exponent);
    if (std::isnan(bytes) || bytes < 1 || bytes > 0x1p45) {
        throw UsageError(fmt::format("{} is no amount of memory; write it like 512M or 4G, up to 32T", inQuotes(text)));
    }
    return MemoryBudget(static_cast<std::uint64_t>(bytes));
}

void MemoryBudget::require(double needed, std::string_view what) const
{
    if (needed > static_cast<double>(m_bytes)) {
        throw LimitError(fmt::format("{} would take {}, over the memory budget of {}", what, formatBytes(needed),
                                     formatBytes(static_cast<double>(m_bytes))));
    }
}

} // namespace tenscope

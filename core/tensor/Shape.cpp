#include "core/tensor/Shape.h"

#include "core/base/Error.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace tenscope {

Shape::Shape(std::vector<std::uint64_t> sizes) : m_sizes(std::move(sizes))
{
    if (order() == 0 || order() > kMaxOrder) {
        throw LimitError(fmt::format("a tensor has 1 to {} modes, not {}", kMaxOrder, order()));
    }
    for (std::size_t mode = 0; mode < order(); ++mode) {
        if (m_sizes[mode] == 0 || m_sizes[mode] > kMaxModeSize) {
            throw LimitError(fmt::format("{} has the size {}; sizes run from 1 to {}", modeLabel(mode), m_sizes[mode],
                                         kMaxModeSize));
        }
    }
}

std::vector<std::string> splitSizes(std::string_view text)
{
    constexpr std::string_view kTimes = "×";
    std::string plain = lowercased(text);
    for (std::size_t at = plain.find(kTimes); at != std::string::npos; at = plain.find(kTimes, at)) {
        plain.replace(at, kTimes.size(), "x");
    }
    // One kind of separator only: in 1,000x1,000 the commas must not pass for separators.
    const char* separator = plain.find('x') != std::string::npos ? "x" : ",";
    const auto pieces = plain.find_first_of("x,") == std::string::npos ? words(plain) : split(plain, separator);
    return {pieces.begin(), pieces.end()};
}

Shape Shape::parse(std::string_view text)
{
    std::vector<std::uint64_t> sizes;
    for (const std::string& piece : splitSizes(text)) {
        const auto size = parseWhole(piece);
        if (!size) {
            throw UsageError(fmt::format("{} is no shape; write it like 20x20x43", inQuotes(text)));
        }
        sizes.push_back(*size);
    }
    return Shape(std::move(sizes));
}

long double Shape::cells() const
{
    return std::accumulate(m_sizes.begin(), m_sizes.end(), 1.0L, std::multiplies());
}

std::string Shape::toString(std::string_view separator) const
{
    return fmt::to_string(fmt::join(m_sizes, separator));
}

} // namespace tenscope

#include "core/generate/Shapes.h"

#include "core/base/Error.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/generate/Extended.h"
#include "core/generate/RandomStream.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {
namespace {

std::uint64_t asModeSize(double size)
{
    return static_cast<std::uint64_t>(std::clamp(size, 1.0, static_cast<double>(kMaxModeSize)));
}

std::vector<std::uint64_t> perMode(std::vector<std::uint64_t> sizes, std::size_t order, std::string_view what)
{
    if (sizes.size() != 1 && sizes.size() != order) {
        throw UsageError(
            fmt::format("the {} lists {} sizes; give one, or one for each of the {} modes", what, sizes.size(), order));
    }
    sizes.resize(order, sizes.front());
    return sizes;
}

std::vector<std::uint64_t> boundsOfBudget(std::size_t order, const RandomShapeOptions& options)
{
    // The allowance is for roots that are whole, such as the third of 1000, and come out a hair below.
    const double root = std::pow(options.cells, 1 / static_cast<double>(order)) * (1 + 1e-12);
    std::vector<std::uint64_t> bounds(order);
    for (std::size_t mode = 0; mode < order; ++mode) {
        const double along = order == 1 ? 0 : (static_cast<double>(mode) / static_cast<double>(order - 1)) - 0.5;
        bounds[mode] = asModeSize(root * (1 + (options.slope * along)));
    }
    // Raising a bound to 1 can take the product over a small budget.
    while (Extended::cellsOf(Shape(bounds)) > Extended(std::max(options.cells, 1.0))) {
        --*std::ranges::max_element(bounds);
    }
    return bounds;
}

bool isSymbol(std::string_view text)
{
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    return !text.empty() && isCapital(text.front()) && std::ranges::all_of(text, [&](char letter) {
        return isCapital(letter) || (letter >= '0' && letter <= '9');
    });
}

} // namespace

Shape randomShape(std::size_t order, const RandomShapeOptions& options, std::uint64_t seed)
{
    constexpr std::uint32_t kShapePurpose = 0x7368;
    const auto most = options.max.empty() ? boundsOfBudget(order, options) : perMode(options.max, order, "maximum");
    auto sizes = perMode(options.min.empty() ? std::vector<std::uint64_t>{1} : options.min, order, "minimum");
    for (std::uint32_t mode = 0; mode < order; ++mode) {
        if (sizes[mode] > most[mode]) {
            throw UsageError(fmt::format("the minimum {} is above the upper bound {} of {}", sizes[mode], most[mode],
                                         modeLabel(mode)));
        }
        sizes[mode] += Draw::below(RandomStream(seed).at(0, kShapePurpose, mode).first, most[mode] - sizes[mode] + 1);
    }
    return Shape(sizes);
}

ShapePattern::ShapePattern(std::string_view text, RandomShapeOptions random) : m_random(std::move(random))
{
    constexpr std::string_view kRandom = "random:";
    if (lowercased(text).starts_with(kRandom)) {
        m_randomOrder = parseWhole(trimmed(text.substr(kRandom.size()))).value_or(0);
        if (m_randomOrder == 0 || m_randomOrder > kMaxOrder) {
            throw UsageError(fmt::format("{} needs an order from 1 to {}, like random:4", inQuotes(text), kMaxOrder));
        }
        return;
    }
    auto parts = split(text, "x");
    const std::string plain = std::ranges::any_of(parts, isSymbol) ? std::string(text) : Shape::parse(text).toString();
    parts = split(plain, "x");
    m_parts.assign(parts.begin(), parts.end());
}

bool ShapePattern::hasSymbol(std::string_view name) const
{
    return isSymbol(name) && std::ranges::find(m_parts, name) != m_parts.end();
}

Shape ShapePattern::resolve(const Settings& sizes, std::uint64_t seed) const
{
    if (isRandom()) {
        return randomShape(m_randomOrder, m_random, seed);
    }
    std::vector<std::uint64_t> resolved;
    for (const std::string& part : m_parts) {
        const auto set = sizes.find(part);
        if (set == sizes.end() && isSymbol(part)) {
            throw UsageError(
                fmt::format("the shape's symbol {0} needs a size; on the command line, --set {0}=100 gives one", part));
        }
        const std::string& text = set != sizes.end() ? set->second : part;
        const auto size = parseWhole(trimmed(text));
        if (!size) {
            throw UsageError(fmt::format("{} is no size for a mode, and no symbol in capitals", inQuotes(text)));
        }
        resolved.push_back(*size);
    }
    return Shape(resolved);
}

Shape scaledShape(const Shape& shape, const std::set<std::size_t>& locked, double factor)
{
    std::vector<std::uint64_t> sizes = shape.sizes();
    for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
        sizes[mode] =
            locked.contains(mode) ? sizes[mode] : asModeSize(std::round(static_cast<double>(sizes[mode]) * factor));
    }
    return Shape(sizes);
}

Shape rolledShape(const Shape& shape, const std::set<std::size_t>& locked, std::uint64_t seed)
{
    RandomShapeOptions options{shape.sizes(), shape.sizes()};
    std::vector<std::size_t> free;
    double logs = 0;
    for (std::size_t mode = 0; mode < shape.order(); ++mode) {
        if (!locked.contains(mode)) {
            free.push_back(mode);
            logs += std::log(static_cast<double>(shape[mode]));
        }
    }
    for (const std::size_t mode : free) {
        // These bounds keep the geometric mean about where it was, so rolling again and again does not run away.
        const double mean = std::exp(logs / static_cast<double>(free.size()));
        options.min[mode] = asModeSize(mean * 0.4);
        options.max[mode] = asModeSize((mean * 1.75) + 1);
    }
    return randomShape(shape.order(), options, seed);
}

} // namespace tenscope

#include "core/lab/bias/Lens.h"

#include "core/base/Text.h"
#include "core/generate/RandomStream.h"
#include "core/lab/bias/SeedRun.h"
#include "core/tensor/Numbering.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {

Lens Lens::fittedTo(std::uint64_t size) const
{
    return size <= classes ? Lens{Kind::Stretch, static_cast<std::uint32_t>(size)} : *this;
}

std::vector<std::uint16_t> Lens::classesOf(std::span<const Index> indices, std::uint64_t size) const
{
    std::vector<std::uint16_t> found(indices.size());
    const auto fill = [&](auto classOf) {
        std::ranges::transform(indices, found.begin(),
                               [&](Index index) { return static_cast<std::uint16_t>(classOf(index)); });
    };
    switch (kind) {
    case Kind::Stretch:
        fill([scale = classes / static_cast<double>(size)](Index index) { return (index * scale) + 1e-11; });
        break;
    case Kind::Remainder: fill([this](Index index) { return index % classes; }); break;
    case Kind::Hash: fill([this](Index index) { return Draw::below(scrambled(index + kGoldenStep), classes); }); break;
    }
    return found;
}

std::string Lens::describe(std::uint32_t number, const std::string& modeName, std::uint64_t size) const
{
    const auto startOf = [&](std::uint64_t stretch) { return ((stretch * size) + classes - 1) / classes; };
    switch (kind) {
    case Kind::Stretch:
        return fmt::format("{} has {}", modeName, describeIndices({startOf(number), startOf(number + 1)}));
    case Kind::Remainder:
        return fmt::format("{} has indices {}, {}, {}, ...", modeName, toUser(number), toUser(number + classes),
                           toUser(number + (2 * classes)));
    case Kind::Hash: break;
    }
    return modeName + " has certain indices";
}

std::string Lens::axisName(const std::string& modeName, std::uint64_t size) const
{
    switch (kind) {
    case Kind::Stretch: return size == classes ? modeName : fmt::format("{}, in {} bins", modeName, classes);
    case Kind::Remainder: return fmt::format("{}, folded every {}", modeName, classes);
    case Kind::Hash: break;
    }
    return fmt::format("{}, in {} random groups", modeName, classes);
}

} // namespace tenscope

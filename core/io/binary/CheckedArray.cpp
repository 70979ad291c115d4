#include "core/io/binary/CheckedArray.h"

#include <fmt/format.h>

namespace tenscope {

void refuseArray(std::string_view name, std::string_view cause)
{
    throw InputError(0, fmt::format("the array '{}' {}", name, cause));
}

void requireArraySize(std::string_view name, std::uint64_t size, long double wanted)
{
    if (size != wanted) {
        refuseArray(name, fmt::format("has {} where {:.0f} belong", counted(size, "number", "numbers"), wanted));
    }
}

CheckedArray::CheckedArray(const SparseArrays& set, std::string_view name) : m_name(name)
{
    const auto found = set.arrays.find(name);
    if (found == set.arrays.end()) {
        refuseArray(name, "is missing, or holds no numbers");
    }
    m_array = &found->second;
}

std::int64_t CheckedArray::whole(std::size_t place) const
{
    if (!header().type.isWhole()) {
        refuseArray(m_name, "must hold integers");
    }
    return header().type.wholeAt(m_array->bytes.data(), stored(place));
}

std::uint64_t CheckedArray::below(std::uint64_t end, std::size_t place) const
{
    const std::int64_t number = whole(place);
    if (number < 0 || static_cast<std::uint64_t>(number) >= end) {
        refuseArray(m_name, fmt::format("holds {}, outside the range from 0 to {}", number, end - 1));
    }
    return static_cast<std::uint64_t>(number);
}

std::array<double, 2> CheckedArray::value(std::size_t place) const
{
    std::array<double, 2> parts{};
    header().type.decode(m_array->bytes.data() + (stored(place) * header().type.bytes), 1, parts.data(), &parts[1]);
    return parts;
}

Shape CheckedArray::asShape() const
{
    std::vector<std::uint64_t> sizes(std::min(size(), kMaxOrder + 1));
    for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
        sizes[mode] = below(kMaxModeSize + 1, mode);
    }
    return sizes.empty() ? Shape() : Shape(sizes);
}

std::size_t CheckedArray::stored(std::size_t place) const
{
    if (header().fastest == Fastest::Last) {
        return place;
    }
    std::size_t result = 0;
    for (std::size_t axis = header().sizes.size(); axis-- > 0;) {
        result = (result * header().sizes[axis]) + (place % header().sizes[axis]);
        place /= header().sizes[axis];
    }
    return result;
}

} // namespace tenscope

#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tenscope {

/// A position along a mode, from 0. Sizes and ends need 64 bits, since a mode may be 2^32 long.
using Index = std::uint32_t;

/// The indices from `begin` up to, not including, `end`.
struct IndexRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    static IndexRange only(std::uint64_t index) { return {index, index + 1}; }

    std::uint64_t size() const { return end - begin; }
    bool contains(std::uint64_t index) const { return index - begin < size(); }
    bool operator==(const IndexRange&) const = default;
};

/// The sizes of a tensor's modes. Construction checks the limits: 1 to 32 modes, each 1 to 2^32 long.
class Shape {
public:
    Shape() = default;
    explicit Shape(std::vector<std::uint64_t> sizes);
    Shape(std::initializer_list<std::uint64_t> sizes) : Shape(std::vector(sizes)) {}

    /// From 20x20x43; commas, blanks and × separate as well.
    static Shape parse(std::string_view text);

    std::size_t order() const { return m_sizes.size(); }
    std::uint64_t operator[](std::size_t mode) const { return m_sizes[mode]; }
    const std::vector<std::uint64_t>& sizes() const { return m_sizes; }

    /// Real tensors have more cells than 64 bits can count, and the largest allowed more than a double can.
    long double cells() const;

    std::string toString(std::string_view separator = "x") const;

    bool operator==(const Shape&) const = default;

private:
    std::vector<std::uint64_t> m_sizes{1};
};

/// The pieces of text that Shape::parse() takes for sizes.
std::vector<std::string> splitSizes(std::string_view text);

} // namespace tenscope

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tenscope {

/// Writes the table's byte at each place.
void lookUp(std::span<const std::uint16_t> places, const std::uint8_t* table, std::uint8_t* found);

/// The same look-up in many tables, at places that start at 0 and rise by 0 or 1. Sixteen of them are then within
/// sixteen bytes, and take one shuffle.
class ByteStretcher {
public:
    explicit ByteStretcher(std::vector<std::uint16_t> places);

    void stretch(const std::uint8_t* table, std::uint8_t* found) const;

private:
    std::vector<std::uint16_t> m_places;
    /// Each place, counted from the first of its sixteen, as far as sixteen bytes from there are in a table.
    std::vector<std::uint8_t> m_offsets;
};

} // namespace tenscope

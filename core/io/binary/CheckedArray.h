#pragma once

#include "core/io/binary/SparseArrays.h"

namespace tenscope {

/// These throw an InputError about one of a sparse tensor's arrays.
[[noreturn]] void refuseArray(std::string_view name, std::string_view cause);
void requireArraySize(std::string_view name, std::uint64_t size, long double wanted);

/// An array whose places count in C order, however it is stored. It checks what it is asked for.
class CheckedArray {
public:
    CheckedArray(const LoadedArray& array, std::string_view name) : m_name(name), m_array(&array) {}
    CheckedArray(const SparseArrays& set, std::string_view name);

    std::string_view name() const { return m_name; }
    std::string_view bytes() const { return {m_array->bytes.data(), size() * header().type.bytes}; }
    std::size_t size() const { return m_array->size; }
    const ArrayHeader& header() const { return m_array->header; }
    void requireSize(long double count) const { requireArraySize(m_name, size(), count); }

    /// Whether a run of places is a run in memory.
    bool isFlat() const { return header().fastest == Fastest::Last || header().sizes.size() < 2; }

    std::int64_t whole(std::size_t place) const;
    /// A whole number from 0 up to, but without, `end`.
    std::uint64_t below(std::uint64_t end, std::size_t place) const;
    /// The real and the imaginary part.
    std::array<double, 2> value(std::size_t place) const;
    Shape asShape() const;

private:
    std::size_t stored(std::size_t place) const;

    std::string_view m_name;
    const LoadedArray* m_array = nullptr;
};

} // namespace tenscope

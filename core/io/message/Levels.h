#pragma once

#include "core/io/binary/CheckedArray.h"

namespace tenscope {

/// One level of a tensor in TACO's storage scheme, of which CSR, CSC and COO are cases. With pointers it is compressed.
/// With only indices it has one for each place of the level before; or, as the first, any number. With neither it is
/// dense.
struct StoredLevel {
    std::size_t mode;
    std::optional<CheckedArray> pointers = {};
    /// If set, a row ends after so many indices, and not where the next begins.
    std::optional<CheckedArray> lengths = {};
    std::optional<CheckedArray> indices = {};
};

struct StoredLevels {
    enum class Triangle : std::uint8_t { Both, Upper, Lower };

    Shape shape;
    std::vector<StoredLevel> levels = {};
    /// Without them it is a pattern.
    std::optional<CheckedArray> values = {};
    std::optional<CheckedArray> imaginary = {};
    /// Of a Hermitian matrix, the one that stands for both. Entries in the other are passed over.
    Triangle triangle = Triangle::Both;
};

/// Entries that cannot be placed are left out, and the trailer's faults say so. Throws an InputError if the arrays'
/// sizes do not fit each other.
EntryTrailer expandLevels(const StoredLevels& stored, EntrySink& sink, const Context& context);

} // namespace tenscope

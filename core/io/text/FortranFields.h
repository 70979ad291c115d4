#pragma once

#include "core/io/text/LineReader.h"

namespace tenscope {

/// Reads a list of numbers in fields of a fixed width, as a Fortran format such as (1P,4D20.12) lays them out.
class FortranFields {
public:
    /// The list starts on the next line. Throws an InputError, for `formatLine`, if the format is not understood.
    FortranFields(LineCursor& lines, std::string_view format, std::uint64_t formatLine, std::uint64_t count,
                  std::string what);

    std::uint64_t nextWhole();
    double nextReal();

private:
    std::string_view nextField();
    [[noreturn]] void refuse(std::string_view field) const;

    LineCursor& m_lines;
    std::uint64_t m_left;
    std::string m_what;
    std::size_t m_perLine = 1;
    std::size_t m_width = 0;
    int m_decimals = 0;
    int m_scale = 0;
    std::vector<std::string_view> m_fields;
    std::size_t m_next = 0;
};

} // namespace tenscope

#pragma once

#include "core/tensor/Shape.h"

#include <memory>
#include <optional>

namespace tenscope {

/// Names for the indices of a mode, from the first on. They are kept in one block, as there may be millions.
class Labels {
public:
    void append(std::string_view label);

    std::size_t size() const { return m_ends.size(); }
    std::size_t memoryBytes() const { return m_text.size() + (m_ends.size() * sizeof(std::size_t)); }

    /// Empty for an index that has none.
    std::string_view operator[](std::uint64_t index) const;
    std::string_view longest() const { return (*this)[m_longest]; }

    /// The first index with exactly this label.
    std::optional<Index> find(std::string_view label) const;

    /// The first `most` indices whose labels hold the text, in any letter case. Those that equal it displace the rest.
    std::vector<Index> search(std::string_view text, std::size_t most) const;

    bool operator==(const Labels&) const = default;

private:
    std::string m_text;
    std::vector<std::size_t> m_ends;
    std::size_t m_longest = 0;
};

using LabelsPtr = std::shared_ptr<const Labels>;

/// How long one index of a mode of times is.
enum class TimeStep : std::uint8_t { Hour, Day, Week, Month };

} // namespace tenscope

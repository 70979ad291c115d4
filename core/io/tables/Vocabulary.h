#pragma once

#include "core/tensor/Labels.h"

#include <span>

namespace tenscope {

/// The distinct words of a column, numbered in the order in which they came.
class Vocabulary {
public:
    static std::uint32_t hashOf(std::string_view word);

    /// The word's number. Throws a LimitError beyond kMaxWords.
    Index add(std::string_view word, std::uint32_t hash);
    bool has(std::string_view word) const { return m_slots[slotOf(word, hashOf(word))].number != 0; }
    void prefetch(std::uint32_t hash) const { __builtin_prefetch(&m_slots[hash & (m_slots.size() - 1)]); }

    const Labels& words() const { return m_words; }
    std::size_t memoryBytes() const { return m_words.memoryBytes() + (m_slots.size() * sizeof(Slot)); }

    /// Whether over half the words of one are in the other.
    bool mostlyShares(const Vocabulary& other) const;

private:
    struct Slot {
        std::uint32_t hash = 0;
        /// From 1; 0 marks a free slot.
        std::uint32_t number = 0;
    };

    std::size_t slotOf(std::string_view word, std::uint32_t hash) const;

    std::vector<Slot> m_slots = std::vector<Slot>(16);
    Labels m_words;
};

/// The words of columns that share their indices: in byte order, or in the calendar's if all are months or weekdays.
struct SortedWords {
    explicit SortedWords(std::span<const Vocabulary* const> columns);

    LabelsPtr labels;
    /// For each column, the index of each of its words.
    std::vector<std::vector<Index>> indices;
};

} // namespace tenscope

#include "core/io/tables/Vocabulary.h"

#include "core/base/Error.h"
#include "core/base/ParallelSort.h"
#include "core/base/Text.h"
#include "core/tensor/Calendar.h"

#include <algorithm>
#include <utility>

namespace tenscope {

std::uint32_t Vocabulary::hashOf(std::string_view word)
{
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(word));
}

std::size_t Vocabulary::slotOf(std::string_view word, std::uint32_t hash) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t place = hash & mask;
    while (m_slots[place].number != 0 && (m_slots[place].hash != hash || m_words[m_slots[place].number - 1] != word)) {
        place = (place + 1) & mask;
    }
    return place;
}

Index Vocabulary::add(std::string_view word, std::uint32_t hash)
{
    Slot& slot = m_slots[slotOf(word, hash)];
    if (slot.number != 0) {
        return slot.number - 1;
    }
    if (m_words.size() == kMaxWords) {
        throw LimitError("a column has over " + formatCount(kMaxWords) + " different words");
    }
    m_words.append(word);
    slot = {hash, static_cast<std::uint32_t>(m_words.size())};
    if (2 * m_words.size() > m_slots.size()) {
        for (const Slot& old : std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()))) {
            if (old.number != 0) {
                m_slots[slotOf(m_words[old.number - 1], old.hash)] = old;
            }
        }
    }
    return static_cast<Index>(m_words.size() - 1);
}

bool Vocabulary::mostlyShares(const Vocabulary& other) const
{
    if (other.m_words.size() < m_words.size()) {
        return other.mostlyShares(*this);
    }
    std::size_t shared = 0;
    for (std::size_t number = 0; number < m_words.size(); ++number) {
        shared += other.has(m_words[number]) ? 1 : 0;
    }
    return 2 * shared > m_words.size();
}

SortedWords::SortedWords(std::span<const Vocabulary* const> columns)
{
    std::vector<std::pair<std::string_view, Index*>> all;
    indices.reserve(columns.size());
    for (const Vocabulary* column : columns) {
        std::vector<Index>& own = indices.emplace_back(column->words().size());
        for (std::size_t number = 0; number < own.size(); ++number) {
            all.emplace_back(column->words()[number], &own[number]);
        }
    }
    parallelSort(all);
    const auto placeOf = [](const auto& word) { return placeInCalendar(word.first); };
    if (std::ranges::all_of(
            all, [&](const auto& word) { return placeOf(word) && (placeOf(word) < 7) == (placeOf(all[0]) < 7); })) {
        std::ranges::stable_sort(all, {}, placeOf);
    } else if (std::ranges::all_of(all, [](const auto& word) { return isDigits(word.first); })) {
        std::ranges::stable_sort(all, {}, [](const auto& word) {
            const std::string_view digits =
                word.first.substr(std::min(word.first.find_first_not_of('0'), word.first.size()));
            return std::pair(digits.size(), digits);
        });
    }
    auto sorted = std::make_shared<Labels>();
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (place == 0 || all[place].first != all[place - 1].first) {
            sorted->append(printable(all[place].first));
        }
        *all[place].second = static_cast<Index>(sorted->size() - 1);
    }
    labels = sorted;
}

} // namespace tenscope

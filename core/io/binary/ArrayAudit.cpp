#include "core/io/binary/ArrayAudit.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tenscope {

void ArrayAudit::note(std::string_view kind, std::string_view array, std::uint64_t position,
                      const std::function<std::string()>& remark)
{
    const std::scoped_lock lock(m_mutex);
    auto known = std::ranges::find(m_faults, kind, &ArrayFault::kind);
    if (known == m_faults.end()) {
        known = m_faults.insert(std::ranges::lower_bound(m_faults, kind, {}, &ArrayFault::kind),
                                {kind, 0, std::string(array), position, remark()});
    } else if (position < known->position && array == known->array) {
        *known = {kind, known->count, known->array, position, remark()};
    }
    ++known->count;
}

std::vector<std::uint64_t> ArrayAudit::startsIn(const CheckedArray& pointers, std::uint64_t rows, std::uint64_t entries)
{
    pointers.requireSize(rows + 1.0L);
    std::vector<std::uint64_t> starts;
    for (std::uint64_t row = 0; row <= rows; ++row) {
        const std::int64_t own = pointers.whole(row);
        const std::uint64_t before = row == 0 ? 0 : starts.back();
        const bool falls = std::cmp_less(own, before);
        const bool exceeds = std::cmp_greater(own, entries);
        starts.push_back(falls || exceeds ? (row == rows && exceeds ? entries : before)
                                          : static_cast<std::uint64_t>(own));
        const auto noteAs = [&](std::string_view cause, std::uint64_t bound) {
            note("bad-pointer", pointers.name(), row, [&] { return fmt::format("is {}, {} {}", own, cause, bound); });
        };
        if (row == 0 && own != 0) {
            noteAs("but the pointers start at", 0);
        } else if (falls) {
            noteAs("and so falls from", before);
        } else if (exceeds || (row == rows && std::cmp_less(own, entries))) {
            noteAs("but the number of indices is", entries);
        }
    }
    return starts;
}

bool ArrayAudit::checkIndex(std::string_view array, std::uint64_t position, double index, std::uint64_t size)
{
    const bool isInside = index >= 0 && index < static_cast<double>(size);
    if (!isInside) {
        note("out-of-range", array, position,
             [&] { return fmt::format("is {:.0f}, outside the range from 0 to {}", index, size - 1); });
    }
    return isInside;
}

void ArrayAudit::checkRow(std::string_view array, std::uint64_t position, std::span<const double> indices,
                          std::uint64_t size)
{
    if (indices.empty() || (indices.front() >= 0 && indices.back() < static_cast<double>(size) &&
                            std::ranges::adjacent_find(indices, std::greater_equal()) == indices.end())) {
        return;
    }
    // Those inside the shape, with their positions.
    std::vector<std::pair<double, std::uint64_t>> inside;
    for (const double index : indices) {
        if (checkIndex(array, position, index, size)) {
            if (!inside.empty() && index < inside.back().first) {
                note("unsorted", array, position, [&] {
                    return fmt::format("is {:.0f}, after {:.0f} in the same row or column", index, inside.back().first);
                });
            }
            inside.emplace_back(index, position);
        }
        ++position;
    }
    std::ranges::sort(inside);
    for (std::size_t place = 1; place < inside.size(); ++place) {
        if (inside[place].first == inside[place - 1].first) {
            note("duplicates", array, inside[place].second, [&] {
                return fmt::format("is {:.0f}, as is {}[{}] in the same row or column", inside[place].first, array,
                                   inside[place - 1].second);
            });
        }
    }
}

} // namespace tenscope

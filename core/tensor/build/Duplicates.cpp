#include "core/tensor/build/Duplicates.h"

#include "core/base/Parallel.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/build/EntryAudit.h"

#include <fmt/format.h>

#include <numeric>
#include <set>
#include <utility>

namespace tenscope {
namespace {

void moveEntry(const EntrySpace& entries, std::size_t from, std::size_t to)
{
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        entries.indices[mode][to] = entries.indices[mode][from];
    }
    entries.values[to] = entries.values[from];
    if (entries.imaginary != nullptr) {
        entries.imaginary[to] = entries.imaginary[from];
    }
}

TENSCOPE_VECTORIZED bool hasEqualNeighbors(std::span<const Index> indices)
{
    std::uint32_t found = 0;
    for (std::size_t i = 1; i < indices.size(); ++i) {
        found |= static_cast<std::uint32_t>(indices[i] == indices[i - 1]);
    }
    return found != 0;
}

/// The places in a range, which must not start at 0, whose entry has the cell of the one before it.
std::vector<std::size_t> repeatsIn(const EntrySpace& entries, std::size_t begin, std::size_t end)
{
    constexpr std::size_t kBlock = 16384;
    constexpr std::size_t kGlance = 256;
    std::vector<std::vector<std::size_t>> blocks((end - begin + kBlock - 1) / kBlock);
    parallelFor(std::size_t{0}, blocks.size(), [&](std::size_t block) {
        const Index* last = entries.indices[entries.order - 1];
        const std::size_t stop = std::min(begin + ((block + 1) * kBlock), end);
        for (std::size_t first = begin + (block * kBlock); first < stop; first += kGlance) {
            const std::size_t after = std::min(first + kGlance, stop);
            if (!hasEqualNeighbors({last + first - 1, last + after})) {
                continue;
            }
            for (std::size_t place = first; place < after; ++place) {
                if (last[place] == last[place - 1] && entries.compare(place, place - 1) == 0) {
                    blocks[block].push_back(place);
                }
            }
        }
    });
    std::vector<std::size_t> places;
    std::ranges::for_each(blocks, [&](const auto& found) { places.insert(places.end(), found.begin(), found.end()); });
    return places;
}

/// Moves the entries of a range, but for those at the places in `dropped`, down to `target`.
void closeGaps(const EntrySpace& entries, std::size_t begin, std::size_t end, std::span<const std::size_t> dropped,
               std::size_t target, bool areOnes)
{
    const auto close = [&](auto* column) {
        auto* to = column + target;
        std::size_t from = begin;
        for (std::size_t gap = 0; gap <= dropped.size(); ++gap) {
            const std::size_t stop = gap < dropped.size() ? dropped[gap] : end;
            to = to == column + from ? column + stop : std::copy(column + from, column + stop, to);
            from = stop + 1;
        }
    };
    const std::size_t valueColumns = areOnes ? 0 : (entries.imaginary != nullptr ? 2 : 1);
    // The values come first, as they take longest.
    parallelFor(std::size_t{0}, valueColumns + entries.order, [&](std::size_t column) {
        if (column < valueColumns) {
            close(column == 0 ? entries.values : entries.imaginary);
        } else {
            close(entries.indices[column - valueColumns]);
        }
    });
}

void combine(const EntrySpace& entries, std::size_t kept, std::size_t repeated, Duplicates rule)
{
    const auto rank = [&](std::size_t i) {
        const double size =
            entries.imaginary != nullptr ? std::hypot(entries.values[i], entries.imaginary[i]) : entries.values[i];
        return rule == Duplicates::Min ? -size : size;
    };
    if (rule == Duplicates::Sum) {
        entries.values[kept] += entries.values[repeated];
        if (entries.imaginary != nullptr) {
            entries.imaginary[kept] += entries.imaginary[repeated];
        }
    } else if (rule == Duplicates::Last || rank(repeated) > rank(kept) || std::isnan(rank(repeated))) {
        moveEntry(entries, repeated, kept);
    }
}

/// Gives the last of the entries of each cell their mean.
void averageIntoLast(const EntrySpace& entries)
{
    const auto average = [](std::span<double> run) {
        // The wider type keeps the sum of finite numbers finite.
        run.back() = static_cast<double>(std::accumulate(run.begin(), run.end(), 0.0L) / run.size());
    };
    for (std::size_t begin = 0, end = 1; end <= entries.size; ++end) {
        if (end < entries.size && entries.compare(end, begin) == 0) {
            continue;
        }
        for (double* column : {entries.values, entries.imaginary}) {
            if (column != nullptr && end - begin > 1) {
                average({column + begin, column + end});
            }
        }
        begin = end;
    }
}

Finding mergeNeighbors(const EntrySpace& entries, Duplicates rule,
                       const std::function<std::uint64_t(std::size_t)>& lineAt, bool areOnes)
{
    std::set<std::uint64_t> firstLines;
    std::vector<Index> firstCoordinate;
    const auto noteLine = [&](std::size_t place) {
        const std::uint64_t line = lineAt(place);
        if (firstLines.empty() || line < *firstLines.begin()) {
            firstCoordinate = entries.coordinate(place);
        }
        if (firstLines.size() < Finding::kMaxLines) {
            firstLines.insert(line);
        } else if (line < *firstLines.rbegin() && firstLines.insert(line).second) {
            firstLines.erase(*firstLines.rbegin());
        }
    };
    constexpr std::size_t kPiece = std::size_t{1} << 18U;
    std::size_t size = std::min<std::size_t>(entries.size, 1);
    for (std::size_t begin = 1; begin < entries.size; begin += kPiece) {
        const std::size_t end = std::min(begin + kPiece, entries.size);
        const std::vector<std::size_t> repeats = repeatsIn(entries, begin, end);
        // The entry before the piece has been moved already.
        for (std::size_t kept = size - 1, next = begin, gone = begin - size; const std::size_t place : repeats) {
            kept = place == std::exchange(next, place + 1) ? kept : place - 1;
            if (!areOnes) {
                combine(entries, kept, place, rule);
            } else if (rule == Duplicates::Sum) {
                entries.values[place - ++gone] += 1;
            }
            noteLine(place);
        }
        closeGaps(entries, begin, end, repeats, size, areOnes);
        size += end - begin - repeats.size();
    }
    firstLines.erase(0);
    Finding duplicates{entries.size - size, {firstLines.begin(), firstLines.end()}, firstCoordinate};
    if (rule == Duplicates::Error && duplicates.count > 0) {
        refuseDuplicates(duplicates);
    }
    return duplicates;
}

} // namespace

Finding mergeDuplicates(const EntrySpace& entries, Duplicates rule,
                        const std::function<std::uint64_t(std::size_t)>& lineAt)
{
    if (rule == Duplicates::Mean) {
        averageIntoLast(entries);
    }
    return mergeNeighbors(entries, rule == Duplicates::Mean ? Duplicates::Last : rule, lineAt, false);
}

Finding mergeDuplicateOnes(const EntrySpace& entries, Duplicates rule,
                           const std::function<std::uint64_t(std::size_t)>& lineAt)
{
    return mergeNeighbors(entries, rule, lineAt, true);
}

Note duplicatesNote(const Finding& duplicates, Duplicates rule)
{
    static constexpr auto kFates =
        std::to_array<Named<Duplicates>>({{"summed", Duplicates::Sum},
                                          {"merged, keeping the last", Duplicates::Last},
                                          {"merged, keeping the largest", Duplicates::Max},
                                          {"refused", Duplicates::Error},
                                          {"averaged", Duplicates::Mean},
                                          {"merged, keeping the smallest", Duplicates::Min}});
    return {Note::Topic::Duplicates, fmt::format("{} {}{}", counted(duplicates.count, "duplicate", "duplicates"),
                                                 nameOf(kFates, rule), duplicates.where())};
}

} // namespace tenscope

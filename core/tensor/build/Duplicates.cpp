#include "core/tensor/build/Duplicates.h"

#include "core/tensor/build/EntryAudit.h"

#include <fmt/format.h>

#include <set>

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

/// The first entry from `begin` on that has the cell of the one before it, or else the end.
std::size_t nextRepeat(const EntrySpace& entries, std::size_t begin)
{
    const Index* last = entries.indices[entries.order - 1];
    while (begin < entries.size && (last[begin] != last[begin - 1] || entries.compare(begin, begin - 1) != 0)) {
        ++begin;
    }
    return begin;
}

void combine(const EntrySpace& entries, std::size_t kept, std::size_t repeated, Duplicates rule)
{
    const auto rank = [&](std::size_t i) {
        return entries.imaginary != nullptr ? std::hypot(entries.values[i], entries.imaginary[i]) : entries.values[i];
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

} // namespace

Finding mergeDuplicates(const EntrySpace& entries, Duplicates rule,
                        const std::function<std::uint64_t(std::size_t)>& lineAt)
{
    std::set<std::uint64_t> firstLines;
    std::vector<Index> firstCoordinate;
    // The entries between two duplicates move up together.
    std::size_t size = 0;
    for (std::size_t begin = 0; begin < entries.size;) {
        const std::size_t i = nextRepeat(entries, std::max<std::size_t>(begin, 1));
        copyEntries(entries.part(begin, i).readOnly(), entries.part(size, size + i - begin));
        size += i - begin;
        begin = i + 1;
        if (i == entries.size) {
            break;
        }
        combine(entries, size - 1, i, rule);
        const std::uint64_t line = lineAt(i);
        if (firstLines.empty() || line < *firstLines.begin()) {
            firstCoordinate = entries.coordinate(i);
        }
        if (firstLines.size() < Finding::kMaxLines) {
            firstLines.insert(line);
        } else if (line < *firstLines.rbegin() && firstLines.insert(line).second) {
            firstLines.erase(*firstLines.rbegin());
        }
    }
    firstLines.erase(0);
    Finding duplicates{entries.size - size, {firstLines.begin(), firstLines.end()}, firstCoordinate};
    if (rule == Duplicates::Error && duplicates.count > 0) {
        refuseDuplicates(duplicates);
    }
    return duplicates;
}

Note duplicatesNote(const Finding& duplicates, Duplicates rule)
{
    const std::string fate = rule == Duplicates::Sum
                                 ? "summed"
                                 : fmt::format("merged, keeping the {}", rule == Duplicates::Last ? "last" : "largest");
    return {Note::Topic::Duplicates,
            fmt::format("{} {}{}", counted(duplicates.count, "duplicate", "duplicates"), fate, duplicates.where())};
}

} // namespace tenscope

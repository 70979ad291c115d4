#include "core/tensor/build/EntryStream.h"

#include "core/tensor/Numbering.h"
#include "core/tensor/build/EntryAudit.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenscope {
namespace {

constexpr Index kWrappedZero = ~Index{0};

} // namespace

UnexpectedZero::UnexpectedZero()
    : InputError(0, "the entries outgrow the memory budget, so they are read once, as counting from 1; but there is an "
                    "index 0, so give --base 0")
{
}

EntryStream::EntryStream(const EntryLayout& layout, StreamRules rules, BatchVisitor visit, const Context& context)
    : m_layout(layout), m_rules(std::move(rules)), m_visit(std::move(visit)), m_context(context),
      m_space(m_buffer.reset(layout.order, layout.complex,
                             std::clamp<std::size_t>(context.memory.bytes() / 1024, 256, 1U << 17U))),
      m_audit(std::make_unique<EntryAudit>(layout.symmetry, ValueKind::Pattern))
{
    if (m_rules.duplicates == Duplicates::Mean) {
        throw UsageError("a stream cannot average duplicates");
    }
    for (std::size_t mode = 0; !m_rules.base.empty() && mode < layout.order; ++mode) {
        m_zeroBased[mode] = m_rules.base[std::min(mode, m_rules.base.size() - 1)] == 0;
    }
}

EntryStream::EntryStream(EntryStream&&) noexcept = default;
EntryStream::~EntryStream() = default;

void EntryStream::inspect(const EntryBatch& entries) const
{
    for (std::size_t mode = 0; m_rules.base.empty() && mode < entries.order; ++mode) {
        if (highestOf({entries.indices[mode], entries.size}) == kWrappedZero) {
            throw UnexpectedZero();
        }
    }
}

void EntryStream::push(const EntryBatch& entries)
{
    inspect(entries);
    for (std::size_t done = 0; done < entries.size;) {
        const std::size_t count = std::min(entries.size - done, m_space.size - m_used);
        const EntrySpace room = m_space.part(m_used, m_used + count);
        copyEntries(entries.part(done, done + count), room);
        for (std::size_t mode = 0; mode < room.order; ++mode) {
            std::for_each_n(room.indices[mode], m_zeroBased[mode] ? count : 0, [](Index& index) { ++index; });
        }
        done += count;
        m_used += count;
        if (m_used == m_space.size) {
            drain(false);
        }
    }
}

/// Whether the first entry could be a line of sizes and a count: it bounds all the others, and its value is whole.
bool EntryStream::mayBeSizes(const EntryBatch& others)
{
    bool bounds = std::isfinite(m_space.values[0]) && m_space.values[0] >= static_cast<double>(others.size) &&
                  m_space.values[0] == std::trunc(m_space.values[0]);
    for (std::size_t mode = 0; bounds && mode < others.order; ++mode) {
        bounds = m_space.indices[mode][0] >= highestOf({others.indices[mode], others.size});
    }
    return bounds;
}

void EntryStream::drain(bool isLast)
{
    m_context.checkpoint();
    const bool isFirst = !std::exchange(m_started, true);
    if (isFirst && m_passed == 0 && m_used > 1 && !m_rules.assignValues &&
        mayBeSizes(m_space.part(1, m_used).readOnly())) {
        m_first = m_firstBuffer.reset(m_layout.order, m_layout.complex, 1);
        m_secondCell = m_space.coordinate(1);
        copyEntries(m_space.part(0, 1).readOnly(), m_first);
        dropFirst();
    }
    // The newest entry may be a shape line, and the one before it may have duplicates to come; both wait. So each
    // buffer but the first starts with an entry that has been checked already.
    const std::size_t settled = isLast ? m_used : m_used - 1;
    const std::size_t checked = isFirst ? 0 : 1;
    const std::uint64_t repeats = m_audit
                                      ->checkArrivals(m_space.part(checked, settled).readOnly(), m_passed + checked,
                                                      Shape(std::vector(m_layout.order, kMaxModeSize)), m_context)
                                      .repeats;
    const std::size_t merged = repeats > 0 ? mergeNeighbors(m_space.part(0, settled)) : 0;
    const std::size_t ready = settled - merged - (isLast ? 0 : 1);
    handOn(m_space.part(0, ready));
    if (!isLast) {
        copyEntries(m_space.part(ready, ready + 1).readOnly(), m_space);
        copyEntries(m_space.part(settled, m_used).readOnly(), m_space.part(1, 2));
        m_passed += std::exchange(m_used, 2) - 2;
    }
}

void EntryStream::dropFirst()
{
    copyEntries(m_space.part(1, m_used).readOnly(), m_space);
    --m_used;
    ++m_passed;
}

std::size_t EntryStream::mergeNeighbors(const EntrySpace& entries)
{
    const auto placeOf = [&](std::size_t duplicate) {
        const bool hasImage =
            m_layout.symmetry != Symmetry::General && entries.indices[0][duplicate] != entries.indices[1][duplicate];
        m_duplicates.count += hasImage ? 2 : 1;
        return m_passed + duplicate + 1;
    };
    // Duplicates::Error waits for the end, when the line is known.
    const Finding found = mergeDuplicates(
        entries, m_rules.duplicates == Duplicates::Error ? Duplicates::Last : m_rules.duplicates, placeOf);
    std::vector<std::uint64_t>& places = m_duplicates.firstLines;
    m_duplicates.firstCell = places.empty() ? found.firstCell : m_duplicates.firstCell;
    places.insert(places.end(), found.firstLines.begin(), found.firstLines.end());
    places.resize(std::min(places.size(), Finding::kMaxLines));
    return found.count;
}

void EntryStream::handOn(const EntrySpace& entries)
{
    if (entries.size == 0) {
        return;
    }
    for (std::size_t mode = 0; mode < entries.order; ++mode) {
        m_highest[mode] = std::max(m_highest[mode], highestOf({entries.indices[mode], entries.size}));
    }
    if (m_rules.assignValues) {
        m_rules.assignValues(entries, m_audit->isSorted() ? m_emitted : kUnknownRank);
    }
    m_emitted += entries.size;
    m_audit->checkValues({entries.values, entries.size});
    m_visit(entries.readOnly());
    if (m_layout.symmetry != Symmetry::General) {
        const EntrySpace images = m_mirrorBuffer.reset(2, m_layout.complex, entries.size);
        std::size_t count = 0;
        for (std::size_t i = 0; i < entries.size; ++i) {
            count += mirrorEntry(entries.readOnly(), i, m_layout.symmetry, images, count) ? 1 : 0;
        }
        m_audit->checkValues({images.values, count});
        m_visit(images.part(0, count).readOnly());
    }
}

ReadResult EntryStream::finish(EntryTrailer trailer)
{
    if (trailer.zeroBased != m_zeroBased) {
        throw InputError(
            0, "the entries outgrow the memory budget, and a stream cannot find out what they count from; give --base");
    }
    m_used -= trailer.dropLast ? 1 : 0;
    if (trailer.dropFirst && !m_started) {
        dropFirst();
    }
    drain(true);
    if (!trailer.dropFirst && m_first.size > 0) {
        m_audit->noteLateFirstEntry(m_secondCell);
        handOn(m_first);
    }
    const TensorInfo& info = trailer.info;
    for (std::size_t mode = 0; m_emitted > 0 && mode < m_layout.order; ++mode) {
        if (m_highest[mode] >= info.shape[mode]) {
            throw InputError(0, fmt::format("the index {} of {} lies outside the shape {}", toUser(m_highest[mode]),
                                            modeLabel(mode), info.shape.toString()));
        }
    }
    for (std::uint64_t& place : m_duplicates.firstLines) {
        place = trailer.lines.lineOf(place - 1);
    }
    std::erase(m_duplicates.firstLines, 0);
    if (m_layout.symmetry != Symmetry::General) {
        std::ranges::sort(
            m_duplicates.firstCell); // Of a cell and its mirror image, a sorted tensor has this one first.
    }
    if (m_rules.duplicates == Duplicates::Error && m_duplicates.count > 0) {
        refuseDuplicates(m_duplicates);
    }
    ReadReport report = m_audit->report(trailer, m_duplicates, m_rules.duplicates);
    report.streamed = true;
    report.streamedUnsorted = !m_audit->isSorted() || m_audit->mirrorImages() > 0;
    report.mayHideDuplicates = !m_audit->isSorted() || m_audit->hasBothTriangles();
    return {emptyTensor(info), report};
}

} // namespace tenscope

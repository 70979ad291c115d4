#include "core/tensor/build/EntryStream.h"

#include "core/base/Text.h"
#include "core/platform/Vectorized.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/EntrySurvey.h"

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
                             std::clamp<std::size_t>(context.memory.bytes() / 1024, 256, 1U << 17U)))
{
    for (std::size_t mode = 0; !m_rules.base.empty() && mode < layout.order; ++mode) {
        m_zeroBased[mode] = m_rules.base[std::min(mode, m_rules.base.size() - 1)] == 0;
    }
}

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

/// Sizes bound all that follows them, and their count is whole.
bool EntryStream::mayBeSizes(const EntryBatch& others)
{
    bool bounds =
        m_space.values[0] >= static_cast<double>(others.size) && m_space.values[0] == std::trunc(m_space.values[0]);
    for (std::size_t mode = 0; bounds && mode < others.order; ++mode) {
        bounds = m_space.indices[mode][0] >= highestOf({others.indices[mode], others.size});
    }
    return bounds;
}

void EntryStream::drain(bool isLast)
{
    m_context.checkpoint();
    if (!std::exchange(m_started, true) && m_used > 1 && !m_rules.assignValues &&
        mayBeSizes(m_space.part(1, m_used).readOnly())) {
        m_first = m_firstBuffer.reset(m_layout.order, m_layout.complex, 1);
        copyEntries(m_space.part(0, 1).readOnly(), m_first);
        copyEntries(m_space.part(1, m_used).readOnly(), m_space);
        --m_used;
    }
    // The newest entry may be a shape line, and the one before it may have duplicates to come; both wait.
    const std::size_t settled = isLast ? m_used : m_used - 1;
    const EntrySpace entries = m_space.part(0, settled);
    const EntrySurvey survey =
        surveyEntries(entries.readOnly(), Shape(std::vector(m_layout.order, kMaxModeSize)), m_context);
    m_report.disorder.count += survey.descents.count;
    const std::uint64_t merged = survey.repeats.count > 0
                                     ? mergeDuplicates(entries, m_rules.duplicates, [](std::size_t) { return 0; }).count
                                     : 0;
    m_report.duplicates.count += merged;
    const std::size_t ready = settled - merged - (isLast ? 0 : 1);
    handOn(m_space.part(0, ready));
    if (!isLast) {
        copyEntries(m_space.part(ready, ready + 1).readOnly(), m_space);
        copyEntries(m_space.part(settled, m_used).readOnly(), m_space.part(1, 2));
    }
    m_used = isLast ? 0 : 2;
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
        m_rules.assignValues(entries, m_report.disorder.count > 0 ? kUnknownRank : m_emitted);
    }
    m_emitted += entries.size;
    m_visit(entries.readOnly());
    if (m_layout.symmetry != Symmetry::General) {
        const EntrySpace images = m_mirrorBuffer.reset(2, m_layout.complex, entries.size);
        std::size_t count = 0;
        for (std::size_t i = 0; i < entries.size; ++i) {
            count += mirrorEntry(entries.readOnly(), i, m_layout.symmetry, images, count) ? 1 : 0;
        }
        m_report.disorder.count += count > 0 ? 1 : 0;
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
    if (trailer.dropFirst && !std::exchange(m_started, true)) {
        copyEntries(m_space.part(1, m_used).readOnly(), m_space);
        --m_used;
    }
    drain(true);
    if (!trailer.dropFirst && m_first.size > 0) {
        ++m_report.disorder.count;
        handOn(m_first);
    }
    TensorInfo& info = trailer.info;
    for (std::size_t mode = 0; m_emitted > 0 && mode < m_layout.order; ++mode) {
        if (m_highest[mode] >= info.shape[mode]) {
            throw InputError(0, fmt::format("the index {} of {} lies outside the shape {}", toUser(m_highest[mode]),
                                            modeLabel(mode), info.shape.toString()));
        }
    }
    m_report.format = std::move(trailer.format);
    m_report.notes = std::move(trailer.notes);
    m_report.shapeInferred = trailer.shapeInferred;
    m_report.streamed = true;
    if (m_report.duplicates.count > 0) {
        m_report.notes.push_back(duplicatesNote(m_report.duplicates, m_rules.duplicates));
        info.kind = m_rules.duplicates == Duplicates::Sum ? std::max(info.kind, ValueKind::Integer) : info.kind;
    }
    return {emptyTensor(info), m_report};
}

} // namespace tenscope

#include "core/io/message/Levels.h"

#include "core/io/binary/ArrayAudit.h"
#include "core/io/binary/CompressedMatrix.h"
#include "core/tensor/build/EntryFeed.h"

#include <fmt/format.h>

#include <utility>

namespace tenscope {
namespace {

class LevelExpansion {
public:
    LevelExpansion(const StoredLevels& stored, const Context& context)
        : m_stored(stored), m_context(context), m_starts(stored.levels.size())
    {
        long double places = 1;
        for (std::size_t depth = 0; depth < stored.levels.size(); ++depth) {
            const StoredLevel& level = stored.levels[depth];
            if (!level.indices) {
                places *= stored.shape[level.mode];
                continue;
            }
            if (level.pointers) {
                level.pointers->requireSize(places + 1);
                m_starts[depth] = m_audit.startsIn(*level.pointers, level.pointers->size() - 1, level.indices->size());
            } else if (depth > 0) {
                level.indices->requireSize(places);
            }
            if (level.lengths) {
                level.lengths->requireSize(places);
            }
            places = level.indices->size();
        }
        if (!stored.values && !stored.levels.back().indices) {
            throw InputError(0, "a dense last level needs values");
        }
        for (const auto& parts : {stored.values, stored.imaginary}) {
            if (parts) {
                parts->requireSize(places);
            }
        }
    }

    std::vector<ArrayFault> run(EntryFeed& feed)
    {
        descend(0, 0, feed);
        feed.flush();
        return m_audit.faults();
    }

private:
    IndexRange placesBelow(std::size_t depth, std::uint64_t parent)
    {
        const StoredLevel& level = m_stored.levels[depth];
        const std::uint64_t size = m_stored.shape[level.mode];
        if (!level.indices) {
            return {parent * size, (parent + 1) * size};
        }
        if (!level.pointers) {
            return depth == 0 ? IndexRange{0, level.indices->size()} : IndexRange::only(parent);
        }
        IndexRange row{m_starts[depth][parent], m_starts[depth][parent + 1]};
        if (const std::int64_t length = level.lengths ? level.lengths->whole(parent) : 0;
            level.lengths && (length < 0 || std::cmp_greater(length, row.size()))) {
            m_audit.note("bad-pointer", level.lengths->name(), parent,
                         [&] { return fmt::format("is {}, but its row has room for {}", length, row.size()); });
        } else if (level.lengths) {
            row.end = row.begin + length;
        }
        return row;
    }

    void descend(std::size_t depth, std::uint64_t parent, EntryFeed& feed)
    {
        if (depth == m_stored.levels.size()) {
            add(parent, feed);
            return;
        }
        const StoredLevel& level = m_stored.levels[depth];
        const std::uint64_t size = m_stored.shape[level.mode];
        const IndexRange places = placesBelow(depth, parent);
        // Before a level without pointers, as in COO, indices may repeat.
        const StoredLevel* next = depth + 1 < m_stored.levels.size() ? &level + 1 : nullptr;
        const bool isRow = level.pointers && (next == nullptr || next->pointers || !next->indices);
        std::vector<double> row;
        for (std::uint64_t place = places.begin; place < places.end; ++place) {
            m_context.checkpoint();
            const auto index = static_cast<double>(level.indices ? level.indices->whole(place)
                                                                 : static_cast<std::int64_t>(place - places.begin));
            if (isRow) {
                row.push_back(index);
            }
            if (isRow || !level.indices ? index >= 0 && index < static_cast<double>(size)
                                        : m_audit.checkIndex(level.indices->name(), place, index, size)) {
                m_cell[level.mode] = static_cast<Index>(index);
                descend(depth + 1, place, feed);
            }
        }
        if (isRow && level.indices) {
            m_audit.checkRow(level.indices->name(), places.begin, row, size);
        }
    }

    void add(std::uint64_t place, EntryFeed& feed)
    {
        using enum StoredLevels::Triangle;
        auto [real, imaginary] = m_stored.values ? m_stored.values->value(place) : std::array{1.0, 0.0};
        imaginary = m_stored.imaginary ? m_stored.imaginary->value(place)[0] : imaginary;
        const bool isPadding = !m_stored.levels.back().indices && real == 0 && imaginary == 0;
        if (!isPadding && (m_stored.triangle != Upper || m_cell[0] <= m_cell[1]) &&
            (m_stored.triangle != Lower || m_cell[0] >= m_cell[1])) {
            feed.add(m_cell.data(), real, imaginary);
        }
    }

    const StoredLevels& m_stored;
    const Context& m_context;
    ArrayAudit m_audit;
    /// For each compressed level.
    std::vector<std::vector<std::uint64_t>> m_starts;
    std::array<Index, kMaxOrder> m_cell{};
};

} // namespace

EntryTrailer expandLevels(const StoredLevels& stored, EntrySink& sink, const Context& context)
{
    const ValueKind kind = stored.imaginary
                               ? ValueKind::Complex
                               : (stored.values ? stored.values->header().type.valueKind() : ValueKind::Pattern);
    const bool isMirrored = stored.triangle != StoredLevels::Triangle::Both;
    if (isMirrored && (stored.shape.order() != 2 || stored.shape[0] != stored.shape[1])) {
        throw InputError(0, "only a square matrix can be given by one triangle");
    }
    const EntryLayout layout{stored.shape.order(), kind == ValueKind::Complex,
                             isMirrored ? Symmetry::Hermitian : Symmetry::General};
    const StoredLevel& last = stored.levels.back();
    // It is filled in steps, since GCC 12 destroys a nested aggregate twice if a later initializer throws.
    EntryTrailer trailer{.info = {stored.shape, kind}};
    if (layout.order == 2 && !stored.levels[0].indices && last.pointers && last.indices && !last.lengths &&
        stored.values && !stored.imaginary && !isMirrored) {
        sink.begin(layout);
        trailer.arrayFaults = expandCompressedMatrix(stored.shape, stored.levels[0].mode, *last.pointers, *last.indices,
                                                     *stored.values, sink, context);
    } else {
        LevelExpansion expansion(stored, context);
        EntryFeed feed(sink, layout, context);
        trailer.arrayFaults = expansion.run(feed);
    }
    return trailer;
}

} // namespace tenscope

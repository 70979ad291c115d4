#include "core/tensor/build/TensorBuilder.h"

#include "core/base/Parallel.h"
#include "core/platform/FreeMemory.h"
#include "core/platform/SpillFile.h"
#include "core/tensor/EntryPass.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/build/EntryAudit.h"
#include "core/tensor/build/EntrySort.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tenscope {
namespace {

EntryPreparer shiftOfZeroBased(const EntrySpace& entries, const EntryTrailer& trailer, Index by)
{
    const auto shift = [entries, modes = trailer.zeroBased, by](std::size_t begin, std::size_t end) {
        for (std::size_t mode = 0; mode < entries.order; ++mode) {
            std::for_each_n(entries.indices[mode] + begin, modes[mode] ? end - begin : 0,
                            [by](Index& index) { index += by; });
        }
    };
    return trailer.zeroBased.any() ? shift : EntryPreparer();
}

[[noreturn]] void throwOutside(const std::vector<Index>& coordinate, const EntryTrailer& trailer, std::uint64_t line)
{
    throw InputError(line,
                     fmt::format("the entry at {}{} lies outside the shape {}", formatCoordinate(coordinate),
                                 trailer.zeroBased.any() ? ", counted from 1," : "", trailer.info.shape.toString()));
}

} // namespace

TensorBuilder::TensorBuilder(Context context) : m_context(std::move(context)) {}

void TensorBuilder::begin(const EntryLayout& layout)
{
    m_layout = layout;
    m_room = roomForColumns(m_context);
    m_capacity = m_room / entryBytes(layout.order, layout.complex);
    // Reserving the whole budget costs nothing, and spares all copying. Under `ulimit -v` it would starve other work,
    // so the columns then start small and double.
    constexpr std::size_t kSmallCapacity = std::size_t{1} << 16U;
    for (const bool isScarce = isAddressSpaceLimited(); isScarce && m_capacity > kSmallCapacity;) {
        m_capacity = (m_capacity + 1) / 2;
    }
    m_columns = EntryColumns(layout.order, layout.complex, m_capacity, m_context.spill);
}

bool TensorBuilder::presetOnes()
{
    // Columns that start small are copied as they grow.
    auto ones = isAddressSpaceLimited() ? std::nullopt : PageBlock::ofOnes(m_capacity * sizeof(double));
    m_sharesOnes = ones.has_value();
    if (ones) {
        m_columns.replaceValues(Column<double>(std::move(*ones)));
    }
    return m_sharesOnes;
}

void TensorBuilder::move(EntryBatch from, const EntrySpace& to) const
{
    from.values = m_sharesOnes ? to.values : from.values;
    copyEntries(from, to);
}

void TensorBuilder::ownValues()
{
    if (std::exchange(m_sharesOnes, false)) {
        m_columns.replaceValues(Column<double>(m_capacity, m_context.spill));
        forEachBlock(m_size, m_context, [values = entries().values](std::size_t begin, std::size_t end) {
            std::fill(values + begin, values + end, 1.0);
        });
    }
}

EntrySpace TensorBuilder::grow(std::size_t size)
{
    if (size > m_room / entryBytes(m_layout.order, m_layout.complex)) {
        if (m_context.spill) {
            requireRoomForColumns(m_context, static_cast<double>(size * entryBytes(m_layout.order, m_layout.complex)),
                                  "the entries");
        }
        throw OverBudget(fmt::format("the entries outgrow the memory budget of {}, at {} bytes each",
                                     formatBytes(static_cast<double>(m_context.memory.bytes())),
                                     entryBytes(m_layout.order, m_layout.complex)));
    }
    if (size > m_capacity) {
        while (size > m_capacity) {
            m_capacity *= 2;
        }
        EntryColumns larger(m_layout.order, m_layout.complex, m_capacity, m_context.spill);
        copyEntries(m_columns.grow(m_size).readOnly(), larger.grow(m_size));
        m_outgrown.emplace_back(m_loans.size(), std::exchange(m_columns, std::move(larger)));
        std::erase_if(m_outgrown, [](const auto& old) { return old.first == 0; });
    }
    return m_columns.grow(size);
}

EntrySpace TensorBuilder::lend(std::size_t capacity)
{
    const std::scoped_lock lock(m_mutex);
    // The entries end up at `start` if all that is out comes back full. After comments or blank lines it does not,
    // and a loan may still lie there; taking the first free place beyond keeps the gaps from adding up.
    std::size_t start = m_size;
    for (const Loan& loan : m_loans) {
        start += loan.space.size;
    }
    const auto isInTheWay = [&](const Loan& loan) {
        return loan.start < start + capacity && start < loan.start + loan.space.size;
    };
    for (auto loan = std::ranges::find_if(m_loans, isInTheWay); loan != m_loans.end();
         loan = std::ranges::find_if(m_loans, isInTheWay)) {
        start = loan->start + loan->space.size;
    }
    const EntrySpace space = grow(start + capacity).part(start, start + capacity);
    return m_loans.emplace_back(Loan{start, space}).space;
}

void TensorBuilder::accept(std::size_t count)
{
    const std::scoped_lock lock(m_mutex);
    move(m_loans.front().space.part(0, count).readOnly(), grow(m_size + count).part(m_size, m_size + count));
    m_loans.pop_front();
    m_size += count;
    std::ranges::for_each(m_outgrown, [](auto& old) { --old.first; });
    std::erase_if(m_outgrown, [](const auto& old) { return old.first == 0; });
}

std::size_t TensorBuilder::bytesToSort(std::size_t count) const
{
    return count * (entryBytes(m_layout.order, m_layout.complex) + Origins::bytesEach(count) + kSortBytesPerEntry);
}

bool TensorBuilder::canSort() const
{
    return bytesToSort(m_size) * (m_layout.symmetry == Symmetry::General ? 1 : 2) <= m_context.memory.bytes();
}

bool TensorBuilder::isSorted(const EntryTrailer& trailer)
{
    const EntrySpace body = entries().part(trailer.dropFirst ? 1 : 0, m_size - (trailer.dropLast ? 1 : 0));
    const bool sorted =
        surveyEntries(body.readOnly(), trailer.info.shape, m_context, shiftOfZeroBased(body, trailer, 1))
            .descents.count == 0;
    if (const EntryPreparer shiftBack = shiftOfZeroBased(body, trailer, ~Index{0})) {
        forEachBlock(body.size, m_context, shiftBack);
    }
    return sorted && m_layout.symmetry == Symmetry::General;
}

void TensorBuilder::giveAway(const std::function<void(const EntryBatch&)>& take)
{
    constexpr std::size_t kPiece = std::size_t{1} << 19U;
    for (std::size_t begin = 0; begin < m_size; begin += kPiece) {
        take(collected().part(begin, std::min(begin + kPiece, m_size)));
        m_columns.discard(begin + kPiece);
    }
    m_columns = {};
    m_size = 0;
}

void TensorBuilder::correct(const EntryTrailer& trailer)
{
    if (trailer.dropLast) {
        --m_size;
    }
    if (trailer.dropFirst) {
        move(entries().part(1, m_size).readOnly(), entries());
        --m_size;
    }
}

std::pair<Origins, bool> TensorBuilder::mirrorAndSort(const EntryTrailer& trailer, std::size_t images)
{
    const std::size_t stored = m_size;
    if (const std::size_t needed = bytesToSort(stored + images); needed > m_room) {
        requireRoomForColumns(m_context, static_cast<double>(needed),
                              "sorting " + counted(stored + images, "entry", "entries"));
    }
    ownValues();
    grow(stored + images);
    m_size += images;
    const EntrySpace all = m_columns.truncate(m_size);

    // Origins serve only to name the lines of duplicates.
    Origins origins = trailer.lines.entries() > 0 ? Origins(m_size, stored, m_context.spill) : Origins();
    parallelFor(tbb::blocked_range<std::size_t>(0, stored), [&](const auto& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            origins.set(i, i);
        }
    });
    const EntryBatch matrix = all.readOnly();
    for (std::size_t i = 0, image = stored; image < m_size; ++i) {
        if (mirrorEntry(matrix, i, m_layout.symmetry, all, image)) {
            origins.set(image++, i);
        }
    }
    const bool repeats = sortEntries(all, origins, trailer.info.shape, m_context);
    return {std::move(origins), repeats};
}

ReadResult TensorBuilder::finish(EntryTrailer trailer, Duplicates rule)
{
    const Shape& shape = trailer.info.shape;
    if (shape.order() != m_layout.order) {
        throw UsageError(
            fmt::format("the shape {} does not fit entries of order {}", shape.toString(), m_layout.order));
    }
    correct(trailer);
    const std::uint64_t firstPlace = trailer.dropFirst ? 1 : 0;
    const auto lineOf = [&](std::uint64_t place) { return trailer.lines.lineOf(firstPlace + place); };

    EntryAudit audit(m_layout.symmetry, trailer.info.kind);
    const auto [outside, repeats, areAllOnes] =
        audit.checkArrivals(collected(), firstPlace, shape, m_context, shiftOfZeroBased(entries(), trailer, 1));
    if (outside.count > 0) {
        throwOutside(outside.firstCell, trailer, lineOf(outside.first[0]));
    }
    Origins origins;
    bool hasRepeats = repeats > 0;
    if (!audit.isSorted() || m_layout.symmetry != Symmetry::General) {
        std::tie(origins, hasRepeats) = mirrorAndSort(trailer, audit.mirrorImages());
    }
    // Each sum that is written among shared ones copies a page.
    constexpr std::size_t kEntriesPerSum = 16384;
    if (repeats > m_size / kEntriesPerSum || trailer.assignValues) {
        ownValues();
    }
    Finding duplicates;
    if (hasRepeats) {
        const auto lineAt = [&](std::size_t place) { return lineOf(origins.of(place)); };
        const bool areOnes = areAllOnes && !m_layout.complex && m_layout.symmetry != Symmetry::SkewSymmetric;
        duplicates = (areOnes ? mergeDuplicateOnes : mergeDuplicates)(entries(), rule, lineAt);
        m_size -= duplicates.count;
    }
    if (trailer.assignValues) {
        trailer.assignValues(entries(), 0);
    }
    // Ones stay whole when they are summed, so one value can stand for all.
    const double largest = duplicates.count > 0 && rule == Duplicates::Sum ? 2 : 1;
    const bool areCounts = areAllOnes && m_layout.symmetry != Symmetry::SkewSymmetric && !trailer.assignValues;
    audit.checkValues(areCounts ? std::span(&largest, 1) : std::span<const double>(entries().values, m_size));
    ReadReport report = audit.report(trailer, std::move(duplicates), rule);
    return {TensorPtr(new SparseTensor(std::move(trailer.info), std::move(m_columns), m_size)), std::move(report)};
}

TensorPtr emptyTensor(const TensorInfo& info)
{
    TensorBuilder builder({.memory = MemoryBudget(1024)});
    builder.begin({info.shape.order(), info.kind == ValueKind::Complex});
    return builder.finish({.info = info}).tensor;
}

} // namespace tenscope

#include "core/tensor/build/EntryAudit.h"

#include "core/base/Parallel.h"
#include "core/tensor/Numbering.h"

#include <tbb/blocked_range.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tenscope {
namespace {

/// `place` is where the entries of `more` begin.
void appendTally(EntrySurvey::Tally& tally, const EntrySurvey::Tally& more, std::uint64_t place)
{
    tally.firstCell = tally.count == 0 ? more.firstCell : tally.firstCell;
    tally.count += more.count;
    for (std::size_t i = 0; i < more.first.size() && tally.first.size() < Finding::kMaxLines; ++i) {
        tally.first.push_back(place + more.first[i]);
    }
}

} // namespace

EntryAudit::EntryAudit(Symmetry symmetry, ValueKind declared)
    : m_symmetry(symmetry),
      m_values(declared > ValueKind::Integer ? Values::Any
                                             : (declared == ValueKind::Integer ? Values::ExactIntegers : Values::Ones))
{
}

EntryAudit::Verdict EntryAudit::checkArrivals(const EntryBatch& entries, std::uint64_t place, const Shape& shape,
                                              const Context& context, const EntryPreparer& prepare)
{
    if (entries.size == 0) {
        return {};
    }
    const EntrySurvey survey = surveyEntries(entries, shape, context, prepare);
    const std::vector<Index> firstCell = entries.coordinate(0);
    const std::vector<Index> cellBefore = std::exchange(m_lastCell, entries.coordinate(entries.size - 1));
    if (std::ranges::lexicographical_compare(firstCell, cellBefore)) {
        appendTally(m_descents, {1, {0}, firstCell}, place);
    }
    appendTally(m_descents, survey.descents, place);
    appendTally(m_zeros, survey.zeros, place);
    appendTally(m_nonFinite, survey.nonFinite, place);
    for (std::size_t i = 0; m_symmetry != Symmetry::General && i < entries.size; ++i) {
        m_below += static_cast<std::uint64_t>(entries.indices[0][i] > entries.indices[1][i]);
        m_above += static_cast<std::uint64_t>(entries.indices[0][i] < entries.indices[1][i]);
    }
    return {survey.outside, survey.repeats.count + (firstCell == cellBefore ? 1 : 0), survey.areAllOnes};
}

void EntryAudit::checkValues(std::span<const double> values)
{
    const auto widened = [](const tbb::blocked_range<const double*>& part, Values kind) {
        const auto widenUnless = [&](Values level, const auto& holds) {
            kind = kind == level && !std::ranges::all_of(part, holds) ? static_cast<Values>(static_cast<int>(level) + 1)
                                                                      : kind;
        };
        widenUnless(Values::Ones, [](double value) { return value == 1; });
        widenUnless(Values::Bits, [](double value) { return value == 1 || value == 0; });
        widenUnless(Values::ExactIntegers, [](double value) {
            return std::abs(value) < kMaxExactInteger && static_cast<double>(static_cast<std::int64_t>(value)) == value;
        });
        widenUnless(Values::Integers, [](double value) { return std::isfinite(value) && std::trunc(value) == value; });
        return kind;
    };
    m_values = parallelReduce(tbb::blocked_range(values.data(), values.data() + values.size(), 4096), m_values, widened,
                              [](Values left, Values right) { return std::max(left, right); });
}

void EntryAudit::noteLateFirstEntry(std::vector<Index> secondCell)
{
    const EntrySurvey::Tally later = std::exchange(m_descents, {1, {1}, std::move(secondCell)});
    appendTally(m_descents, later, 0);
}

void EntryAudit::settleKind(ValueKind& kind, std::vector<Note>& notes) const
{
    if (kind > ValueKind::Integer || m_values <= (kind == ValueKind::Boolean ? Values::Bits : Values::Ones)) {
        return;
    }
    kind = m_values <= Values::ExactIntegers ? ValueKind::Integer : ValueKind::Real;
    if (kind == ValueKind::Real) {
        notes.push_back(
            {Note::Topic::Values, m_values == Values::Integers
                                      ? "integers from 2^53 up are rounded to the nearest double"
                                      : "declared as integer, but not all values are; they are kept as they stand"});
    }
}

ReadReport EntryAudit::report(EntryTrailer& trailer, Finding duplicates, Duplicates rule) const
{
    const auto findingOf = [&](const EntrySurvey::Tally& tally) {
        Finding finding{tally.count, {}, tally.firstCell};
        std::ranges::transform(tally.first, std::back_inserter(finding.firstLines),
                               [&](std::uint64_t place) { return trailer.lines.lineOf(place); });
        std::erase(finding.firstLines, 0);
        return finding;
    };
    ReadReport report{std::move(trailer.format), std::move(trailer.notes), std::move(duplicates), findingOf(m_descents),
                      findingOf(m_zeros),        findingOf(m_nonFinite),   trailer.shapeInferred};
    if (hasBothTriangles()) {
        report.notes.push_back(
            {Note::Topic::Layout,
             "entries stand in both triangles of a matrix that should store one; each was mirrored"});
    }
    report.arrayFaults = std::move(trailer.arrayFaults);
    report.lacksLabels = trailer.lacksLabels;
    report.disorder = trailer.areEvents ? Finding() : report.disorder;
    if (report.duplicates.count > 0 && trailer.areEvents && !report.notes.empty()) {
        report.notes.front().text += "; " + duplicatesNote(report.duplicates, rule).text;
    } else if (report.duplicates.count > 0) {
        report.notes.push_back(duplicatesNote(report.duplicates, rule));
    }
    if (rule == Duplicates::Mean && report.duplicates.count > 0 && m_values > Values::ExactIntegers) {
        trailer.info.kind = std::max(trailer.info.kind, ValueKind::Real);
    }
    settleKind(trailer.info.kind, report.notes);
    return report;
}

void refuseDuplicates(const Finding& duplicates)
{
    throw InputError(duplicates.firstLines.empty() ? 0 : duplicates.firstLines.front(),
                     "a duplicate of an earlier entry at " + formatCoordinate(duplicates.firstCell));
}

} // namespace tenscope

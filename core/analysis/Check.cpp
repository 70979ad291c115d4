#include "core/analysis/Check.h"

#include "core/analysis/CheckTable.h"
#include "core/analysis/SelectedEntries.h"
#include "core/analysis/Slices.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope {

/// What the checks look at.
struct CheckEvidence {
    const SparseTensor& tensor;
    const ReadReport& report;
    const Context& context;
    /// Per mode, the slices that have entries.
    std::vector<std::vector<SliceCount>> slices;
};

namespace {

double medianOf(std::vector<double> numbers)
{
    const auto middle = numbers.begin() + (std::ssize(numbers) / 2);
    std::ranges::nth_element(numbers, middle);
    return *middle;
}

/// The median distance from the median, scaled to match the standard deviation of normal data.
double robustDeviationOf(std::vector<double> numbers)
{
    const double median = medianOf(numbers);
    std::ranges::for_each(numbers, [=](double& number) { number = std::abs(number - median); });
    return 1.4826 * medianOf(std::move(numbers));
}

/// Adds what was found in one mode to a finding that covers all modes.
void addInMode(CheckFinding& finding, const Shape& shape, std::size_t mode, std::uint64_t index, std::uint64_t count,
               const std::string& text)
{
    if (finding.count == 0) {
        finding.place = selectAll(shape);
        finding.place[mode] = IndexRange::only(index);
    }
    finding.count += count;
    finding.message.append(finding.message.empty() ? "" : "; ").append(text);
}

void findPileUpsIn(const TensorInfo& info, std::size_t mode, const std::vector<SliceCount>& slices,
                   CheckFinding& pileUps)
{
    constexpr std::uint64_t kLeastSize = 5;
    constexpr std::ptrdiff_t kNeighbors = 8;
    constexpr double kDeviations = 5;
    const std::uint64_t size = info.shape[mode];
    if (size < kLeastSize || 4 * slices.size() < 3 * size) {
        return;
    }
    std::vector<double> counts(size);
    std::ranges::for_each(slices,
                          [&](const SliceCount& slice) { counts[slice.index] = static_cast<double>(slice.entries); });
    // Both edges may be piled up, so each is held against the inner indices alone.
    const std::vector inner(counts.begin() + 1, counts.end() - 1);
    const std::ptrdiff_t reach = std::min(kNeighbors, std::ssize(inner));
    for (const std::uint64_t edge : {std::uint64_t{0}, size - 1}) {
        const std::vector near = edge == 0 ? std::vector(inner.begin(), inner.begin() + reach)
                                           : std::vector(inner.end() - reach, inner.end());
        const double usual = medianOf(near);
        // Counts vary by their square root at least, however alike a few neighbors happen to be.
        const double deviation =
            std::max({robustDeviationOf(near), robustDeviationOf(inner), std::sqrt(std::max(usual, 1.0))});
        if (counts[edge] > std::ranges::max(inner) && counts[edge] > usual + (kDeviations * deviation)) {
            addInMode(pileUps, info.shape, mode, edge, 1,
                      fmt::format("the {} index of {} has {} entries, and its neighbors about {}",
                                  edge == 0 ? "first" : "last", info.modeName(mode),
                                  formatCount(static_cast<std::uint64_t>(counts[edge])),
                                  formatCount(static_cast<std::uint64_t>(usual))));
        }
    }
}

CheckFinding findPileUps(const CheckEvidence& evidence)
{
    CheckFinding finding;
    for (std::size_t mode = 0; mode < evidence.slices.size(); ++mode) {
        findPileUpsIn(evidence.tensor.info(), mode, evidence.slices[mode], finding);
    }
    return finding;
}

bool haveOtherIndices(const Shape& shape, const std::vector<SliceCount>& rows, const std::vector<SliceCount>& columns)
{
    return shape.order() == 2 && shape[0] == shape[1] &&
           !std::ranges::equal(rows, columns, {}, &SliceCount::index, &SliceCount::index);
}

/// A tensor without entries keeps an empty slice however it is compacted.
std::string mendOfEmptySlices(const CheckEvidence& evidence)
{
    const bool isSafe = evidence.tensor.nnz() > 0 &&
                        !haveOtherIndices(evidence.tensor.shape(), evidence.slices.front(), evidence.slices.back());
    return isSafe ? "compact" : "";
}

CheckFinding findEmptySlices(const CheckEvidence& evidence)
{
    const TensorInfo& info = evidence.tensor.info();
    CheckFinding finding{.mend = mendOfEmptySlices(evidence)};
    for (std::size_t mode = 0; mode < evidence.slices.size(); ++mode) {
        const std::vector<SliceCount>& slices = evidence.slices[mode];
        std::uint64_t first = 0;
        while (first < slices.size() && slices[first].index == first) {
            ++first;
        }
        if (const std::uint64_t empty = info.shape[mode] - slices.size(); empty > 0) {
            addInMode(finding, info.shape, mode, first, empty,
                      fmt::format("{} has {} of {}, first at {}", info.modeName(mode),
                                  counted(empty, "empty slice", "empty slices"), formatCount(info.shape[mode]),
                                  nameOfIndex(info.modes[mode], first)));
        }
    }
    return finding;
}

CheckFinding findEmptyEdges(const CheckEvidence& evidence)
{
    const TensorInfo& info = evidence.tensor.info();
    CheckFinding finding{.mend = mendOfEmptySlices(evidence)};
    for (std::size_t mode = 0; mode < evidence.slices.size(); ++mode) {
        const std::vector<SliceCount>& slices = evidence.slices[mode];
        const std::uint64_t last = info.shape[mode] - 1;
        if (slices.empty() || slices.front().index != 0) {
            addInMode(finding, info.shape, mode, 0, 1,
                      fmt::format("the first index of {} is unused", info.modeName(mode)));
        }
        if (last > 0 && (slices.empty() || slices.back().index != last)) {
            addInMode(finding, info.shape, mode, last, 1,
                      fmt::format("the last index of {}, {}, is unused", info.modeName(mode), toUser(last)));
        }
    }
    return finding;
}

/// `inSource` has the lines, which mirroring and merging may have outdated.
template <class Test>
CheckFinding findInValues(CheckFinding finding, const CheckEvidence& evidence, const Finding& inSource,
                          const Test& test)
{
    const SparseTensor& tensor = evidence.tensor;
    using Found = std::pair<std::uint64_t, std::size_t>;
    std::size_t first = SIZE_MAX;
    const auto visit = [&](Found& found, std::size_t place) {
        if (test(place)) {
            found = {found.first + 1, std::min(found.second, place)};
        }
    };
    for (const Found& found :
         scanSelected(tensor, selectAll(tensor.shape()), Found{0, first}, evidence.context, visit)) {
        finding.count += found.first;
        first = std::min(first, found.second);
    }
    if (finding.count > 0) {
        const bool hasLines = inSource.count == finding.count && !inSource.firstLines.empty();
        const EntryBatch cited = hasLines ? tensor.at(inSource.firstCell) : EntryBatch();
        const bool linesHold = cited.size > 0 && test(cited.values - tensor.entries().values);
        finding.place = cellsAt(linesHold ? inSource.firstCell : tensor.entries().coordinate(first));
        const Finding lines = linesHold ? inSource : Finding();
        finding.lines = lines.firstLines;
        finding.message = fmt::format("{} {}{}, first at {}", counted(finding.count, "entry is", "entries are"),
                                      finding.message, lines.where(), nameOfCells(tensor.info().modes, finding.place));
    }
    return finding;
}

CheckFinding findStoredZeros(const CheckEvidence& evidence)
{
    return findInValues({.message = "0", .mend = evidence.tensor.info().fill == 0 ? "drop-zeros" : ""}, evidence,
                        evidence.report.storedZeros,
                        [&entries = evidence.tensor.entries()](std::size_t place) { return entries.isZero(place); });
}

CheckFinding findNonFinite(const CheckEvidence& evidence)
{
    const EntryBatch& entries = evidence.tensor.entries();
    return findInValues(
        {.message = "NaN or infinite", .mend = entries.imaginary == nullptr ? "filter isfinite(v)" : ""}, evidence,
        evidence.report.nonFinite, [&](std::size_t place) { return !entries.isFinite(place); });
}

CheckFinding findArrayFault(const CheckEvidence& evidence, std::string_view kind)
{
    const auto fault = std::ranges::find(evidence.report.arrayFaults, kind, &ArrayFault::kind);
    return fault == evidence.report.arrayFaults.end() ? CheckFinding()
                                                      : CheckFinding{.count = fault->count,
                                                                     .message = fault->text(),
                                                                     .array = fault->array,
                                                                     .position = fault->position};
}

CheckFinding findDuplicates(const CheckEvidence& evidence)
{
    const Finding& repeated = evidence.report.duplicates;
    if (CheckFinding inRows = findArrayFault(evidence, "duplicates"); inRows.count > 0) {
        inRows.place = cellsAt(repeated.firstCell);
        return inRows;
    }
    return {{},
            repeated.count,
            fmt::format("{} the cell of an earlier one{}", counted(repeated.count, "entry has", "entries have"),
                        repeated.where()),
            repeated.firstLines,
            cellsAt(repeated.firstCell)};
}

/// In a format without lines, such as CSC or a Fortran array, only the order within a compressed row is its writer's.
CheckFinding findDisorder(const CheckEvidence& evidence)
{
    const Finding& disorder = evidence.report.disorder;
    if (disorder.firstLines.empty()) {
        return findArrayFault(evidence, "unsorted");
    }
    return {{},
            disorder.count,
            fmt::format("{} before the one above in row-major order{}",
                        counted(disorder.count, "entry belongs", "entries belong"), disorder.where()),
            disorder.firstLines,
            cellsAt(disorder.firstCell)};
}

CheckFinding findZeroBase(const CheckEvidence& evidence)
{
    return {{},
            static_cast<std::uint64_t>(std::ranges::count(evidence.report.notes, Note::Topic::ZeroBased, &Note::topic)),
            "the file holds an index 0, and so was taken to count from 0"};
}

} // namespace

std::span<const Check> checks()
{
    static constexpr auto kChecks = std::to_array<Check>({
        {"duplicates", "Several entries of the file have the same cell", findDuplicates},
        {"unsorted", "The file's entries are not in row-major order", findDisorder},
        {"zero-based", "The file counts from 0, though its format counts from 1", findZeroBase},
        {"stored-zeros", "Entries whose value is 0", findStoredZeros},
        {"non-finite", "Entries whose value is NaN or infinite", findNonFinite},
        {"empty-slices", "Indices that no entry has", findEmptySlices},
        {"empty-edge", "A mode's first or last index is unused, as after an off-by-one error", findEmptyEdges},
        {"edge-pile-up", "A mode's first or last index has far more entries than the others, as after clamping",
         findPileUps},
        {"out-of-range", "An index array holds an index outside the shape",
         [](const CheckEvidence& evidence) { return findArrayFault(evidence, "out-of-range"); }},
        {"bad-pointer", "An array of pointers falls, or does not span the indices",
         [](const CheckEvidence& evidence) { return findArrayFault(evidence, "bad-pointer"); }},
    });
    return kChecks;
}

std::vector<CheckFinding> runChecks(const SparseTensor& tensor, const ReadReport& report, const Context& context)
{
    CheckEvidence evidence{tensor, report, context, {}};
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        evidence.slices.push_back(entriesPerSlice(tensor, mode, selectAll(tensor.shape()), context));
    }
    std::vector<CheckFinding> findings;
    for (const Check& check : checks()) {
        if (CheckFinding finding = check.find(evidence); finding.count > 0) {
            findings.emplace_back(std::move(finding)).kind = check.name;
        }
    }
    return findings;
}

bool compactingMisaligns(const SparseTensor& tensor, const Context& context)
{
    const Selection all = selectAll(tensor.shape());
    return tensor.order() == 2 && haveOtherIndices(tensor.shape(), entriesPerSlice(tensor, 0, all, context),
                                                   entriesPerSlice(tensor, 1, all, context));
}

} // namespace tenscope

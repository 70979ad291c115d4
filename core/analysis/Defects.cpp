#include "core/analysis/Defects.h"

#include "core/analysis/SelectedEntries.h"
#include "core/analysis/Slices.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>

namespace tenscope {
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

/// One defect, gathered from the modes in which it occurs.
class ModeDefect {
public:
    ModeDefect(Defect::Kind kind, const SparseTensor& tensor, std::string mend)
        : m_defect{kind, 0, {}, {}, {}, std::move(mend)}, m_tensor(tensor)
    {
    }

    void add(std::size_t mode, std::uint64_t index, std::uint64_t count, const std::string& text)
    {
        if (m_defect.count == 0) {
            m_defect.place = selectAll(m_tensor.shape());
            m_defect.place[mode] = IndexRange::only(index);
        }
        m_defect.count += count;
        m_defect.message.append(m_defect.message.empty() ? "" : "; ").append(text);
    }

    const Defect& defect() const { return m_defect; }

private:
    Defect m_defect;
    const SparseTensor& m_tensor;
};

void findPileUps(const TensorInfo& info, std::size_t mode, const std::vector<SliceCount>& slices, ModeDefect& pileUps)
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
            pileUps.add(mode, edge, 1,
                        fmt::format("the {} index of {} has {} entries, and its neighbors about {}",
                                    edge == 0 ? "first" : "last", info.modeName(mode),
                                    formatCount(static_cast<std::uint64_t>(counts[edge])),
                                    formatCount(static_cast<std::uint64_t>(usual))));
        }
    }
}

void findInModes(const SparseTensor& tensor, const Context& context, std::vector<Defect>& defects)
{
    ModeDefect empty(Defect::Kind::EmptySlices, tensor, "compact");
    ModeDefect edges(Defect::Kind::EmptyEdge, tensor, "compact");
    ModeDefect pileUps(Defect::Kind::EdgePileUp, tensor, {});
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
        const std::uint64_t size = tensor.shape()[mode];
        const std::string name = tensor.modeName(mode);
        const std::vector<SliceCount> slices = entriesPerSlice(tensor, mode, selectAll(tensor.shape()), context);
        std::uint64_t first = 0;
        while (first < slices.size() && slices[first].index == first) {
            ++first;
        }
        if (slices.size() < size) {
            empty.add(mode, first, size - slices.size(),
                      fmt::format("{} has {} of {}, first at {}", name,
                                  counted(size - slices.size(), "empty slice", "empty slices"), formatCount(size),
                                  nameOfIndex(tensor.info().modes[mode], first)));
        }
        if (first == 0) {
            edges.add(mode, 0, 1, fmt::format("the first index of {} is unused", name));
        }
        if (size > 1 && (slices.empty() || slices.back().index != size - 1)) {
            edges.add(mode, size - 1, 1, fmt::format("the last index of {}, {}, is unused", name, toUser(size - 1)));
        }
        findPileUps(tensor.info(), mode, slices, pileUps);
    }
    defects.insert(defects.end(), {empty.defect(), edges.defect(), pileUps.defect()});
}

/// `inSource` has the lines, which mirroring and merging may have outdated.
template <class Test>
Defect findInValues(Defect defect, const SparseTensor& tensor, const Finding& inSource, const Context& context,
                    const Test& test)
{
    using Found = std::pair<std::uint64_t, std::size_t>;
    std::size_t first = SIZE_MAX;
    const auto visit = [&](Found& found, std::size_t place) {
        if (test(place)) {
            found = {found.first + 1, std::min(found.second, place)};
        }
    };
    for (const Found& found : scanSelected(tensor, selectAll(tensor.shape()), Found{0, first}, context, visit)) {
        defect.count += found.first;
        first = std::min(first, found.second);
    }
    if (defect.count > 0) {
        const bool hasLines = inSource.count == defect.count && !inSource.firstLines.empty();
        const EntryBatch cited = hasLines ? tensor.at(inSource.firstCell) : EntryBatch();
        const bool linesHold = cited.size > 0 && test(cited.values - tensor.entries().values);
        defect.place = cellsAt(linesHold ? inSource.firstCell : tensor.entries().coordinate(first));
        const Finding lines = linesHold ? inSource : Finding();
        defect.lines = lines.firstLines;
        defect.message = fmt::format("{} {}{}, first at {}", counted(defect.count, "entry is", "entries are"),
                                     defect.message, lines.where(), nameOfCells(tensor.info().modes, defect.place));
    }
    return defect;
}

} // namespace

std::vector<Defect> findDefects(const SparseTensor& tensor, const ReadReport& report, const Context& context)
{
    using enum Defect::Kind;
    const Finding& repeated = report.duplicates;
    const Finding& disorder = report.disorder;
    // In a format without lines, such as CSC or a Fortran array, the order is the format's and not its writer's.
    std::vector<Defect> defects{
        {Duplicates, repeated.count,
         fmt::format("{} the cell of an earlier one{}", counted(repeated.count, "entry has", "entries have"),
                     repeated.where()),
         repeated.firstLines, cellsAt(repeated.firstCell)},
        {Unsorted, disorder.firstLines.empty() ? 0 : disorder.count,
         fmt::format("{} before the one above in row-major order{}",
                     counted(disorder.count, "entry belongs", "entries belong"), disorder.where()),
         disorder.firstLines, cellsAt(disorder.firstCell)},
        {ZeroBased, static_cast<std::uint64_t>(std::ranges::count(report.notes, Note::Topic::ZeroBased, &Note::topic)),
         "the file holds an index 0, and so was taken to count from 0"}};
    const EntryBatch& entries = tensor.entries();
    defects.push_back(findInValues({StoredZeros, 0, "0", {}, {}, tensor.info().fill == 0 ? "drop-zeros" : ""}, tensor,
                                   report.storedZeros, context,
                                   [&](std::size_t place) { return entries.isZero(place); }));
    defects.push_back(findInValues(
        {NonFinite, 0, "NaN or infinite", {}, {}, entries.imaginary == nullptr ? "filter isfinite(v)" : ""}, tensor,
        report.nonFinite, context, [&](std::size_t place) { return !entries.isFinite(place); }));
    findInModes(tensor, context, defects);
    std::erase_if(defects, [](const Defect& defect) { return defect.count == 0; });
    return defects;
}

} // namespace tenscope

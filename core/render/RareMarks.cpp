#include "core/render/RareMarks.h"

#include "core/analysis/Excerpt.h"
#include "core/analysis/PairedPieces.h"
#include "core/analysis/SelectedEntries.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tenscope {
namespace {

constexpr std::size_t kMostRareMarks = 400;
constexpr std::size_t kMostRareSpots = 40;

/// Adds marks of one kind to `spots`, unless they are too many to be called rare.
void addIfRare(const std::vector<RareSpot>& marks, const Frame& frame, std::vector<RareSpot>& spots)
{
    if (marks.size() > std::clamp<std::size_t>(frame.grid.digest().keys.size() / 100, 3, kMostRareMarks)) {
        return;
    }
    const int reach = std::max(frame.shades.cols, frame.shades.rows) / 60;
    std::vector<RareSpot> merged;
    for (const RareSpot& mark : marks) {
        const cv::Rect around = mark.pixels - cv::Point(reach, reach) + cv::Size(2 * reach, 2 * reach);
        const auto near =
            std::ranges::find_if(merged, [&](const RareSpot& spot) { return !(spot.pixels & around).empty(); });
        (near != merged.end() ? *near : merged.emplace_back(mark)).pixels |= mark.pixels;
    }
    if (merged.size() <= kMostRareSpots) {
        spots.insert(spots.end(), merged.begin(), merged.end());
    }
}

cv::Rect pixelsOfBins(const BinGrid& grid, IndexRange rows, IndexRange columns)
{
    return {cv::Point(grid.columns().edge(columns.begin), grid.rows().edge(rows.begin)),
            cv::Point(grid.columns().edge(columns.end), grid.rows().edge(rows.end))};
}

double cellCountOf(const Selection& cells)
{
    return std::accumulate(cells.begin(), cells.end(), 1.0,
                           [](double count, IndexRange range) { return count * static_cast<double>(range.size()); });
}

/// Whether sparse entries that are strewn at random would now and then leave a bin of this size empty.
bool mayBeEmptyByChance(const BinGrid& grid, double density, std::size_t row, std::size_t column)
{
    const double chance = std::exp(-density * cellCountOf(grid.cellsOf(row, column)));
    return density < 0.5 && chance * static_cast<double>(grid.digest().keys.size()) > 0.01;
}

/// It stops one after the most that could be rare.
template <class IsMark>
std::vector<RareSpot> markedBins(const Frame& frame, RareKind kind, const IsMark& isMark)
{
    const BinGrid& grid = frame.grid;
    const std::span<const BinKey> keys = grid.digest().keys;
    const double density =
        kind == RareKind::Absent ? static_cast<double>(grid.entries()) / cellCountOf(grid.covered()) : 0;
    std::vector<RareSpot> marks;
    for (auto key = std::ranges::find_if(keys, isMark); key != keys.end() && marks.size() <= kMostRareMarks;
         key = std::find_if(key + 1, keys.end(), isMark)) {
        const std::size_t row = (key - keys.begin()) / grid.columns().count();
        const std::size_t column = (key - keys.begin()) % grid.columns().count();
        if (kind == RareKind::Absent && mayBeEmptyByChance(grid, density, row, column)) {
            continue;
        }
        marks.push_back(
            {kind, pixelsOfBins(grid, IndexRange::only(row), IndexRange::only(column)),
             kind == RareKind::Absent ? shade::kAbsent : frame.scale.shadeOf(grid.shownNumber(row, column))});
    }
    return marks;
}

std::vector<RareSpot> brokenGroupsInView(const Frame& frame, const Context& context)
{
    const KernelSurvey& survey = *frame.kernelOverlay;
    const BinAxis& columns = frame.grid.columns();
    const IndexRange covered = columns.covered();
    const Selection inView{frame.grid.rows().covered(),
                           {covered.begin / survey.width, ((covered.end - 1) / survey.width) + 1}};
    const EntryBatch groups = survey.marked->candidates(inView);
    std::vector<RareSpot> marks;
    forEachSelected(groups, SelectionFilter(inView, survey.marked->shape()), context, [&](std::size_t i) {
        const std::uint64_t first = groups.indices[1][i] * survey.width;
        if (marks.size() <= kMostRareMarks) {
            marks.push_back({RareKind::BrokenGroup,
                             pixelsOfBins(frame.grid, IndexRange::only(frame.grid.rows().binOf(groups.indices[0][i])),
                                          {columns.binOf(std::max(first, covered.begin)),
                                           columns.binOf(std::min(first + survey.width, covered.end) - 1) + 1}),
                             shade::kAbsent});
        }
    });
    return marks;
}

bool hasBrokenGroups(const Frame& frame)
{
    return frame.kernelOverlay && frame.kernelOverlay->broken > 0;
}

std::optional<std::vector<Index>> nextEntry(const SparseTensor& tensor, std::span<const Index> from,
                                            Direction direction, bool (*isMark)(std::complex<double>))
{
    const bool forward = direction == Direction::Forward;
    const std::size_t start =
        from.size() == tensor.order() ? placeOfCell(tensor.entries(), from) + (forward ? tensor.at(from).size : 0) : 0;
    for (std::size_t step = 0; step < tensor.nnz(); ++step) {
        std::size_t place = forward ? start + step : start + tensor.nnz() - 1 - step;
        place -= place >= tensor.nnz() ? tensor.nnz() : 0;
        if (isMark(valueOf(tensor.entries(), place))) {
            return tensor.entries().coordinate(place);
        }
    }
    return std::nullopt;
}

/// The row and the column at which some cells begin.
std::vector<Index> cornerInPlane(const Plane& plane, const Selection& cells)
{
    const auto along = [&](std::size_t mode) {
        return static_cast<Index>(mode < cells.size() ? cells[mode].begin : 0);
    };
    return cells.empty() ? std::vector<Index>() : std::vector{along(plane.rowMode), along(plane.columnMode)};
}

std::optional<Selection> nextBrokenGroup(const Frame& frame, const Selection& from, Direction direction)
{
    const Plane& plane = frame.grid.plane();
    const std::uint64_t width = frame.kernelOverlay->width;
    std::vector<Index> corner = cornerInPlane(plane, from);
    if (!corner.empty()) {
        corner[1] = static_cast<Index>(corner[1] / width);
    }
    const auto group =
        nextEntry(*frame.kernelOverlay->marked, corner, direction, [](std::complex<double>) { return true; });
    if (!group) {
        return std::nullopt;
    }
    const std::uint64_t first = (*group)[1] * width;
    return plane.narrowed(IndexRange::only((*group)[0]),
                          {std::max(first, plane.columns().begin), std::min(first + width, plane.columns().end)});
}

/// It passes no more cells than the plane has entries.
std::optional<Selection> nextAbsentCell(const Frame& frame, const Selection& from, Direction direction,
                                        const Context& context)
{
    const Plane& plane = frame.grid.plane();
    const TensorPtr matrix = matrixOf(frame.tensor, plane.selection, plane.rowMode, plane.columnMode, context);
    const std::uint64_t width = plane.columns().size();
    const auto cells = static_cast<std::uint64_t>(std::min(matrix->shape().cells(), 0x1p63L));
    const bool forward = direction == Direction::Forward;
    const std::vector<Index> corner = cornerInPlane(plane, from);
    std::uint64_t place = forward ? cells - 1 : 0;
    if (!corner.empty() && plane.rows().contains(corner[0]) && plane.columns().contains(corner[1])) {
        place = ((corner[0] - plane.rows().begin) * width) + corner[1] - plane.columns().begin;
    }
    for (std::uint64_t step = 0; step < cells && matrix->nnz() < cells; ++step) {
        context.checkpoint();
        place = (place + (forward ? 1 : cells - 1)) % cells;
        if (matrix->at(std::array{static_cast<Index>(place / width), static_cast<Index>(place % width)}).size == 0) {
            return plane.narrowed(IndexRange::only(plane.rows().begin + (place / width)),
                                  IndexRange::only(plane.columns().begin + (place % width)));
        }
    }
    return std::nullopt;
}

/// Beside real differences, those of rounding are no marks.
bool passesOverRounding(const Frame& frame)
{
    return frame.compared && !frame.compared->options.showsErrors() && frame.compared->diagnosis.real > 0;
}

} // namespace

std::vector<RareSpot> rareSpotsOf(const Frame& frame, const Context& context)
{
    const BinGrid& grid = frame.grid;
    const bool areBinsTiny = std::min(grid.rows().pixelsPerBin(), grid.columns().pixelsPerBin()) * 150 <
                             std::max(frame.shades.cols, frame.shades.rows);
    std::vector<RareSpot> spots;
    const auto addBins = [&](RareKind kind, BinKey wanted) {
        addIfRare(markedBins(frame, kind, [wanted](BinKey key) { return key == wanted; }), frame, spots);
    };
    if (grid.quantity().compares) {
        const BinKey passedOver = passesOverRounding(frame) ? bin_key::of(differs::kRounding) : 0;
        addIfRare(markedBins(frame, RareKind::Difference,
                             [passedOver](BinKey key) { return (key & ~bin_key::kSign) != 0 && key != passedOver; }),
                  frame, spots);
    } else if (frame.scale.hasNonFinite) {
        addBins(RareKind::NonFinite, bin_key::kNonFinite);
    }
    if (areBinsTiny && frame.scale.hasZero && frame.scale.isFilled() && !grid.quantity().compares) {
        addBins(RareKind::StoredZero, bin_key::kZero);
    }
    if (areBinsTiny && frame.scale.hasAbsent && frame.scale.isFilled()) {
        addBins(RareKind::Absent, bin_key::kAbsent);
    }
    if (hasBrokenGroups(frame)) {
        addIfRare(brokenGroupsInView(frame, context), frame, spots);
    }
    return spots;
}

std::optional<RareKind> mostUrgentKind(const Frame& frame, const Summary& summary)
{
    for (const auto& [kind, isThere] : {std::pair{RareKind::Difference, frame.compared != nullptr},
                                        {RareKind::BrokenGroup, hasBrokenGroups(frame)},
                                        {RareKind::NonFinite, summary.nonFinite > 0},
                                        {RareKind::StoredZero, summary.storedZeros > 0},
                                        {RareKind::Absent, summary.densityIn(frame.grid.plane().shape) > 0.55 &&
                                                               summary.densityIn(frame.grid.plane().shape) < 1}}) {
        if (isThere) {
            return kind;
        }
    }
    return std::nullopt;
}

std::optional<Selection> nextRareMark(const Frame& frame, RareKind kind, const Selection& from, Direction direction,
                                      const Context& context)
{
    using Value = std::complex<double>;
    bool (*isMark)(Value) = nullptr;
    switch (kind) {
    case RareKind::BrokenGroup: return hasBrokenGroups(frame) ? nextBrokenGroup(frame, from, direction) : std::nullopt;
    case RareKind::Absent: return nextAbsentCell(frame, from, direction, context);
    case RareKind::Difference:
        isMark = [](Value value) { return value != 0.0; };
        if (passesOverRounding(frame)) {
            isMark = [](Value value) { return value != 0.0 && value != double{differs::kRounding}; };
        }
        break;
    case RareKind::StoredZero: isMark = [](Value value) { return value == 0.0; }; break;
    case RareKind::NonFinite:
        isMark = [](Value value) { return !std::isfinite(value.real()) || !std::isfinite(value.imag()); };
        break;
    }
    const auto cell = nextEntry(*frame.tensor, cornerOf(from), direction, isMark);
    return cell ? std::optional(cellsAt(*cell)) : std::nullopt;
}

std::string_view nounFor(RareKind kind)
{
    return std::array{"cell that differs", "broken group", "NaN or infinity", "stored zero",
                      "absent cell"}[static_cast<std::size_t>(kind)];
}

} // namespace tenscope

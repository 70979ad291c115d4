#include "core/render/Readout.h"

#include "core/render/Outlines.h"
#include "core/tensor/Naming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope {

namespace {

/// The cells, and what their single indices were before any steps renumbered them.
std::string placeOf(const SparseTensor& tensor, const Selection& cells)
{
    std::vector<std::string> origins;
    bool moved = false;
    for (std::size_t mode = 0; mode < cells.size(); ++mode) {
        const auto index = static_cast<Index>(cells[mode].begin);
        const auto origin = cells[mode].size() == 1 ? tensor.info().modes[mode].originOf(index) : std::vector<Index>();
        moved = moved || (!origin.empty() && origin != std::vector{index});
        std::ranges::transform(origin, std::back_inserter(origins),
                               [](Index old) { return std::to_string(toUser(old)); });
        if (origin.empty()) {
            origins.emplace_back("...");
        }
    }
    return nameOfCells(tensor.info().modes, cells) + (moved ? fmt::format(" from ({})", fmt::join(origins, ", ")) : "");
}

std::string describeKinds(unsigned kinds)
{
    std::vector<std::string_view> names;
    for (const auto& [bit, name] : {std::pair{differs::kOnlyA, "only in A"},
                                    {differs::kOnlyB, "only in B"},
                                    {differs::kChanged, "changed"},
                                    {differs::kRounding, "rounded"}}) {
        if ((kinds & bit) != 0) {
            names.emplace_back(name);
        }
    }
    return names.empty() ? "all equal" : fmt::format("some {}", fmt::join(names, ", some "));
}

} // namespace

std::string describeCell(const SparseTensor& tensor, const std::vector<Index>& coordinate)
{
    const std::string place = placeOf(tensor, cellsAt(coordinate));
    const EntryBatch entry = tensor.at(coordinate);
    if (entry.size == 0) {
        const double fill = tensor.info().fill;
        return fill == 0 ? place + " absent" : fmt::format("{} absent, worth {}", place, formatExact(fill));
    }
    if (entry.isZero(0)) {
        return place + " = 0, a stored zero";
    }
    if (entry.imaginary == nullptr) {
        return fmt::format("{} = {}", place, formatExact(entry.values[0]));
    }
    return fmt::format("{} = {} {} {}i", place, formatExact(entry.values[0]),
                       std::signbit(entry.imaginary[0]) ? '-' : '+', formatExact(std::abs(entry.imaginary[0])));
}

BinPlace binAtPixel(const Frame& frame, int x, int y)
{
    const auto binAt = [&](int atX, int atY) {
        return BinPlace{frame.grid.rows().binAtPixel(atY), frame.grid.columns().binAtPixel(atX)};
    };
    const BinPlace own = binAt(x, y);
    if (frame.grid.count(own.row, own.column) > 0 || x < 0 || y < 0 || x >= frame.shades.cols ||
        y >= frame.shades.rows || frame.shades.at<std::uint8_t>(y, x) == shade::kAbsent) {
        return own;
    }
    for (const int dy : {0, -1, 1, -2, 2}) {
        for (const int dx : {0, -1, 1, -2, 2}) {
            if (const BinPlace near = binAt(x + dx, y + dy); frame.grid.count(near.row, near.column) > 0) {
                return near;
            }
        }
    }
    return own;
}

std::string describeBin(const Frame& frame, BinPlace bin)
{
    return describeBin(frame, frame.grid, bin);
}

std::string describeBin(const Frame& key, const BinGrid& grid, BinPlace bin)
{
    const Selection cells = grid.cellsOf(bin.row, bin.column);
    if (key.compared && cells == cellsAt(cornerOf(cells))) {
        const auto valueIn = [&](const SparseTensor& side) {
            const EntryBatch entry = side.at(cornerOf(cells));
            return describeValue(entry.size > 0 ? std::optional(valueOf(entry, 0)) : std::nullopt);
        };
        return fmt::format("{}  A: {}  B: {}", placeOf(*key.tensor, cells), valueIn(*key.compared->a),
                           valueIn(*key.compared->b));
    }
    return describeBin(*key.tensor, grid, bin);
}

std::string describeBin(const SparseTensor& tensor, const BinGrid& grid, BinPlace bin)
{
    const Selection cells = grid.cellsOf(bin.row, bin.column);

    long double size = 1;
    for (const IndexRange& range : cells) {

        size *= range.size();
    }
    // A tensor that was streamed has no entries to look up.
    if (size == 1 && (tensor.nnz() > 0 || grid.count(bin.row, bin.column) == 0)) {
        const bool isFill = tensor.isFactor() && tensor.valueAt(cornerOf(cells)).real() == factor::kFill;
        return describeCell(tensor, cornerOf(cells)) + (isFill ? " · fill" : "");
    }
    const std::uint64_t count = grid.count(bin.row, bin.column);
    std::string text = fmt::format(
        "{} {} in {} cells", placeOf(tensor, cells), count == 0 ? "no entries" : counted(count, "entry", "entries"),
        size < 1e12 ? formatCount(static_cast<std::uint64_t>(size)) : formatRounded(static_cast<double>(size), 3));
    const Quantity& quantity = grid.quantity();
    if (count > 0 && quantity.showsFill) {
        const auto kinds = static_cast<unsigned>(grid.number(bin.row, bin.column));
        return text +
               (kinds == factor::kFill ? " · all fill" : (kinds == factor::kOriginal ? " · no fill" : " · some fill"));
    }
    if (count > 0 && quantity.showsKinds()) {
        return text + " · " + describeKinds(static_cast<unsigned>(grid.number(bin.row, bin.column)));
    }
    if (count > 0 && (quantity.show == Show::Density || quantity.show == Show::Value)) {
        const double number = grid.number(bin.row, bin.column);
        text += std::isnan(number) ? " · not all finite"
                                   : fmt::format(" · {} {}", quantity.label(),
                                                 quantity.format(number, quantity.show == Show::Value ? 9 : 3));
    }
    return text;
}

std::string binLabel(const Frame& frame, BinPlace bin, int digits)
{
    const Quantity& quantity = frame.grid.quantity();
    double number = frame.grid.number(bin.row, bin.column);
    if (std::isnan(number)) {
        if (!quantity.cellByCell || quantity.complex || frame.tensor->nnz() == 0 || frame.compared) {
            return "!";
        }
        number = frame.tensor->at(cornerOf(frame.grid.cellsOf(bin.row, bin.column))).values[0];
    }
    std::string text = quantity.format(number, quantity.show == Show::Density ? 2 : digits);
    std::erase(text, ' ');
    // 1.04 must not pass for exactly 1.
    const bool looksWhole = text.find_first_not_of("-0123456789") == std::string::npos;
    if (looksWhole && parseReal(text) != number) {
        return std::abs(number) < std::pow(10.0, digits - 1) ? text + ".0" : "~" + text;
    }
    return text;
}

std::string describeFrame(const Frame& frame, std::optional<std::size_t> depthMode, std::optional<int> depthShift)
{
    const Plane& plane = frame.grid.plane();
    std::vector<std::string> parts;
    std::vector<std::string> projected;
    for (std::size_t mode = 0; mode < plane.shape.order(); ++mode) {
        const IndexRange range = plane.selection[mode];
        if (mode == plane.rowMode || mode == plane.columnMode || mode == depthMode) {
            continue;
        }
        const std::string name = isolated(frame.tensor->modeName(mode));
        if (range.size() == 1) {
            parts.push_back(fmt::format("{} = {}", name, labelOrIndex(plane.modes[mode], range.begin)));
        } else {
            projected.push_back(name + (range.size() < plane.shape[mode] ? " " + formatRange(range) : ""));
        }
    }
    if (!projected.empty()) {
        parts.push_back(fmt::format("projected over {}", fmt::join(projected, ", ")));
    }
    if (const std::string groups = describeGroups(plane); !groups.empty()) {
        parts.push_back(groups);
    }
    std::vector<std::string> sides;
    for (const std::optional<int> shift :
         {plane.isVectorAcross() ? std::nullopt : std::optional(frame.grid.rows().shift()),
          std::optional(frame.grid.columns().shift()), depthShift}) {
        if (shift) {
            sides.push_back(formatCount(std::uint64_t{1} << *shift));
        }
    }
    if (std::ranges::any_of(sides, [](const std::string& side) { return side != "1"; })) {
        parts.push_back(fmt::format("bins of {}", fmt::join(sides, " × ")));
    }
    if (frame.compared && frame.compared->difference.fillsDiffer) {
        parts.push_back(fmt::format("absent cells differ: {} and {}", frame.compared->a->info().fill,
                                    frame.compared->b->info().fill));
    }
    return fmt::to_string(fmt::join(parts, "  ·  "));
}

} // namespace tenscope

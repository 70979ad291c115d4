#include "core/render/Outlines.h"

#include <fmt/format.h>

namespace tenscope {
namespace {

const ModeGroups* groupsAlong(const Plane& plane, std::size_t mode)
{
    return mode < plane.modes.size() ? plane.modes[mode].groups.get() : nullptr;
}

bool arePaired(const ModeGroups* rows, const ModeGroups* columns)
{
    return rows != nullptr && columns != nullptr && rows->pairsWith(*columns);
}

/// Unmatched columns have no rows of their own, and take those of the block that they belong to.
IndexRange extentOf(const ModeGroups& groups, std::size_t group)
{
    const IndexRange own = groups.indicesOf(group);
    return groups.indicesOf(own.size() == 0 && groups.groups[group].role == Group::Role::UnmatchedColumns ? 0 : group);
}

/// The groups that reach into an interval.
IndexRange groupsIn(const ModeGroups& groups, Interval visible)
{
    const auto firstAfter = [&](double index) {
        return groups.firstAfter(static_cast<std::uint64_t>(std::max(index, 0.0)));
    };
    return {firstAfter(visible.begin), std::min(firstAfter(visible.end) + 1, groups.groups.size())};
}

void addDiagonalBoxes(const ModeGroups& rows, const ModeGroups& columns, const Viewport& viewport,
                      std::array<double, 2> least, std::vector<Outline>& outlines)
{
    const IndexRange ofRows = groupsIn(rows, viewport.rows);
    const IndexRange ofColumns = groupsIn(columns, viewport.columns);
    for (std::size_t group = std::min(ofRows.begin, ofColumns.begin); group < std::max(ofRows.end, ofColumns.end);
         ++group) {
        const IndexRange down = extentOf(rows, group);
        const IndexRange across = extentOf(columns, group);
        const Group& own = rows.groups[group];
        const IndexRange parts{own.partsBegin, own.end};
        if (own.role == Group::Role::Separator && static_cast<double>(parts.size()) >= 4 * least[0]) {
            outlines.push_back({Outline::Kind::Separator, down, parts});
            outlines.push_back({Outline::Kind::Separator, {parts.begin, down.begin}, across});

        } else if (own.role != Group::Role::Separator && own.role != Group::Role::Part &&
                   (static_cast<double>(down.size()) >= least[0] || static_cast<double>(across.size()) >= least[1])) {
            outlines.push_back({Outline::Kind::Box, down, across});
        }
    }
}

void addBorders(const ModeGroups& groups, Outline::Kind kind, Interval visible, IndexRange along, double least,
                std::vector<Outline>& outlines)
{
    // Blocks and separators mean nothing once the other axis has lost them.
    const bool standsAlone = groups.areClusters() || groups.groups.front().role == Group::Role::Component;
    const IndexRange shown = standsAlone ? groupsIn(groups, visible) : IndexRange();
    double last = 0;
    for (std::size_t group = shown.begin; group < shown.end; ++group) {
        if (const Index end = groups.groups[group].end; end - last >= least && end < visible.end) {
            const IndexRange across = IndexRange::only(end);
            outlines.push_back({kind, kind == Outline::Kind::RowBorder ? across : along,
                                kind == Outline::Kind::RowBorder ? along : across});
            last = end;
        }
    }
}

std::string titleOfGroup(const ModeGroups& groups, std::size_t group)
{
    const Group::Role role = groups.groups[group].role;
    std::string title(nounFor(role));
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    const bool isNumbered =
        role == Group::Role::Cluster || role == Group::Role::Component || role == Group::Role::Block;
    return isNumbered ? fmt::format("{} {}", title, formatCount(toUser(group))) : title;
}

std::optional<GroupBlock> diagonalBlockAt(const Plane& plane, const ModeGroups& rows, const ModeGroups& columns,
                                          Index row, Index column)
{
    // Off the diagonal, a cell can only belong to the later of its two groups: a separator, or unmatched columns.
    const std::size_t group = std::max(rows.firstAfter(row), columns.firstAfter(column));
    if (group >= rows.groups.size()) {
        return std::nullopt;
    }
    IndexRange down = extentOf(rows, group);
    IndexRange across = extentOf(columns, group);
    if (const Group& own = rows.groups[group]; own.role == Group::Role::Separator) {
        (down.contains(row) ? across : down).begin = own.partsBegin;
    }
    if (!down.contains(row) || !across.contains(column)) {
        return std::nullopt;
    }
    GroupBlock block{titleOfGroup(rows, group), plane.narrowed(down, across)};
    for (std::size_t mode = 0; mode < plane.shape.order(); ++mode) {
        if (block.cells[mode].size() == plane.shape[mode] && mode != plane.rowMode && mode != plane.columnMode &&
            arePaired(&rows, groupsAlong(plane, mode))) {
            block.cells[mode] = groupsAlong(plane, mode)->indicesOf(group);
        }
    }
    return block;
}

} // namespace

std::vector<Outline> outlinesIn(const Plane& plane, const Viewport& viewport, PixelSize size)
{
    constexpr double kLeastPixels = 5;
    const std::array least{kLeastPixels * viewport.rows.length() / size.height,
                           kLeastPixels * viewport.columns.length() / size.width};
    const ModeGroups* rows = groupsAlong(plane, plane.rowMode);
    const ModeGroups* columns = groupsAlong(plane, plane.columnMode);
    std::vector<Outline> outlines;
    if (arePaired(rows, columns)) {
        addDiagonalBoxes(*rows, *columns, viewport, least, outlines);
        std::erase_if(outlines,
                      [&](const Outline& box) { return box.rows == plane.rows() && box.columns == plane.columns(); });
        return outlines;
    }
    if (rows != nullptr) {
        addBorders(*rows, Outline::Kind::RowBorder, viewport.rows, plane.columns(), least[0] / 2, outlines);
    }
    if (columns != nullptr) {
        addBorders(*columns, Outline::Kind::ColumnBorder, viewport.columns, plane.rows(), least[1] / 2, outlines);
    }
    return outlines;
}

std::string describeGroupsOf(std::span<const ModeInfo> modes)
{
    const auto hasClusters = [](const ModeInfo& mode) { return mode.groups && mode.groups->areClusters(); };
    if (modes.size() > 1 && std::ranges::all_of(modes, hasClusters)) {
        std::string counts;
        std::ranges::for_each(modes, [&](const ModeInfo& mode) {
            counts += fmt::format("{}{}", counts.empty() ? "" : " × ", mode.groups->groups.size());
        });
        return counts + " groups";
    }
    const auto first = std::ranges::find_if(modes, [](const ModeInfo& mode) { return mode.groups != nullptr; });
    return first != modes.end() ? first->groups->describe() : "";
}

std::string describeGroups(const Plane& plane)
{
    const bool hasAxes = std::max(plane.rowMode, plane.columnMode) < plane.modes.size();
    return describeGroupsOf(hasAxes ? std::vector{plane.modes[plane.rowMode], plane.modes[plane.columnMode]}
                                    : plane.modes);
}

std::optional<GroupBlock> groupBlockAt(const Plane& plane, Index row, Index column)
{
    const ModeGroups* rows = groupsAlong(plane, plane.rowMode);
    const ModeGroups* columns = groupsAlong(plane, plane.columnMode);
    if (arePaired(rows, columns)) {
        return diagonalBlockAt(plane, *rows, *columns, row, column);
    }
    std::string title;
    const auto extentAt = [&](const ModeGroups* groups, Index index, IndexRange all) {
        const auto group = groups != nullptr ? groups->groupOf(index) : std::nullopt;
        if (group) {
            title += title.empty() ? titleOfGroup(*groups, *group) : " × " + lowercased(titleOfGroup(*groups, *group));
        }
        return group ? groups->indicesOf(*group) : all;
    };
    const IndexRange down = extentAt(rows, row, plane.rows());
    const IndexRange across = extentAt(columns, column, plane.columns());
    return title.empty() ? std::nullopt : std::optional(GroupBlock{title, plane.narrowed(down, across)});
}

} // namespace tenscope

#include "core/tensor/Groups.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace tenscope {

std::size_t ModeGroups::firstAfter(std::uint64_t index) const
{
    return std::ranges::upper_bound(groups, index, {}, [](const Group& group) { return std::uint64_t{group.end}; }) -
           groups.begin();
}

std::optional<std::size_t> ModeGroups::groupOf(std::uint64_t index) const
{
    const std::size_t group = firstAfter(index);
    return group < groups.size() ? std::optional(group) : std::nullopt;
}

bool ModeGroups::pairsWith(const ModeGroups& other) const
{
    return !areClusters() && groups.size() == other.groups.size() && groups.front().role == other.groups.front().role;
}

std::string ModeGroups::describe() const
{
    using enum Group::Role;
    switch (groups.front().role) {
    case Cluster: return counted(groups.size(), "group", "groups");
    case Component: return counted(groups.size(), "component", "components");
    case Part:
        return counted(std::ranges::count(groups, Separator, &Group::role), "separator", "separators") + " outlined";
    default: return counted(groups.size() - (groups.back().role == UnmatchedColumns ? 1 : 0), "block", "blocks");
    }
}

std::string_view nounFor(Group::Role role)
{
    constexpr auto kNouns =
        std::to_array<std::string_view>({"group", "component", "block", "underdetermined block", "overdetermined block",
                                         "unmatched columns", "part", "separator"});
    return kNouns[static_cast<std::size_t>(role)];
}

} // namespace tenscope

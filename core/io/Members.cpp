#include "core/io/Members.h"

#include "core/base/Table.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenscope {
namespace {

constexpr std::size_t kMembersInLine = 24;

std::string listMembers(const std::vector<Member>& members, std::string_view separator)
{
    std::string text;
    for (const Member& member : members) {
        text.append(text.empty() ? "" : separator).append(member.name);
        if (!member.summary.empty()) {
            text += fmt::format(" ({})", member.summary);
        }
    }
    return text;
}

std::string askForMember(const std::vector<Member>& members, std::string_view asked)
{
    if (members.empty()) {
        return "the archive is empty";
    }
    const std::string list = members.size() > kMembersInLine ? "" : ": " + listMembers(members, ", ");
    const std::string count = counted(members.size(), "member", "members");
    if (asked.empty()) {
        return fmt::format("it holds {}; pick one with --member{}", count, list);
    }
    if (const auto nearest = nearestName(asked, namesOf(members))) {
        return fmt::format("it has no member {}; did you mean '{}'?", inQuotes(asked), *nearest);
    }
    return fmt::format("it has no member {}; it holds {}{}", inQuotes(asked), count, list);
}

} // namespace

MemberNeeded::MemberNeeded(std::vector<Member> members, std::string_view asked)
    : UsageError(askForMember(members, asked), members.size() > kMembersInLine ? listMembers(members, "\n") : ""),
      m_members(std::move(members))
{
}

MemberNeeded MemberNeeded::within(const std::string& outer) const
{
    std::vector<Member> members = m_members;
    std::ranges::for_each(members, [&](Member& member) { member.name.insert(0, outer + "/"); });
    return {std::move(members), {}};
}

std::size_t chooseMember(const std::vector<Member>& members, std::string_view asked, std::vector<Note>& notes)
{
    if (members.empty()) {
        throw InputError(0, "the file holds no array of numbers");
    }
    const auto chosen = asked.empty() ? std::ranges::max_element(members, {}, &Member::standing)
                                      : std::ranges::find(members, asked, &Member::name);
    if (chosen == members.end() ||
        (asked.empty() && std::ranges::count(members, chosen->standing, &Member::standing) > 1)) {
        throw MemberNeeded(members, asked);
    }
    if (asked.empty() && members.size() > 1) {
        notes.push_back({Note::Topic::Layout,
                         fmt::format("of {}, {} was read; --member picks another",
                                     counted(members.size(), "array", "arrays"), inQuotes(chosen->name)),
                         chosen->standing == Member::Standing::Main});
    }
    return static_cast<std::size_t>(chosen - members.begin());
}

} // namespace tenscope

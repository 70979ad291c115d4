#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/recipe/MemberSurvey.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

Json membersAsJson(const std::vector<MemberFacts>& members, bool hasGroups)
{
    Json all = Json::array();
    for (const MemberFacts& member : members) {
        Json& json =
            all.emplace_back(Json{{"name", member.name}, {"shape", nullptr}, {"nnz", nullptr}, {"density", nullptr}});
        json.update(member.shape
                        ? Json{{"shape", member.shape->sizes()}, {"nnz", member.entries}, {"density", member.density}}
                        : Json{{"error", member.trouble}});
        if (hasGroups) {
            json["broken_groups"] = member.brokenGroups ? Json(*member.brokenGroups) : Json();
        }
    }
    return {{"members", all}};
}

std::string membersAsText(const std::vector<MemberFacts>& members, bool hasGroups)
{
    std::size_t width = 4;
    std::ranges::for_each(members, [&](const MemberFacts& member) { width = std::max(width, member.name.size()); });
    const auto row = [&](std::string_view name, std::string_view shape, std::string_view entries,
                         std::string_view density, std::string_view broken) {
        return fmt::format("{:<{}}  {:<18} {:>13} {:>10}{}\n", name, width, shape, entries, density,
                           hasGroups ? fmt::format(" {:>14}", broken) : "");
    };
    std::string text = row("name", "shape", "entries", "density", "broken groups");
    for (const MemberFacts& member : members) {
        text += member.shape
                    ? row(member.name, member.shape->toString(), formatCount(member.entries),
                          formatShare(member.density), member.brokenGroups ? formatCount(*member.brokenGroups) : "?")
                    : fmt::format("{:<{}}  {}\n", member.name, width, member.trouble);
    }
    return text;
}

} // namespace

Action declareList(const Flags& flags)
{
    struct Given {
        std::string source;
        bool json = false;
        KernelOverlay groups;
        SourceFlags reading;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", "A checkpoint, a .mat, an .npz, an HDF5 file, an archive or a folder", given->source,
               true);
    flags.toggle("--json", "As JSON", given->json);
    flags.parsed("--overlay", "groups=N:M", "Also count the groups of M columns that hold more than N values",
                 given->groups, KernelOverlay::parse);
    given->reading.declare(flags);
    return [given](Console& console) {
        const bool hasGroups = given->groups.kind == KernelOverlay::Kind::Groups;
        if (!hasGroups && given->groups.kind != KernelOverlay::Kind::None) {
            throw UsageError("--overlay: a list counts only groups, like groups=2:4");
        }
        const Input input = given->reading.recipeFor(given->source, console.context()).input;
        if (input.source->file() == nullptr || !input.steps.empty()) {
            throw UsageError("a list is of a file's arrays as they are, without a generator or steps");
        }
        std::vector<MemberFacts> members;
        console.withProgress("reading", [&](const Context& context) {
            surveyMembers(*input.source->file(), given->groups, context,
                          [&](const MemberFacts& facts, const LoadedTensor&) {
                              members.push_back(facts);
                              members.back().name = facts.name.empty() ? printable(input.name()) : facts.name;
                          });
        });
        given->json ? printJson(membersAsJson(members, hasGroups), {}) : printResult(membersAsText(members, hasGroups));
    };
}

} // namespace tenscope::app

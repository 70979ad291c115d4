#include "core/analysis/Check.h"

#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/Inspection.h"
#include "core/analysis/CheckTable.h"
#include "core/base/Table.h"
#include "core/ops/StepText.h"

#include <fmt/format.h>

namespace tenscope::app {
namespace {

Json findingsAsJson(const std::vector<CheckFinding>& findings)
{
    Json list = Json::array();
    for (const CheckFinding& finding : findings) {
        std::vector<std::string> place;
        std::ranges::transform(finding.place, std::back_inserter(place),
                               [](IndexRange range) { return formatRange(range); });
        list.push_back({{"kind", finding.kind},
                        {"count", finding.count},
                        {"message", finding.message},
                        {"lines", finding.lines},
                        {"select", place},
                        {"step", finding.mend.empty() ? Json() : Json(finding.mend)}});
        if (!finding.array.empty()) {
            list.back().update({{"array", finding.array}, {"position", finding.position}});
        }
    }
    return {{"findings", list}};
}

std::string findingsAsText(const std::vector<CheckFinding>& findings)
{
    std::string text;
    for (const CheckFinding& finding : findings) {
        text += fmt::format("{:<14}{}{}\n", finding.kind, finding.message,
                            finding.mend.empty() ? "" : fmt::format("; --step '{}' mends it", shownStep(finding.mend)));
    }
    return findings.empty() ? "no findings\n" : text;
}

} // namespace

Action declareCheck(const Flags& flags)
{
    struct Given {
        Inspection inspection;
        std::set<std::string_view> ignored;
    };
    auto given = std::make_shared<Given>();
    flags.repeated("--ignore", "KIND", withNames("Leave out findings of a kind", checks()),
                   [given](const std::string& kinds) {
                       for (const std::string_view kind : split(kinds, ",")) {
                           given->ignored.insert(findRow(checks(), kind, "kind").name);
                       }
                   });
    given->inspection.declare(flags);
    given->inspection.keepBrokenArrays();
    return [given](Console& console) {
        const LoadedTensor loaded = given->inspection.load(console);
        std::vector<CheckFinding> findings = runChecks(*loaded.tensor, loaded.report, console.context());
        std::erase_if(findings, [&](const CheckFinding& finding) { return given->ignored.contains(finding.kind); });
        std::vector<Note> notes = loaded.report.notes;
        if (loaded.report.sourceStreamed) {
            notes.push_back({Note::Topic::Layout, "the source was streamed, so its order was not checked, and "
                                                  "duplicates only as far as the steps kept them"});
            console.note("check", {notes.back()});
        }
        if (loaded.report.shapeInferred && !given->ignored.contains("empty-edge")) {
            notes.push_back({Note::Topic::Layout, "the shape is inferred from the largest indices, which could hide an "
                                                  "unused last index; --shape gives the true one"});
            console.note("empty-edge", {notes.back()});
        }
        given->inspection.wantsJson() ? printJson(findingsAsJson(findings), notes)
                                      : printResult(findingsAsText(findings));
        console.setFound(!findings.empty());
    };
}

} // namespace tenscope::app

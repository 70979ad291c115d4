#include "app/Json.h"
#include "app/commands/Commands.h"
#include "app/flags/Inspection.h"
#include "core/analysis/Defects.h"
#include "core/ops/StepText.h"

#include <fmt/core.h>

namespace tenscope::app {
namespace {

Json defectsAsJson(const std::vector<Defect>& defects)
{
    Json list = Json::array();
    for (const Defect& defect : defects) {
        std::vector<std::string> place;
        std::ranges::transform(defect.place, std::back_inserter(place),
                               [](IndexRange range) { return formatRange(range); });
        list.push_back({{"kind", nameOf(kDefectKinds, defect.kind)},
                        {"count", defect.count},
                        {"message", defect.message},
                        {"lines", defect.lines},
                        {"select", place},
                        {"step", defect.mend.empty() ? Json() : Json(defect.mend)}});
    }
    return {{"findings", list}};
}

std::string defectsAsText(const std::vector<Defect>& defects)
{
    std::string text;
    for (const Defect& defect : defects) {
        text += fmt::format("{:<14}{}{}\n", nameOf(kDefectKinds, defect.kind), defect.message,
                            defect.mend.empty() ? "" : fmt::format("; --step '{}' mends it", shownStep(defect.mend)));
    }
    return defects.empty() ? "no findings\n" : text;
}

} // namespace

Action declareCheck(const Flags& flags)
{
    struct Given {
        Inspection inspection;
        std::set<Defect::Kind> ignored;
    };
    auto given = std::make_shared<Given>();
    flags.repeated("--ignore", "KIND", withNames("Leave out findings of a kind", kDefectKinds),
                   [given](const std::string& kinds) {
                       for (const std::string_view kind : split(kinds, ",")) {
                           given->ignored.insert(findRow(kDefectKinds, kind, "kind").value);
                       }
                   });
    given->inspection.declare(flags);
    return [given](Console& console) {
        const LoadedTensor loaded = given->inspection.load(console);
        std::vector<Defect> defects = findDefects(*loaded.tensor, loaded.report, console.context());
        std::erase_if(defects, [&](const Defect& defect) { return given->ignored.contains(defect.kind); });
        std::vector<Note> notes = loaded.report.notes;
        if (loaded.report.sourceStreamed) {
            notes.push_back({Note::Topic::Layout, "the source was streamed, so its order was not checked, and "
                                                  "duplicates only as far as the steps kept them"});
            console.note("check", {notes.back()});
        }
        if (loaded.report.shapeInferred && !given->ignored.contains(Defect::Kind::EmptyEdge)) {
            notes.push_back({Note::Topic::Layout, "the shape is inferred from the largest indices, which could hide an "
                                                  "unused last index; --shape gives the true one"});
            console.note("empty-edge", {notes.back()});
        }
        given->inspection.wantsJson() ? printJson(defectsAsJson(defects), notes) : printResult(defectsAsText(defects));
        console.setFound(!defects.empty());
    };
}

} // namespace tenscope::app

#include "core/lab/bias/Bias.h"

#include "app/Json.h"
#include "app/QtApplication.h"
#include "app/commands/Commands.h"
#include "app/flags/GeneratorFlags.h"
#include "app/flags/ViewFlags.h"
#include "core/recipe/Caption.h"
#include "core/tensor/Numbering.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/figure/scenes/BiasFigure.h"

namespace tenscope::app {
namespace {

struct BiasGiven {
    GeneratorFlags generator;
    BiasStudy study;
    std::string against;
    std::string picture;
    JsonFlags json;
    bool strict = false;
    ViewFlags view;
};

Json biasFindingsAsJson(const std::vector<BiasFinding>& findings)
{
    Json list = Json::array();
    for (const BiasFinding& finding : findings) {
        std::vector<std::uint64_t> modes;
        std::ranges::transform(finding.modes, std::back_inserter(modes), [](std::size_t mode) { return toUser(mode); });
        list.push_back({{"kind", finding.kind},
                        {"modes", modes},
                        {"message", finding.message},
                        {"p", finding.p},
                        {"ratio", finding.ratio},
                        {"cause", finding.cause}});
    }
    return list;
}

Json biasAsJson(const BiasReport& report)
{
    Json json{{"seeds", report.seeds},
              {"findings", biasFindingsAsJson(report.findings)},
              {"intended", biasFindingsAsJson(report.intended)},
              {"tested", report.tested},
              {"summary", report.summary},
              {"limits", report.limits}};
    if (report.verdict != BiasReport::Verdict::None) {
        json["verdict"] = report.verdict == BiasReport::Verdict::Same ? "same" : "different";
        json["statistics"] = Json::array();
        for (const auto& [name, a, b] : report.statistics) {
            json["statistics"].push_back({{"name", name}, {"a", a}, {"b", b}});
        }
    }
    return json;
}

void runBias(BiasGiven& given, Console& console)
{
    if (!given.picture.empty()) {
        ui::requirePictureName(given.picture);
    }
    Recipe recipe = given.view.appliedTo(given.generator.plan({}, console.context()).recipe);
    given.study.input = recipe.input;
    if (!given.against.empty()) {
        recipe.reference = given.study.against = given.generator.otherRecipe(given.against, console.context()).input;
    }
    recipe.requireNotRead(given.picture);
    given.json.useNumbering();
    BiasReport report;
    console.withProgress("running seeds", [&](const Context& context) { report = studyBias(given.study, context); });
    if (!given.picture.empty()) {
        const QtApplication application(QtApplication::Use::Pictures);
        const ui::Surface surface = ui::surfaceOf(recipe.figure);
        const ui::BiasFigure figure(surface, report,
                                    ui::toQt(recipe.figure.title ? titleOf(recipe) : given.study.title()));
        ui::savePicture(
            {.surface = surface, .paint = [&](QPainter& painter) { figure.paint(painter); }, .dpi = recipe.figure.dpi},
            given.picture);
    }
    if (given.picture != "-") {
        given.json.isWanted() ? printJson(biasAsJson(report), {}) : printResult(report.text());
    }
    console.setFound(given.strict && !report.findings.empty());
}

} // namespace

Action declareBias(const Flags& flags)
{
    auto given = std::make_shared<BiasGiven>();
    flags.text("-o,--output", "PICTURE", "Also draw the findings and their plots to this picture file", given->picture,
               false);
    flags.parsed("--seeds", "N",
                 "How many seeds to run (default: 32, and up to 512 for a built-in generator's small tensors)",
                 given->study.seeds, BiasStudy::parseSeeds);
    flags.parsed("--expect", "nnz=N|density=D", "Also test the entry count against this", given->study.expected,
                 ExpectedCount::parse);
    flags.text("--against", "B", "Tell whether this recipe's generator, or this tensor file, has the same distribution",
               given->against, false);
    flags.repeated("--ignore", "KIND", withNames("Leave out findings of a kind", kBiasKinds),
                   [given](const std::string& kinds) {
                       for (const std::string_view kind : split(kinds, ",")) {
                           given->study.ignored.insert(findRow(kBiasKinds, kind, "kind").name);
                       }
                   });
    flags.toggle("--strict", "End with status 1 if there is a finding", given->strict);
    given->json.declare(flags);
    given->generator.declareRecipes(flags);
    given->generator.declare(flags);
    given->view.declare(flags, {Option::Group::Page});
    return [given](Console& console) { runBias(*given, console); };
}

} // namespace tenscope::app

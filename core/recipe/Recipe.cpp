#include "core/recipe/Recipe.h"

#include "core/io/bytes/ByteSource.h"
#include "core/ops/StepText.h"
#include "core/platform/Links.h"
#include "core/render/view/ViewEdits.h"

namespace tenscope {

std::string Input::title() const
{
    return source.title() + (steps.empty() ? "" : " › " + describeSteps());
}

std::string Input::describeSteps() const
{
    constexpr std::size_t kLongestStep = 32;
    std::string text;
    const auto onlyNames = [](const std::string& step) {
        return step.starts_with("name ") || step.starts_with("label ");
    };
    std::vector<std::string> telling = steps;
    std::erase_if(telling, onlyNames);
    for (const std::string& stored : telling.empty() ? steps : telling) {
        std::string step = shownStep(stored);
        if (step.size() > kLongestStep) {
            step.resize(std::min(step.find_last_of(" ,/", kLongestStep - 4), kLongestStep));
            step += "…";
        }
        text.append(text.empty() ? "" : " › ").append(step);
    }
    return text;
}

std::vector<std::filesystem::path> Input::files() const
{
    std::vector<std::filesystem::path> files = source->files();
    for (const std::string& step : steps) {
        withStepFile(step, [&](const std::string& path) { return files.emplace_back(path).string(); });
    }
    return files;
}

bool Input::reads(const std::filesystem::path& file) const
{
    std::error_code ignored;
    std::vector<std::filesystem::path> all = files();
    if (source->file() != nullptr && source->file()->path == "-") {
        all.emplace_back("/dev/stdin");
    }
    return std::ranges::any_of(all, [&](const auto& own) {
        return canBeReadAgain(own) && std::filesystem::equivalent(own, file == "-" ? "/dev/stdout" : file, ignored);
    });
}

void Input::requireReplaceable(const std::filesystem::path& output) const
{
    if (source->file() != nullptr && !source->file()->options.member.empty() && Input{source}.reads(output)) {
        throw UsageError(printable(output.string()) +
                         ": this would replace the whole archive by one member; give another name");
    }
    if (descriptorNamedBy(output) && reads(output)) {
        throw UsageError("the output is redirected into the file that is being read");
    }
}

std::vector<Recipe> Recipe::panels() const
{
    std::vector<Recipe> all{*this};
    all.front().morePanels.clear();
    all.insert(all.end(), morePanels.begin(), morePanels.end());
    return all;
}

Recipe Recipe::ofPanels(std::vector<Recipe> panels)
{
    if (panels.size() > GridShape::kMostPanels) {
        throw LimitError("a figure has at most " + counted(GridShape::kMostPanels, "panel", "panels"));
    }
    Recipe first = std::move(panels.front());
    for (Recipe& panel : std::span(panels).subspan(1)) {
        panel.figure = {.labels = panel.figure.labels, .modeNames = panel.figure.modeNames};
        first.morePanels.push_back(std::move(panel));
    }
    return first;
}

std::vector<Input> Recipe::inputs() const
{
    std::vector<Input> all;
    for (const Recipe& panel : panels()) {
        all.push_back(panel.input);
        if (panel.reference) {
            all.push_back(*panel.reference);
        }
    }
    return all;
}

void Recipe::requireNotRead(const std::filesystem::path& output) const
{
    if (std::ranges::any_of(inputs(), [&](const Input& each) { return each.reads(output); })) {
        throw UsageError(printable(output.string()) + ": writing this would replace its own source; give another name");
    }
}

std::vector<std::filesystem::path> Recipe::files() const
{
    std::vector<std::filesystem::path> all;
    for (const Input& each : inputs()) {
        std::ranges::copy(each.files(), std::back_inserter(all));
    }
    return all;
}

Recipe Recipe::of(Input input)
{
    Recipe recipe{std::move(input)};
    if (const auto shape = recipe.input.source.tuning().shape;
        shape && recipe.input.steps.empty() && recipe.input.source->opensOnSlice()) {
        recipe.view = fullestSliceView(shape->order());
    }
    return recipe;
}

std::vector<CommandSource> Recipe::commands() const
{
    std::vector<CommandSource> found;
    for (const Input& each : inputs()) {
        if (each.source->command() != nullptr) {
            found.push_back(*each.source->command());
        }
    }
    return found;
}

} // namespace tenscope

#include "core/recipe/CommandText.h"

#include "core/ops/StepText.h"
#include "core/recipe/Options.h"
#include "core/source/CommandSource.h"
#include "core/source/TensorFileSource.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tenscope {
namespace {

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '+' && letter <= ':') || letter == '_' || letter == '=';
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) {
        return std::string(text);
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

/// One call of the program, as it grows.
struct CommandWords {
    std::string text;

    void add(std::string_view word) { text += " " + shellWord(word); }

    /// A value that starts with a dash would be taken for a flag.
    void add(std::string_view flag, std::string_view value)
    {
        text += fmt::format(" {}{}{}", flag, value.starts_with('-') ? '=' : ' ', shellWord(value));
    }

    void addIf(bool isNeeded, std::string_view flag, std::string_view value)
    {
        if (isNeeded) {
            add(flag, value);
        }
    }
};

CommandWords callOf(std::string_view command)
{
    return {fmt::format("tenscope {}{}", command, userNumbering() == Numbering::NumPy ? " --numbering numpy" : "")};
}

std::string absoluteName(const std::filesystem::path& path)
{
    return path == "-" ? "-" : std::filesystem::absolute(path).lexically_normal().string();
}

void addFile(CommandWords& words, const TensorFileSource& file)
{
    const ReadOptions& options = file.options;
    words.add(absoluteName(file.path));
    words.addIf(!options.format.empty(), "--format", options.format);
    words.addIf(!options.base.empty(), "--base", fmt::to_string(fmt::join(options.base, ",")));
    words.addIf(options.shape.has_value(), "--shape", options.shape.value_or(Shape()).toString());
    words.addIf(options.duplicates != Duplicates::Sum, "--duplicates", nameOf(kDuplicateRules, options.duplicates));
    words.addIf(!options.value.empty(), "--value", options.value);
    words.addIf(!options.skip.empty(), "--skip", fmt::to_string(fmt::join(options.skip, ",")));
    words.addIf(!options.words.empty(), "--words", fmt::to_string(fmt::join(options.words, ",")));
    words.addIf(options.isDayFirst.has_value(), "--dates", nameOf(kDateOrders, options.isDayFirst.value_or(true)));
    words.addIf(options.skipsGaps, "--gaps", nameOf(kGapRules, true));
    words.addIf(options.time.has_value(), "--time", nameOf(kTimeSteps, options.time.value_or(TimeStep::Day)));
    words.addIf(options.header.has_value(), "--header", nameOf(kYesOrNo, options.header.value_or(false)));
    words.addIf(!options.labels, "--labels", "no");
    words.addIf(!options.member.empty(), "--member", options.member);
}

void addTuning(CommandWords& words, const Source& source)
{
    const Tuning tuning = source.tuning();
    std::string shape = tuning.shape ? tuning.shape->toString() : "";
    if (const CommandSource* command = source->command()) {
        words.add("--command", command->command);
        shape = command->typedShape();
    } else {
        words.add(source->name());
    }
    words.addIf(!shape.empty(), "--shape", shape);
    words.addIf(tuning.seed != 1, "--seed", std::to_string(tuning.seed));
    for (const Parameter& parameter : tuning.parameters) {
        const auto set = tuning.settings.find(parameter.name);
        if (set != tuning.settings.end() && set->second != parameter.defaultText) {
            const bool isFile = parameter.type == Parameter::Type::File;
            words.add("--set", parameter.name + "=" +
                                   (isFile ? absoluteName(set->second) : shownSetting(parameter, set->second)));
        }
    }
}

void addSteps(CommandWords& words, const Input& input)
{
    for (const std::string& step : input.steps) {
        words.add("--step", shownStep(withStepFile(step, absoluteName)));
    }
}

/// The axes, the selection, the zoom and the overlays, which have no row in the table of options.
void addPlace(CommandWords& words, const Recipe& recipe)
{
    const View& view = recipe.view;
    const bool hasUsualAxes = view.rowMode == 0 && view.columnMode == 1 && Recipe::of(recipe.input).view == View();
    const bool hasDepth = view.arrangement.hasDepth() && view.arrangement.depth;
    words.addIf(view.choices.size() != 1 && (!hasUsualAxes || hasDepth), "--axes",
                fmt::format("{},{}{}", toUser(view.rowMode), toUser(view.columnMode),
                            hasDepth ? fmt::format(",{}", toUser(view.depthMode())) : ""));
    std::vector<std::string> choices;
    std::ranges::transform(view.choices, std::back_inserter(choices), [](const ModeChoice& choice) {
        return choice.fullest ? "fullest" : formatRange(choice.range);
    });
    words.addIf(std::ranges::count(view.choices, ModeChoice()) < std::ssize(choices), "--select",
                fmt::to_string(fmt::join(choices, ",")));
    if (const auto& viewport = view.viewport) {
        words.add("--viewport", fmt::format("{}:{},{}:{}", viewport->rows.begin, viewport->rows.end,
                                            viewport->columns.begin, viewport->columns.end));
        words.addIf(!viewport->squareCells && view.arrangement.aspect == Aspect::Auto, "--aspect", "fill");
    }
    if (view.arrangement.kind().isOnePlot && !recipe.figure.bare) {
        words.addIf(view.kernelOverlay.kind != KernelOverlay::Kind::None, "--overlay", view.kernelOverlay.toString());
        for (const Overlay overlay : view.overlays) {
            words.addIf(recipe.input.steps.empty() && !recipe.reference, "--overlay", nameOf(kOverlays, overlay));
        }
    }
}

/// The flags that turn `start` into `wanted`, for the options whose keys have this prefix. Nothing if none can.
std::optional<std::string> flagsBetween(Recipe start, const Recipe& wanted, std::string_view prefix)
{
    CommandWords words;
    for (const Option& option : pictureOptions()) {
        if (option.flag.empty() || !option.key.starts_with(prefix)) {
            continue;
        }
        const bool isSize = option.key == "/figure/size";
        const bool stopsCropping =
            isSize && wanted.view.arrangement.aspect == Aspect::Square && wanted.figure.keepsSize;
        if (option.value.get(start) == option.value.get(wanted) && !stopsCropping) {
            continue;
        }
        const std::string text = isSize ? wanted.figure.sizeText() : option.text(wanted);
        const bool isSwitch = option.value.type == Option::Type::Switch;
        if (isSwitch ? option.text({}) == text : option.value.get(wanted) == 0) {
            return std::nullopt;
        }
        isSwitch ? words.add(option.flagName()) : words.add(option.flagName(), text);
        option.set(start, text);
    }
    return words.text;
}

/// Starts from the preset that leaves the least to say.
void addFigure(CommandWords& words, const Recipe& recipe)
{
    std::string shortest = flagsBetween({}, recipe, "/figure").value_or("");
    for (const FigurePreset& preset : figurePresets()) {
        Recipe start;
        preset.apply(start.figure);
        if (const auto rest = flagsBetween(start, recipe, "/figure")) {
            shortest =
                std::ranges::min(shortest, fmt::format(" --preset {}{}", preset.name, *rest), {}, &std::string::size);
        }
    }
    words.text += shortest;
    for (const std::string& caption : recipe.figure.captions) {
        words.add("--caption", caption);
    }
}

void addView(CommandWords& words, const Recipe& recipe)
{
    addPlace(words, recipe);
    words.text += flagsBetween({}, recipe, "/view").value_or("");
}

/// The commands that come before the last, each of which saves a recipe in one temporary folder.
class Preparations {
public:
    /// Adds the input to a call: a file itself, or the recipe of a generator or a command.
    void addInput(CommandWords& words, const Input& input)
    {
        if (const TensorFileSource* file = input.source->file()) {
            addFile(words, *file);
            addSteps(words, input);
            return;
        }
        if (input.source->isSent()) {
            throw UsageError("no command can draw a tensor that was sent; save it to a file, and open that");
        }
        CommandWords making = callOf("generate");
        addTuning(making, input.source);
        addSteps(making, input);
        const CommandSource* command = input.source->command();
        words.text += saved(making, command != nullptr ? command->directory : "");
        words.text += command != nullptr ? " --allow-command" : "";
    }

    /// Adds a source that brings all of the recipe along, so that the call needs no flags for it.
    void addWhole(CommandWords& words, const Recipe& recipe)
    {
        if (recipe.reference) {
            throw UsageError("no command draws a comparison beside other tensors; save the recipe, and render that");
        }
        CommandWords saving = callOf("render");
        addInput(saving, recipe.input);
        addView(saving, recipe);
        const TensorFileSource* file = recipe.input.source->file();
        const std::string name = file != nullptr ? " " + shellWord(absoluteName(file->path)) : "";
        words.text += saving.text == callOf("render").text + name ? name : saved(saving, "");
    }

    std::string before(const CommandWords& last) const
    {
        return (m_count > 0 ? "d=$(mktemp -d) &&\n" + m_text : "") + last.text;
    }

private:
    std::string saved(const CommandWords& words, const std::filesystem::path& folder)
    {
        const std::string name = fmt::format(" \"$d/{}.tenscope\"", ++m_count);
        const std::string call = words.text + " --save-recipe" + name;
        m_text +=
            (folder.empty() ? call : fmt::format("(cd {} && {})", shellWord(absoluteName(folder)), call)) + " &&\n";
        return name;
    }

    std::string m_text;
    int m_count = 0;
};

} // namespace

std::string commandFor(const Recipe& recipe, const std::string& output, const std::vector<std::string>& moreFlags)
{
    Preparations preparations;
    const bool isComparison = recipe.reference && recipe.morePanels.empty();
    CommandWords words = callOf(isComparison ? "diff" : "render");
    if (isComparison) {
        preparations.addWhole(words, {recipe.input});
        preparations.addWhole(words, {*recipe.reference});
        const Tolerance& tolerance = recipe.view.compare.tolerance;
        words.addIf(tolerance.atol != 0, "--atol", formatExact(tolerance.atol));
        words.addIf(tolerance.rtol != 0, "--rtol", formatExact(tolerance.rtol));
        words.text += tolerance.strict ? " --strict" : "";
    } else if (recipe.morePanels.empty()) {
        preparations.addInput(words, recipe.input);
    } else {
        std::ranges::for_each(recipe.panels(), [&](const Recipe& panel) { preparations.addWhole(words, panel); });
    }
    if (!recipe.commands().empty() && (isComparison || !recipe.morePanels.empty())) {
        words.add("--allow-command");
    }
    if (recipe.morePanels.empty()) {
        addView(words, recipe);
    }
    addFigure(words, recipe);
    std::ranges::for_each(moreFlags, [&](const std::string& word) { words.add(word); });
    words.add("-o", output);
    return preparations.before(words);
}

} // namespace tenscope

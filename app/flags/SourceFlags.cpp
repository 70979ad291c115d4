#include "app/flags/SourceFlags.h"

#include "core/generate/like/SketchFile.h"
#include "core/io/TensorFile.h"
#include "core/ops/StepText.h"
#include "core/recipe/Recipe.h"
#include "core/recipe/RecipeFile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenscope::app {

void SourceFlags::declare(const Flags& command)
{
    const Flags flags = command.group("Reading");
    const auto option = [&]<class Field>(const char* flag, const char* placeholder, const std::string& help,
                                         Field ReadOptions::* field, auto parse) {
        flags.value(flag, placeholder, help, [=, this](const std::string& text) {
            m_options.emplace_back([field, value = parse(text)](ReadOptions& options) { options.*field = value; });
        });
    };
    const auto yesOrNo = [](std::string_view text) { return findRow(kYesOrNo, text, "answer").value; };
    option("--format", "NAME", "Read it as this format, whatever it looks like", &ReadOptions::format,
           [](std::string_view text) { return findRow(formats(), text, "format").name; });
    option("--base", "0|1", "What indices count from; or one per mode, like 1,1,0", &ReadOptions::base, parseBase);
    flags.parsed("--shape", "SHAPE", "The shape, like 20x20x43; it must bound every index", m_shape, Shape::parse);
    option("--duplicates", "RULE", withNames("Entries that share a cell", kDuplicateRules), &ReadOptions::duplicates,
           [](std::string_view text) { return findRow(kDuplicateRules, text, "rule").value; });
    option("--value", "COLUMN", "The column of values, by its name or its number; none makes each row worth 1",
           &ReadOptions::value, std::identity());
    option("--skip", "COLUMNS", "Columns that are neither index nor value", &ReadOptions::skip, parseColumns);
    option("--words", "COLUMNS", "Columns of a table that hold labels, even if they are numbers", &ReadOptions::words,
           parseColumns);
    option("--time", "STEP", withNames("The step of a table's dates, which makes Unix times a mode too", kTimeSteps),
           &ReadOptions::time, [](std::string_view text) { return findRow(kTimeSteps, text, "step").value; });
    option("--dates", "ORDER", withNames("How a table spells dates such as 1/3/2024", kDateOrders),
           &ReadOptions::isDayFirst, [](std::string_view text) { return findRow(kDateOrders, text, "order").value; });
    option("--gaps", "error|skip", "What becomes of a table's rows that lack a field", &ReadOptions::skipsGaps,
           [](std::string_view text) { return findRow(kGapRules, text, "rule").value; });
    option("--header", "yes|no", "Whether a header row names the columns", &ReadOptions::header, yesOrNo);
    option("--labels", "yes|no", "Whether to use the .map files beside it", &ReadOptions::labels, yesOrNo);
    option("--member", "NAME", "The array or file to read from an archive", &ReadOptions::member, std::identity());
    declareAllowance(flags);
    std::string footer = "Formats, each also inside gzip, zstd, xz, bzip2, tar or zip:";
    for (const Format& format : formats()) {
        footer += fmt::format("\n  {:<28}{}", format.name, format.help);
    }
    flags.addToFooter(footer);
    declareSteps(flags, m_steps);
}

void SourceFlags::declareAllowance(const Flags& flags)
{
    flags.toggle("--allow-command", "Let a recipe run the command that it holds", m_allowCommand);
}

Recipe SourceFlags::recipeFor(const std::string& source, const Context& context) const
{
    const auto lookAlike = lookAlikeIn(source, context);
    std::vector<Recipe> panels =
        (mayHoldRecipe(source) ? loadRecipe(source, context)
                               : Recipe{{lookAlike ? Source(*lookAlike) : TensorFileSource{source}}})
            .panels();
    std::ranges::for_each(panels, [&](Recipe& panel) { applyTo(panel, source); });
    return Recipe::ofPanels(std::move(panels));
}

void SourceFlags::applyTo(Recipe& recipe, const std::string& source) const
{
    for (const auto& apply : m_options) {
        const TensorFileSource* file = recipe.input.source->file();
        if (file == nullptr) {
            throw UsageError(printable(source) +
                             ": the recipe reads no file, so the flags for reading one do not apply");
        }
        TensorFileSource changed = *file;
        apply(changed.options);
        recipe.input.source = changed;
    }
    if (m_shape) {
        recipe.input.source = recipe.input.source->withShape(*m_shape);
    }
    if (!m_steps.empty()) {
        // The recipe's axes and selection were meant for the tensor before these steps.
        recipe.input.steps.insert(recipe.input.steps.end(), m_steps.begin(), m_steps.end());
        recipe.view = recipe.view.styleAlone();
        recipe.fingerprints.clear();
        if (recipe.reference) {
            recipe.reference->steps.insert(recipe.reference->steps.end(), m_steps.begin(), m_steps.end());
        }
    }
}

Recipe SourceFlags::allowedRecipeFor(const std::string& source, const Context& context) const
{
    Recipe recipe = recipeFor(source, context);
    std::vector<std::string> commands;
    std::ranges::transform(recipe.commands(), std::back_inserter(commands),
                           [](const CommandSource& run) { return printable(run.command); });
    if (!commands.empty() && !m_allowCommand) {
        throw UsageError(fmt::format("{}: the recipe would run '{}'; add --allow-command if you trust it",
                                     printable(source), fmt::join(commands, "' and '")));
    }
    return recipe;
}

void declareSteps(const Flags& flags, std::vector<std::string>& steps)
{
    flags.repeated("--step", "'NAME ARGS'", "Change the tensor first; repeat it for several steps",
                   [&steps](const std::string& step) { steps.push_back(storedStep(step)); });
    std::string footer = "Steps:";
    for (const Step& step : tenscope::steps()) {
        footer += fmt::format("\n  {:<44}{}", step.usage(), step.help);
    }
    flags.addToFooter(footer);
}

void declareTargetFormat(const Flags& flags, std::string& format)
{
    flags.parsed("--to", "NAME", withNames("Write this format, whatever the extension", writableFormats()), format,
                 [](const std::string& name) { return formatForWriting({}, name).name; });
}

void RecipeOutput::declare(const Flags& flags)
{
    flags.value("--save-recipe", "FILE", "Also write all of this as a .tenscope recipe",
                [this](const std::string& path) {
                    if (!isRecipeName(path)) {
                        throw UsageError("a recipe's name must end in .tenscope");
                    }
                    m_path = path;
                });
}

void RecipeOutput::save(Recipe recipe) const
{
    if (isWanted()) {
        recipe.fingerprints.clear();
        saveRecipe(recipe, m_path);
    }
}

} // namespace tenscope::app

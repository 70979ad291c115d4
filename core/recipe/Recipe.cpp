#include "core/recipe/Recipe.h"

#include "core/io/bytes/ByteSource.h"
#include "core/ops/StepText.h"
#include "core/platform/Links.h"
#include "core/render/view/ViewEdits.h"

namespace tenscope {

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

void Recipe::requireNotRead(const std::filesystem::path& output) const
{
    if (input.reads(output) || (reference && reference->reads(output))) {
        throw UsageError(printable(output.string()) + ": writing this would replace its own source; give another name");
    }
}

std::vector<std::filesystem::path> Recipe::files() const
{
    std::vector<std::filesystem::path> all = input.files();
    std::ranges::copy(reference.value_or(input).files(), std::back_inserter(all));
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
    for (const Input* each : {&input, reference ? &*reference : nullptr}) {
        if (each != nullptr && each->source->command() != nullptr) {
            found.push_back(*each->source->command());
        }
    }
    return found;
}

} // namespace tenscope

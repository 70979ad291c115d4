#include "core/recipe/CarriedView.h"

#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"

namespace tenscope {

std::optional<View> viewAfterLastStep(const View& view, const Input& before, const TensorInfo& info, const Input& input,
                                      std::size_t order)
{
    if (input.steps.empty() || before != Input{input.source, {input.steps.begin(), input.steps.end() - 1}} ||
        view.choices.size() != info.shape.order()) {
        return std::nullopt;
    }
    const StepText step = parsedStep(input.steps.back());
    const std::string_view name = step.step().name;
    if (name != "fold" && name != "calendar" && name != "select" && name != "reduce") {
        return std::nullopt;
    }
    const std::size_t mode = findMode(info, step.arguments()[name == "reduce" ? 1 : 0], Numbering::FromOne);
    return withModeReplaced(view, info.shape.order(), mode, order + 1 - info.shape.order());
}

bool keepModesInPlace(const Input& a, const Input& b)
{
    const auto movesOf = [](std::vector<std::string> steps) {
        std::erase_if(steps, [](const std::string& step) {
            return !step.starts_with("permute") && !step.starts_with("transpose");
        });
        return steps;
    };
    return movesOf(a.steps) == movesOf(b.steps);
}

} // namespace tenscope

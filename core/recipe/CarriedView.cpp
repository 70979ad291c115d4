#include "core/recipe/CarriedView.h"

#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"

namespace tenscope {

std::optional<View> viewAfterLastStep(const View& view, const Input& before, const TensorInfo& info, const Input& input,
                                      std::size_t order)
{
    if (input.steps.empty() || before != Input{input.source, {input.steps.begin(), input.steps.end() - 1}} ||
        view.choices.size() != info.shape.order() || order + 1 < info.shape.order()) {
        return std::nullopt;
    }
    const StepText step = parsedStep(input.steps.back());
    const std::string_view name = step.step().name;
    if (name != "fold" && name != "calendar" && name != "select" && name != "reduce") {
        return std::nullopt;
    }
    const std::size_t mode = findMode(info, step.arguments()[name == "reduce" ? 1 : 0], Numbering::FromOne);
    const std::size_t parts = order + 1 - info.shape.order();
    View carried = withModeReplaced(view, info.shape.order(), mode, parts);
    // Projected over weeks, a last one that is cut short would count for some weekdays and not for others.
    if (const auto sizes = name == "fold" ? splitSizes(step.arguments()[1]) : std::vector<std::string>();
        parts > 2 && sizes.size() == parts && sizes.front() == "-1") {
        std::uint64_t cycle = 1;
        std::for_each(sizes.begin() + 1, sizes.end(),
                      [&](const std::string& size) { cycle *= parseWhole(size).value_or(1); });
        if (const std::uint64_t length = info.shape[mode]; cycle > 0 && length > cycle && length % cycle != 0) {
            carried.choices.resize(order);
            carried.choices[mode] = {{0, length / cycle}};
        }
    }
    return carried;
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

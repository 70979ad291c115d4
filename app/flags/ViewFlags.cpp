#include "app/flags/ViewFlags.h"

namespace tenscope::app {

void declareAxesAndSelection(const Flags& flags, TypedView& typed, const std::string& helpOnAxes)
{
    const auto into = [&typed](std::string& target) {
        return [&typed, &target](const std::string& text) {
            target = text.empty() ? throw UsageError("it is empty") : text;
            typed.numbering = userNumbering();
        };
    };
    flags.value("--axes", "ROWS,COLUMNS", helpOnAxes, into(typed.axes));
    flags.value("--select", "':,10:20,5'", "Per mode: all, a range, an index, a label, or 'fullest'",
                into(typed.select));
}

void ViewFlags::declare(const Flags& command, std::initializer_list<Option::Group> groups)
{
    if (std::ranges::count(groups, Option::Group::Layout) > 0) {
        command.group("Layout").value("--along", "MODE",
                                      "The mode whose slices an animation, --frames or a montage goes through",
                                      [this](const std::string& text) {
                                          m_typed.along = text.empty() ? throw UsageError("it is empty") : text;
                                          m_typed.numbering = userNumbering();
                                      });
    }
    if (std::ranges::count(groups, Option::Group::Colors) > 0) {
        declareAxesAndSelection(command.group("View"), m_typed,
                                "The modes to draw, by number or name (default: 1,2); montage and 3d take a third");
    }
    for (const Option& option : pictureOptions()) {
        if (option.flag.empty() || std::ranges::count(groups, option.group) == 0) {
            continue;
        }
        const Flags flags =
            command.group(std::array{"View", "Figure", "Figure", "Layout"}[static_cast<int>(option.group)]);
        const std::string flag(option.flagName());
        const std::string help(option.help);
        if (option.value.type == Option::Type::Switch) {
            const bool isOn = !flag.starts_with("--no-");
            flags.toggle(flag, isOn ? help : "Leave out " + lowercased(help.substr(0, 1)) + help.substr(1),
                         [this, &option, isOn] { m_given[&option] = nameOf(kYesOrNo, isOn); });
            continue;
        }
        flags.value(flag, std::string(option.flag.substr(flag.size() + 1)), withChoices(help, option.value.choices),
                    [this, &option](const std::string& text) {
                        m_given[&option] = text;
                        m_typed.keepsViewport = isGiven("--viewport");
                    });
    }
}

bool ViewFlags::isGiven(std::string_view flag) const
{
    return std::ranges::any_of(m_given, [&](const auto& given) { return given.first->flagName() == flag; });
}

Recipe ViewFlags::appliedTo(Recipe recipe) const
{
    if (!m_typed.axes.empty() || !m_typed.along.empty()) {
        recipe.view.arrangement.page.reset(); // It was a page of other slices.
    }
    for (const auto& given : m_given) {
        atPlace(given.first->flagName(), [&] { given.first->set(recipe, given.second); });
    }
    recipe.view = m_typed.guessedFor(recipe.view);
    return recipe;
}

} // namespace tenscope::app

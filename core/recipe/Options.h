#pragma once

#include "core/recipe/Loading.h"
#include "core/recipe/Recipe.h"
#include "core/render/Frame.h"

#include <span>

namespace tenscope {

/// A row of the table of view and figure options. The option's flag, its key in a recipe, its help and its control in
/// the window are all derived from the row.
struct Option {
    /// Which commands offer the flag: `render` and `diff` all groups, `sweep` Colors and Page, and `bias` Page.
    enum class Group : std::uint8_t { Colors, Page, Trim, Layout };
    enum class Type : std::uint8_t { Text, Choice, Switch };
    /// Where the window shows the control.
    enum class Place : std::uint8_t { Nowhere, Colors, Plot, Comparison, Pages, Export, Animation };

    /// What the window shows. The frame is null until one is drawn.
    struct Shown {
        const Recipe& recipe;
        const LoadedTensor& loaded;
        const Frame* frame = nullptr;
    };

    /// How the option is read from a recipe and written to one. Typed text is put in as a JSON string, and null unsets.
    struct Value {
        std::function<Json(const Recipe&)> get;
        std::function<void(Recipe&, const Json&)> put;
        Type type = Type::Text;
        std::vector<std::string_view> choices = {};
        /// What stands between the items of a list when it is typed.
        std::string_view separator = ",";
    };

    struct Control {
        Place place = Place::Nowhere;
        std::string_view label = {};
        /// Null if it always applies. A control that does not apply is hidden.
        bool (*applies)(const Shown&) = nullptr;
        /// What the choice "auto" has come to, if anything. It is asked only when there is a frame.
        std::string_view (*automatic)(const Shown&) = nullptr;
        /// What else an edit in the window changes. `before` is what was shown until then.
        void (*afterEdit)(Recipe&, const Shown& before) = nullptr;
        /// The choices' names in the window, if they differ; or an example to show in an empty field.
        std::vector<std::string_view> texts = {};
        /// A tooltip for each choice.
        std::vector<std::string_view> tips = {};
    };

    /// As a JSON pointer, such as "/view/show"; empty if recipes do not hold it. A recipe leaves out the default,
    /// unless the key is among those that the first release always wrote.
    std::string_view key;
    /// As the help shows it, such as "--show NAME"; empty if there is none. A switch named --no-… turns its option off.
    std::string_view flag;
    Group group;
    std::string_view help;
    Value value;
    Control control = {};
    /// The first version of the recipe format that knows it.
    int since = 1;

    std::string_view flagName() const { return flag.substr(0, flag.find(' ')); }

    /// The value as it is typed. A switch is "yes" or "no", and an option that is unset is empty.
    std::string text(const Recipe& recipe) const;
    /// These two throw a UsageError for text that the option cannot take. In a control, empty text unsets it.
    void set(Recipe& recipe, std::string_view text) const;
    Recipe edited(const Shown& shown, std::string_view text) const;
};

std::vector<const Option*> optionsAt(Option::Place place);

/// The row with that key.
const Option& optionFor(std::string_view key);

/// In the order in which they apply, which matters where one changes another, as a preset does.
std::span<const Option> pictureOptions();

} // namespace tenscope

#include "app/flags/Inspection.h"

#include "app/commands/Commands.h"
#include "core/recipe/RecipeFile.h"

namespace tenscope::app {

void Inspection::declare(const Flags& flags)
{
    flags.text("SOURCE", " ", kSourceHelp, m_source, true);
    m_json.declare(flags);
    m_recipeOutput.declare(flags);
    m_reading.declare(flags);
}

LoadedTensor Inspection::load(Console& console, const Overflow& overflow) const
{
    m_json.useNumbering();
    Recipe recipe = m_reading.allowedRecipeFor(m_source, console.context());
    if (const TensorFileSource* file = recipe.input.source->file(); file != nullptr && m_keepsBrokenArrays) {
        TensorFileSource lenient = *file;
        lenient.options.keepsBrokenArrays = true;
        recipe.input.source = lenient;
    }
    LoadedTensor loaded = console.load(recipe.input, overflow);
    if (!recipe.fingerprints.empty()) {
        const std::vector<Note> changes = notesOnChanges(recipe, fingerprintsOf(loaded, console.context()));
        console.note(m_source, changes);
        std::ranges::copy(changes, std::back_inserter(loaded.report.notes));
    }
    m_recipeOutput.save(recipe);
    return loaded;
}

} // namespace tenscope::app

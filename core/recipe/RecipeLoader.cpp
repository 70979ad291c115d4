#include "core/recipe/RecipeLoader.h"

#include "core/recipe/RecipeFile.h"

namespace tenscope {

bool loadsAlike(const Recipe& a, const Recipe& b)
{
    return a.input == b.input && a.reference == b.reference && (!a.reference || a.view.compare == b.view.compare);
}

std::optional<LoadedTensor> RecipeLoader::find(const Known& known, const Input& input)
{
    const std::scoped_lock lock(m_mutex);
    return known && known->first == input ? std::optional(known->second) : std::nullopt;
}

LoadedTensor RecipeLoader::load(const Recipe& recipe, PixelSize size, const Context& context,
                                const PartialVisitor& onPartial, const BatchVisitor& watchAll)
{
    const Input& input = recipe.input;
    std::optional<LoadedTensor> loaded = find(m_streamed, input);
    if (!loaded) {
        // Entries that come in no order take up to two and a half times their size while they are sorted.
        const auto estimate = input.source->estimate();
        const bool mayStream =
            !estimate || 3 * estimate->entries * static_cast<double>(entryBytes(estimate->order, false)) >
                             static_cast<double>(context.memory.bytes());
        const bool needsAllEntries = recipe.reference || recipe.view.kernelOverlay.kind != KernelOverlay::Kind::None;
        loaded = mayStream ? loadForView(input, recipe.view, size, context, &m_cache, onPartial,
                                         needsAllEntries ? Beyond::Disk : m_beyond)
                           : loadInput(input, context, &m_cache, {.watchAll = watchAll});
        keep(input, *loaded);
    }
    if (recipe.reference) {
        std::optional<LoadedTensor> reference = find(m_reference, *recipe.reference);
        if (!reference) {
            reference = loadInput(*recipe.reference, context);
            setReference(*recipe.reference, *reference);
        }
        loaded = compareLoaded(*loaded, *reference, recipe.view.compare, context);
    }
    if (!recipe.fingerprints.empty()) {
        std::ranges::copy(notesOnChanges(recipe, fingerprintsOf(*loaded, context)),
                          std::back_inserter(loaded->report.notes));
    }
    for (const Recipe& panel : recipe.morePanels) {
        loaded->morePanels.push_back(load(panel, size, context));
    }
    return *std::move(loaded);
}

void RecipeLoader::keep(const Input& input, const LoadedTensor& loaded)
{
    if (!loaded.report.streamed) {
        m_cache.insert(input, loaded);
        return;
    }
    const std::scoped_lock lock(m_mutex);
    m_streamed = {input, loaded};
}

bool RecipeLoader::setReference(const Input& input, const LoadedTensor& loaded)
{
    const std::scoped_lock lock(m_mutex);
    const Known before = std::exchange(m_reference, {{input, loaded}});
    return !before || before->second.tensor != loaded.tensor;
}

std::shared_ptr<RecipeLoader> RecipeLoader::afresh()
{
    auto loader = std::make_shared<RecipeLoader>(m_bytes, m_beyond);
    const std::scoped_lock lock(m_mutex);
    loader->m_reference = m_reference;
    return loader;
}

} // namespace tenscope

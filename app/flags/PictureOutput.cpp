#include "app/flags/PictureOutput.h"

#include "core/base/Threads.h"
#include "core/platform/Terminal.h"
#include "core/recipe/Caption.h"
#include "core/render/TerminalFigure.h"
#include "ui/figure/QtText.h"
#include "ui/figure/scenes/GridLayout.h"

#include <clocale>

namespace tenscope::app {
namespace {

PixelSize terminalSize()
{
    if (const auto size = outputTerminalSize()) {
        return {size->columns, size->rows};
    }
    const auto given = [](const char* name, int usual) {
        return qEnvironmentVariableIntValue(name) > 0 ? std::min(qEnvironmentVariableIntValue(name), 1000) : usual;
    };
    return {given("COLUMNS", 80), given("LINES", 40)};
}

TerminalColors terminalColors()
{
    if (!qEnvironmentVariableIsEmpty("NO_COLOR") ||
        (!isOutputTerminal() && qEnvironmentVariableIsEmpty("FORCE_COLOR"))) {
        return TerminalColors::None;
    }
    const QByteArray depth = qgetenv("COLORTERM");
    return depth == "truecolor" || depth == "24bit" ? TerminalColors::Direct : TerminalColors::Indexed;
}

/// The figure's size counts characters.
void drawInTerminal(Recipe recipe, const LoadedTensor& loaded, const Context& context)
{
    if (!recipe.view.arrangement.kind().isOnePlot) {
        throw UsageError("only the single layout can be drawn in a terminal");
    }
    const Viewport viewport = resolvePlane(*loaded.tensor, recipe.view, context).visible(recipe.view.viewport);
    recipe.figure.size = viewport.sizeWithin(terminalPixels(recipe.figure.size));
    recipe.figure.bare = true;
    recipe.figure.keepsSize = true;
    printResult(terminalFigure(*ui::pictureOf(recipe, loaded, context).frame, titleOf(recipe), terminalColors()));
}

} // namespace

void PictureOutput::declare(const Flags& flags, const std::string& help)
{
    flags.text("-o,--output", "PICTURE", help, m_path, false);
    flags.value("--to", "TYPE", "Write this type of picture, such as png or svg, whatever the name",
                [this](const std::string& type) {
                    m_type = ui::toQt(lowercased(type));
                    if (m_type != u"png" && m_type != u"npy" && m_type != u"mp4" &&
                        !ui::pictureTypes().contains(m_type)) {
                        throw UsageError("unknown type " + inQuotes(type) + "; choose from npy, mp4,  " +
                                         ui::pictureTypes().join(", ").toStdString());
                    }
                });
    flags.toggle("--terminal", "Draw in the terminal instead; --size then counts characters", m_terminal);
    flags.toggle("--frames", "A numbered file for each slice, all on one color scale", m_frames);
    flags.toggle("--no-recipe", "Leave the recipe out of a PNG or SVG file", m_withoutRecipe);
    flags.group("Figure").repeated(
        "--caption", "TEXT",
        withChoices("The text above a source's panel, once for each. It may have fields in braces", captionFields()),
        [this](const std::string& text) { m_captions.push_back(text); });
    using enum Option::Group;
    m_view.declare(flags, {Colors, Page, Trim, Layout});
    flags.group("View").repeated(
        "--overlay", "NAME", withNames("blocks=4x4, groups=2:4, ranges=P or loads=P; and for minmax", kOverlays),
        [this](const std::string& text) {
            const auto* traced = std::ranges::find(kOverlays, lowercased(text), &Named<Overlay>::name);
            if (traced != kOverlays.end()) {
                m_overlays.insert(traced->value);
            } else if (std::exchange(m_kernelOverlay, KernelOverlay::parse(text))) {
                throw UsageError("give only one of blocks, groups, ranges and loads");
            }
        });
}

ui::FigureFiles PictureOutput::files() const
{
    const bool isAnimated = !m_view.typed().along.empty() && ui::isAnimationType(ui::typeOf(m_path, m_type));
    return {!m_withoutRecipe, m_frames || isAnimated, m_type};
}

bool PictureOutput::takesOnePass(const Recipe& recipe) const
{
    return !files().allSlices && !captionsNeedEntries(recipe) && !recipe.view.arrangement.skipEmpty &&
           std::ranges::none_of(recipe.view.choices, &ModeChoice::fullest) &&
           (recipe.view.arrangement.kind().isOnePlot || recipe.input.source->entries().canReplay());
}

Recipe PictureOutput::appliedTo(const Recipe& given) const
{
    if (m_terminal && (!m_path.empty() || m_frames || !given.morePanels.empty())) {
        throw UsageError("--terminal draws one source, and goes with neither -o nor --frames");
    }
    if (!m_path.empty()) {
        ui::requireFigureName(m_path, files());
    }
    std::vector<Recipe> panels = given.panels();
    std::ranges::for_each(panels, [this](Recipe& panel) { applyToPanel(panel); });
    Recipe recipe = Recipe::ofPanels(std::move(panels));
    recipe.figure.captions = m_captions.empty() ? recipe.figure.captions : m_captions;
    captionsOf(recipe);
    ui::GridLayout::shapeFor(recipe.figure.grid, recipe.morePanels.size() + 1, {1, 1});
    if (!m_view.typed().along.empty() && isWanted() && !files().allSlices && !recipe.view.arrangement.hasDepth()) {
        throw UsageError("--along goes with a .gif or an .mp4, with --frames, or with --layout montage or 3d");
    }
    return recipe;
}

void PictureOutput::applyToPanel(Recipe& recipe) const
{
    if (m_terminal) {
        recipe.figure.size = terminalSize();
        recipe.figure.paper = Paper::Dark;
    }
    if (m_view.isGiven("--bare")) {
        recipe.figure.paper = Paper::Light;
    }
    recipe = m_view.appliedTo(std::move(recipe));
    recipe.view.overlays.insert(m_overlays.begin(), m_overlays.end());
    recipe.view.kernelOverlay = m_kernelOverlay.value_or(recipe.view.kernelOverlay);
    const bool hasAxes = !recipe.figure.bare && !m_terminal && recipe.view.arrangement.kind().isOnePlot;
    if ((!m_overlays.empty() || (m_kernelOverlay && m_kernelOverlay->kind != KernelOverlay::Kind::None)) && !hasAxes) {
        throw UsageError("overlays need a single picture with axes");
    }
    if (recipe.view.compare.show == CompareOptions::Show::SideBySide && !recipe.view.arrangement.kind().isOnePlot) {
        throw UsageError("only the single layout can show two tensors side by side");
    }
}

void PictureOutput::fitPanel(Recipe& recipe, const LoadedTensor& loaded) const
{
    if (!m_overlays.empty() && !loaded.trace) {
        throw UsageError("these overlays need the recipe of a generator that has a trace, without steps");
    }
    if (loaded.report.streamed && recipe.view.kernelOverlay.kind != KernelOverlay::Kind::None) {
        throw LimitError("an overlay needs a tensor that fits the memory budget");
    }
    atPlace(recipe.input.name(), [&] {
        recipe.view = m_view.typed().appliedTo(recipe.view, loaded.tensor->info());
        requireFit(recipe.view, loaded.tensor->shape());
    });
}

std::unique_ptr<QtApplication> PictureOutput::startQt(const Recipe& recipe) const
{
    const bool needsQt = !m_path.empty() && (!recipe.figure.bare || ui::typeOf(m_path, m_type) != u"png");
    return needsQt && QCoreApplication::instance() == nullptr
               ? std::make_unique<QtApplication>(QtApplication::Use::Pictures)
               : nullptr;
}

std::unique_ptr<QtApplication> PictureOutput::startQtDuring(const Recipe& recipe,
                                                            const std::function<void()>& load) const
{
    // Qt does this too, and the locale must not change under the other thread.
    std::setlocale(LC_ALL, ""); // NOLINT(concurrency-mt-unsafe)
    std::unique_ptr<QtApplication> application;
    const auto start = [&] {
        application = startQt(recipe);
        if (application) {
            // The first use of each loads the fonts, and the plugins.
            ui::Surface().widthOf(QStringLiteral("0"));
            ui::pictureTypes();
        }
    };
    runTogether(start, load);
    return application;
}

Recipe PictureOutput::draw(const Recipe& given, const LoadedTensor& loaded, Console& console) const
{
    std::vector<Recipe> panels = given.panels();
    for (std::size_t place = 0; place < panels.size(); ++place) {
        fitPanel(panels[place], loaded.panel(place));
        console.note("--select", m_view.typed().notesFor(loaded.panel(place).tensor->info()));
    }
    Recipe recipe = Recipe::ofPanels(std::move(panels));
    if (m_terminal) {
        drawInTerminal(recipe, loaded, console.context());
    }
    if (m_path.empty()) {
        return recipe;
    }
    const auto application = startQt(recipe);
    console.withProgress("drawing", [&](const Context& context) {
        console.note(m_path, ui::writeFigure(recipe, loaded, m_path, files(), context));
    });
    return recipe;
}

} // namespace tenscope::app

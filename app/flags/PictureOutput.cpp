#include "app/flags/PictureOutput.h"

#include "app/QtApplication.h"
#include "core/platform/Terminal.h"
#include "core/render/TerminalFigure.h"
#include "ui/figure/QtText.h"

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
    printResult(terminalFigure(*ui::pictureOf(recipe, loaded, context).frame, ui::titleOf(recipe).toStdString(),
                               terminalColors()));
}

} // namespace

void PictureOutput::declare(const Flags& flags, const std::string& help)
{
    flags.text("-o,--output", "PICTURE", help, m_path, false);
    flags.value("--to", "TYPE", "Write this type of picture, such as png or svg, whatever the name",
                [this](const std::string& type) {
                    m_type = ui::toQt(lowercased(type));
                    if (m_type != u"png" && m_type != u"npy" && !ui::pictureTypes().contains(m_type)) {
                        throw UsageError("unknown type " + inQuotes(type) + "; choose from npy, " +
                                         ui::pictureTypes().join(", ").toStdString());
                    }
                });
    flags.toggle("--terminal", "Draw in the terminal instead; --size then counts characters", m_terminal);
    flags.toggle("--frames", "A numbered file for each slice, all on one color scale", m_frames);
    flags.toggle("--no-recipe", "Leave the recipe out of a PNG or SVG file", m_withoutRecipe);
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

Recipe PictureOutput::appliedTo(Recipe recipe) const
{
    if (m_terminal && (!m_path.empty() || m_frames)) {
        throw UsageError("--terminal goes with neither -o nor --frames");
    }
    if (m_terminal) {
        recipe.figure.size = terminalSize();
        recipe.figure.paper = Paper::Dark;
    } else if (!m_path.empty() && !ui::namesBins(m_path, m_type)) {
        ui::requirePictureName(m_path, m_type);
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
    return recipe;
}

Recipe PictureOutput::draw(Recipe recipe, const LoadedTensor& loaded, Console& console) const
{
    if (!m_overlays.empty() && !loaded.trace) {
        throw UsageError("these overlays need the recipe of a generator that has a trace, without steps");
    }
    if (loaded.report.streamed && recipe.view.kernelOverlay.kind != KernelOverlay::Kind::None) {
        throw LimitError("an overlay needs a tensor that fits the memory budget");
    }
    atPlace(recipe.input.name(), [&] { recipe.view = m_view.typed().appliedTo(recipe.view, loaded.tensor->info()); });
    if (m_terminal) {
        atPlace(recipe.input.name(), [&] { drawInTerminal(recipe, loaded, console.context()); });
        return recipe;
    }
    const bool needsQt =
        !recipe.figure.bare ||
        (m_type.isEmpty() ? std::filesystem::path(m_path).extension() != ".png" && m_path != "-" : m_type != u"png");
    const auto application = needsQt ? std::make_unique<QtApplication>(QtApplication::Use::Pictures) : nullptr;
    console.withProgress("drawing", [&](const Context& context) {
        ui::writeFigure(recipe, loaded, m_path, {!m_withoutRecipe, m_frames, m_type}, context);
    });
    return recipe;
}

} // namespace tenscope::app

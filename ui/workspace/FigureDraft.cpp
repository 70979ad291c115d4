#include "ui/workspace/FigureDraft.h"

#include "core/recipe/Caption.h"
#include "core/recipe/CommandText.h"
#include "core/render/bins/EntrySupply.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"

#include <QFileInfo>

namespace tenscope::ui {
namespace {

FigureDraft::Preview previewOf(Picture picture, QSize room)
{
    // A poster need not be painted in full to be seen in small.
    constexpr double kLongestSide = 4096;
    const QSize pixels = picture.pixels();
    picture.surface.pixelRatio *= std::min(kLongestSide / std::max(pixels.width(), pixels.height()), 1.0);
    FigureDraft::Preview preview{
        picture.image().scaled(room.boundedTo(pixels), Qt::KeepAspectRatio, Qt::SmoothTransformation), pixels,
        picture.surface.size};
    if (picture.scene) {
        preview.texts = picture.scene->texts();
        preview.notes = picture.scene->notes();
    }
    return preview;
}

/// The figure with the size and the background of another.
FigureOptions withPageOf(FigureOptions figure, const FigureOptions& other)
{
    std::tie(figure.size, figure.dpi, figure.textScale, figure.paper, figure.keepsSize) =
        std::tie(other.size, other.dpi, other.textScale, other.paper, other.keepsSize);
    return figure;
}

template <class Edit>
void editEachPanel(Recipe& recipe, const Edit& edit)
{
    edit(recipe);
    std::ranges::for_each(recipe.morePanels, edit);
}

} // namespace

FigureDraft::FigureDraft(Workspace& workspace)
    : m_workspace(workspace), m_recipe(workspace.shownRecipe()), m_choices(workspace.current()->exportChoices())
{
    const bool isGrid = workspace.grid().isShown();
    std::ranges::copy(workspace.shownDocuments(), std::back_inserter(m_documents));
    m_loaded = isGrid ? workspace.grid().loaded() : workspace.current()->loaded();
    m_supplies = isGrid ? workspace.grid().supplies() : decltype(m_supplies){workspace.current()->indexer().cache()};
    m_scene = isGrid ? nullptr : workspace.current()->scene();
    m_choices.output = modesToPlay().empty() ? ExportChoices::Output::Picture : m_choices.output;

    const Surface& surface = workspace.surface();
    const QSize pixels = (surface.size * surface.pixelRatio).toSize();
    m_onScreen = m_recipe.figure;
    m_onScreen.size = {pixels.width(), pixels.height()};
    m_onScreen.dpi = m_onScreen.fontSize = 0;
    m_onScreen.textScale = surface.pixelRatio;
    m_onScreen.paper = surface.background == Background::Dark ? Paper::Dark : Paper::Light;
    m_onScreen.heading = m_onScreen.colorBar = m_onScreen.keepsSize = true;
    m_onScreen.bare = false;
    const FigureOptions& own = m_recipe.figure;
    if (!own.bare && own == withPageOf(own, {})) {
        m_recipe.figure = withPageOf(own, m_onScreen);
    }
    m_recipe.figure.bare = own.bare && m_recipe.view.arrangement.kind().isOnePlot;
    m_start = m_recipe;
}

Recipe FigureDraft::onScreen() const
{
    Recipe recipe = m_recipe;
    recipe.view = m_scene ? m_scene->pinned(recipe.view) : recipe.view;
    recipe.figure = m_onScreen;
    return recipe;
}

bool FigureDraft::hasOverlays() const
{
    return std::ranges::any_of(m_recipe.panels(), [](const Recipe& panel) {
        return panel.view.kernelOverlay.kind != KernelOverlay::Kind::None || !panel.view.overlays.empty();
    });
}

std::vector<std::size_t> FigureDraft::modesToPlay() const
{
    const bool canPlay =
        m_recipe.morePanels.empty() && !m_loaded.report.streamed && m_recipe.view.arrangement.kind().isOnePlot;
    return canPlay ? modesBut(*m_loaded.tensor, std::array{m_recipe.view.rowMode, m_recipe.view.columnMode})
                   : std::vector<std::size_t>();
}

std::size_t FigureDraft::playedMode() const
{
    return std::ranges::max(modesToPlay(), {}, [this](std::size_t mode) {
        const ModeChoice choice = m_recipe.view.choice(mode);
        return std::tuple(mode == m_choices.along, choice.isSlice(), choice != ModeChoice());
    });
}

void FigureDraft::set(const Option& option, std::string_view text)
{
    Recipe edited = m_recipe;
    edited = option.edited({edited, m_loaded}, text);
    for (Recipe& panel : edited.morePanels) {
        panel = option.edited({panel, m_loaded}, text);
    }
    m_recipe = Recipe::ofPanels(edited.panels());
}

QString FigureDraft::textOf(const Scene::Text& text) const
{
    const FigureOptions& figure = m_recipe.figure;
    switch (text.kind) {
    case Scene::Text::Kind::Title: return toQt(titleOf(m_recipe));
    case Scene::Text::Kind::Legend: return figure.legend ? toQt(*figure.legend) : m_usualLegend;
    case Scene::Text::Kind::Caption:
        return toQt(m_recipe.morePanels.empty() && figure.captions.empty() ? "{slice}"
                                                                           : captionsOf(m_recipe).at(text.index));
    case Scene::Text::Kind::ModeName: break;
    }
    const bool isNamed = text.index < figure.modeNames.size() && !figure.modeNames[text.index].empty();
    return toQt(isNamed ? figure.modeNames[text.index]
                        : (text.index < m_loaded.tensor->order() ? m_loaded.tensor->modeName(text.index) : ""));
}

void FigureDraft::setText(const Scene::Text& text, const QString& typed)
{
    FigureOptions& figure = m_recipe.figure;
    const auto given = typed.isEmpty() ? std::nullopt : std::optional(typed.toStdString());
    if (text.kind == Scene::Text::Kind::Title) {
        figure.title = given;
    } else if (text.kind == Scene::Text::Kind::Legend) {
        figure.legend = given;
    } else if (text.kind == Scene::Text::Kind::Caption) {
        Recipe usual = m_recipe;
        usual.figure.captions.clear();
        figure.captions = captionsOf(m_recipe);
        const std::vector<std::string> usuals = captionsOf(usual);
        const std::string old = figure.captions.at(text.index);
        // A text with fields is meant for all panels, except those that were given another.
        for (std::size_t panel = 0; typed.contains(u'{') && panel < usuals.size(); ++panel) {
            std::string& caption = figure.captions.at(panel);
            caption = caption == usuals[panel] || caption == old ? typed.toStdString() : caption;
        }
        figure.captions.at(text.index) = given.value_or(usuals.at(text.index));
    } else {
        std::size_t place = 0;
        editEachPanel(m_recipe, [&](Recipe& panel) {
            std::vector<std::string>& names = panel.figure.modeNames;
            if (text.index < m_loaded.panel(place++).tensor->order()) {
                names.resize(std::max(names.size(), text.index + 1));
                names[text.index] = given.value_or("");
            }
        });
    }
}

Recipe FigureDraft::wanted() const
{
    Recipe recipe = m_recipe;
    recipe.view = m_scene ? m_scene->pinned(recipe.view) : recipe.view;
    if (!m_choices.withOverlays) {
        editEachPanel(recipe, [](Recipe& panel) {
            panel.view.kernelOverlay = {};
            panel.view.overlays.clear();
        });
    }
    if (m_choices.output != ExportChoices::Output::Picture) {
        const std::size_t mode = playedMode();
        recipe.view.arrangement.depth = mode;
        if (!trimmed(m_choices.range).empty()) {
            const TensorInfo& info = m_loaded.tensor->info();
            recipe.view.choices.at(mode) = {findRange(info, mode, withLabelsFirst(info.modes[mode], m_choices.range))};
        }
    }
    return recipe;
}

void FigureDraft::preview(QSize room)
{
    const auto work = [this, room, recipe = wanted(), loaded = m_loaded, supplies = m_supplies,
                       isSeries = m_choices.output != ExportChoices::Output::Picture,
                       isAnimation = m_choices.output == ExportChoices::Output::Animation](const JobContext& context) {
        try {
            const PictureSeries series =
                isSeries ? seriesOfSlices(recipe, loaded, isAnimation, context) : PictureSeries();
            // A pass through a stream takes too long to be made for each key that is typed.
            const Picture picture =
                isSeries ? series.draw(0, {}, context) : pictureOf(recipe, loaded.withoutReading(), context, supplies);
            Preview shown = previewOf(picture, room);
            shown.frames = series.count;
            context.deliver([this, shown, legend = toQt(picture.frame->grid.quantity().label())] {
                m_usualLegend = legend;
                emit previewed(shown);
            });
        } catch (const NeedsReading&) {
            if (!loaded.entries.canReplay()) {
                throw;
            }
            throw LimitError(
                "There is no preview, since this figure takes another pass through the file. Saving makes it.");
        }
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Panel},
                              {tr("Drawing the preview"), Job::Earlier::Stop, work,
                               [this](const QString& message) { emit previewFailed(message); }});
}

QString FigureDraft::command() const
{
    using enum ExportChoices::Output;
    std::vector<std::string> flags;
    if (m_choices.output != Picture) {
        flags = {"--along", std::to_string(toUser(playedMode()))};
    }
    for (const auto& [flag, isWanted] :
         {std::pair{"--frames", m_choices.output == Frames}, {"--no-recipe", !m_choices.carriesRecipe}}) {
        if (isWanted) {
            flags.emplace_back(flag);
        }
    }
    const bool isPrint = m_recipe.figure.dpi > 0 && !m_recipe.figure.heading && m_choices.output == Picture;
    return toQt(commandFor(
        wanted(), m_choices.output == Animation ? "animation.gif" : (isPrint ? "figure.pdf" : "figure.png"), flags));
}

void FigureDraft::save(const QString& path)
{
    const FigureFiles files{m_choices.carriesRecipe, m_choices.output != ExportChoices::Output::Picture};
    const auto work = [this, path, files, recipe = wanted(), loaded = m_loaded](const JobContext& context) {
        writeFigure(recipe, loaded, toPath(path), files, context);
        context.deliver([this, path] { emit m_workspace.messages().mentioned(tr("Saved %1").arg(path)); });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Save},
                              {tr("Saving %1").arg(QFileInfo(path).fileName()),
                               Job::Earlier::Keep,
                               work,
                               [this](const QString& message) { emit savingFailed(message); },
                               {},
                               [this] { emit saved(); }});
}

void FigureDraft::keepOptions()
{
    if (std::ranges::any_of(m_documents, &QPointer<Document>::isNull)) {
        return;
    }
    // A page that was left as on screen goes on following the screen.
    const bool isAsOnScreen = !m_recipe.figure.bare && m_recipe.figure == withPageOf(m_recipe.figure, m_onScreen);
    const FigureOptions kept = isAsOnScreen ? withPageOf(m_recipe.figure, {}) : m_recipe.figure;
    const std::vector<Recipe> panels = m_recipe.panels();
    for (std::size_t place = 0; place < panels.size(); ++place) {
        Document& document = *m_documents[place];
        document.exportChoices() = m_choices;
        FigureOptions figure = panels.size() > 1 ? document.recipe().figure : kept;
        std::tie(figure.labels, figure.modeNames) =
            std::tie(panels[place].figure.labels, panels[place].figure.modeNames);
        if (m_recipe != m_start) {
            document.setFigure(figure, panels[place].view);
        }
    }
    if (panels.size() > 1 && m_recipe != m_start) {
        m_workspace.grid().setFigure(kept, {m_documents.begin(), m_documents.end()});
    }
}

} // namespace tenscope::ui

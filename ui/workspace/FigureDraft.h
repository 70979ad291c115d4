#pragma once

#include "core/recipe/Options.h"
#include "ui/figure/export/FigureFiles.h"
#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

/// A figure of what is on screen, on its way to a file. It keeps what it needs of the documents.
class FigureDraft : public QObject {
    Q_OBJECT

public:
    struct Preview {
        QImage image;
        /// The size of the figure's file, and of the surface on which its texts lie.
        QSize pixels;
        QSizeF surface;
        std::vector<Scene::Text> texts = {};
        std::vector<Note> notes = {};
        /// The number of frames, or 0 for one picture.
        std::size_t frames = 0;
    };

    /// It starts with the options that the tensor's figure was last given; or else as what is on screen.
    explicit FigureDraft(Workspace& workspace);

    /// The options that give exactly what is on screen.
    const FigureOptions& asOnScreen() const { return m_onScreen; }

    /// The recipe with those options.
    Recipe onScreen() const;

    const Recipe& recipe() const { return m_recipe; }
    const LoadedTensor& loaded() const { return m_loaded; }
    ExportChoices& choices() { return m_choices; }

    bool hasOverlays() const;
    bool canCarryRecipe() const { return ui::canCarry(m_recipe); }

    /// The modes whose slices can be frames, and the one of them that is chosen.
    std::vector<std::size_t> modesToPlay() const;
    std::size_t playedMode() const;

    /// For all panels. Throws a UsageError for text that the option cannot take.
    void set(const Option& option, std::string_view text);
    void setFigure(const FigureOptions& figure) { m_recipe.figure = figure; }

    /// One of the figure's texts, as it is edited: a caption has its fields. Empty text brings back the usual one.
    QString textOf(const Scene::Text& text) const;
    void setText(const Scene::Text& text, const QString& typed);

    /// Draws it again, to fit so many pixels.
    void preview(QSize room);

    /// Throws an Error if no command can draw it.
    QString command() const;

    /// Writes the file in a job, which ends when the draft is destroyed.
    void save(const QString& path);

    /// Leaves the options with the documents, if they were changed.
    void keepOptions();

signals:
    void previewed(const FigureDraft::Preview& preview);
    void previewFailed(const QString& message);
    void saved();
    void savingFailed(const QString& message);

private:
    /// The recipe with the choices applied. Throws a UsageError for a range of frames that the mode lacks.
    Recipe wanted() const;

    Workspace& m_workspace;
    std::vector<QPointer<Document>> m_documents;
    Recipe m_recipe;
    Recipe m_start;
    LoadedTensor m_loaded;
    std::vector<std::shared_ptr<EntrySupply>> m_supplies;
    ScenePtr m_scene;
    ExportChoices m_choices;
    FigureOptions m_onScreen;
    QString m_usualLegend;
};

} // namespace tenscope::ui

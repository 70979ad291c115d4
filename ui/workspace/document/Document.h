#pragma once

#include "core/recipe/Loading.h"
#include "core/recipe/RecipeLoader.h"
#include "ui/workspace/document/DocumentSignals.h"
#include "ui/workspace/document/FileWatcher.h"
#include "ui/workspace/document/FrameRenderer.h"
#include "ui/workspace/document/History.h"
#include "ui/workspace/document/ViewHistory.h"
#include "ui/workspace/jobs/ReadTrial.h"

namespace tenscope::ui {

struct ExportChoices {
    enum class Output : std::uint8_t { Picture, Animation, Frames };

    Output output = Output::Picture;
    bool withOverlays = true;
    bool carriesRecipe = true;
    /// The mode whose slices are drawn, and their range as it was typed. Unset for the mode that is sliced on screen.
    std::optional<std::size_t> along = {};
    std::string range = {};

    bool operator==(const ExportChoices&) const = default;
};

/// One open tensor: a recipe, and the tensor and the frame that follow it as fast as the jobs can.
/// Until a new tensor is ready, or if making it fails, the last good one stays.
class Document : public DocumentSignals {
    Q_OBJECT

public:
    /// Starts loading.
    Document(Recipe recipe, JobRunner& jobs);

    /// A copy of what `original` shows. A pinned one stays as it is when a script or a file changes.
    static std::unique_ptr<Document> copyOf(const Document& original, bool pinned);

    const Recipe& recipe() const { return m_recipe; }
    const History& history() const { return m_history; }
    const ViewHistory& viewHistory() const { return m_viewHistory; }

    /// The tensor and the view are there once it has loaded, which a Workspace waits for before it lists a document.
    const LoadedTensor& loaded() const { return m_loaded; }
    const SparseTensor& tensor() const { return *m_loaded.tensor; }

    /// The input of the loaded tensor. The recipe's input differs from it during a load, and after a failed one.
    const Input& loadedInput() const { return m_loadedRecipe.input; }
    /// The recipe of what is loaded, with the current view.
    Recipe shownRecipe() const;
    /// Whether it was generated or edited, and no file or recipe has been saved of it as it is.
    bool isUnsaved() const;
    /// Notes that this input, or its tensor, is now in a file. If that has replaced a file that the input reads,
    /// loading the input again would apply its steps a second time. The document then becomes that file, and forgets
    /// its undo.
    void markSaved(const Input& input, const std::filesystem::path& file = {}, const std::vector<Note>& losses = {});

    /// What the export dialog was last set to, besides the recipe's figure.
    ExportChoices& exportChoices() { return m_exportChoices; }

    /// It keeps the tensors of earlier steps, and may be used from any thread.
    const std::shared_ptr<RecipeLoader>& loader() const { return m_loader; }

    bool isPinned() const { return m_pinned; }

    /// Counts the reloads, after each of which the same input may give another tensor.
    int revision() const { return m_revision; }

    /// The modes whose size the dice and the size slider leave alone.
    const std::set<std::size_t>& lockedModes() const { return m_lockedModes; }
    void setLocked(std::size_t mode, bool locked);

    /// The recipe's view, fitted to the tensor that is loaded.
    View view() const;
    /// The same, fitted to the input's own tensor, where a comparison is drawn in its place.
    View ownView() const;

    /// The scene's key frame. Both are null until a scene has been drawn.
    const FramePtr& frame() const { return m_renderer.frame(); }

    const ScenePtr& scene() const { return m_renderer.scene(); }
    const PartialPicture& partial() const { return m_renderer.partial(); }

    /// The title of the tensor that the frame shows, which may be older than the recipe.
    const QString& frameTitle() const { return m_renderer.title(); }

    /// The view's plane, once it has been worked out for this tensor and these choices.
    const Plane* plane() const { return m_renderer.planeOf(view()); }
    bool isDrawing() { return m_renderer.isBusy(); }
    Indexer& indexer() { return m_renderer.indexer(); }

    /// For a tensor that was streamed: the frame is not of the current view, which takes another pass through the file.
    bool needsReading() const { return m_renderer.needsReading(); }
    bool canReadAgain() const { return needsReading() && m_loaded.entries.canReplay(); }
    void readAgain() { requestFrame(true); }
    /// Whether loadRegion() is worth trying: the cells in view are only a part, and not known to exceed the budget.
    bool regionMayFit() const;
    /// For a tensor that was streamed: adds the steps that keep only the cells in view.
    void loadRegion();

    /// Edits, which can be undone.
    void setView(const View& view);
    void turnPages(int pages);
    void setSource(const Source& source);
    void setSteps(const std::vector<std::string>& steps);

    void setFigure(const FigureOptions& figure, const View& view);
    void setReference(const Input& input, const LoadedTensor& loaded);
    void dropReference();
    /// Adds a step after the others; or in place of the last, if that was refused.
    void addStep(const std::string& step);

    /// An empty step removes the one at that place.
    void replaceStep(std::size_t place, const std::string& step);
    void moveStep(std::size_t from, std::size_t to);

    /// Whether the recipe's input could not be loaded.
    bool isRefused() const { return m_refused; }

    /// All edits between these two are one step to undo, and let running jobs finish.
    void beginGesture();
    void endGesture();

    void undo();
    void redo();

    /// Takes up a recipe with another version of a tensor that was sent. That is no edit, and undo leaves it alone.
    void follow(const Recipe& recipe);

    void goBack();
    void goForward();
    void setViewport(const std::optional<Viewport>& viewport);

    /// Frames are drawn only while there is a surface to draw them for.
    void setSurface(const std::optional<Surface>& surface);

    void reload();

signals:
    /// The tensor is being read or made again.
    void loading();

    /// During the first load of a large file.
    void readInPart(const LoadedTensor& partial);
    void failed(const QString& message);
    /// Sent in place of failed() if the source is a file that cannot be read.
    void unreadable(const ReadTrouble& trouble);
    /// The first load failed or was cancelled, so there is nothing to show.
    void abandoned();

private:
    Document(Recipe recipe, JobRunner& jobs, LoadedTensor loaded);

    void edit(const Recipe& recipe);
    void editView(const View& view);
    void takeLoaded(const Recipe& recipe, const LoadedTensor& loaded);
    void adopt(const Recipe& recipe);
    void requestLoad();
    void requestFrame(bool mayRead = false);
    Selection cellsInView() const;

    JobRunner& m_jobs;
    Recipe m_recipe;
    History m_history;
    ViewHistory m_viewHistory;
    std::shared_ptr<RecipeLoader> m_loader;
    FrameRenderer m_renderer;
    LoadedTensor m_loaded;
    Recipe m_loadedRecipe;
    std::optional<Input> m_saved;
    /// What was lost when the tensor was saved over its source. These notes stay until the source is changed.
    std::vector<Note> m_losses;
    ExportChoices m_exportChoices;
    FileWatcher m_watcher;
    bool m_pinned = false;
    bool m_refused = false;
    /// The load that was last asked for has shown a partial picture.
    bool m_hasShownPart = false;
    /// The steps were edited, and the selection is still the one that was made for the tensor before.
    bool m_selectionIsOld = false;
    int m_revision = 0;
    std::set<std::size_t> m_lockedModes;
};

} // namespace tenscope::ui

#pragma once

#include "ui/workspace/CellCursor.h"
#include "ui/workspace/Comparer.h"
#include "ui/workspace/MarkFinder.h"
#include "ui/workspace/Messages.h"
#include "ui/workspace/Opener.h"
#include "ui/workspace/Receiver.h"
#include "ui/workspace/Saver.h"
#include "ui/workspace/TensorGrid.h"
#include "ui/workspace/document/Document.h"
#include "ui/workspace/settings/RecentFiles.h"

namespace tenscope::ui {

/// The open documents of a window, and the services around them. Canvas and panels read and edit the current document,
/// and never call each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(std::optional<MemoryBudget> budget = {});
    ~Workspace() override;

    JobRunner& jobs() { return m_jobs; }
    RecentFiles& recentFiles() { return m_recentFiles; }
    Saver& saver() { return m_saver; }
    Comparer& comparer() { return m_comparer; }
    TensorGrid& grid() { return m_grid; }
    MarkFinder& marks() { return m_marks; }
    Receiver& receiver() { return m_receiver; }
    Opener& opener() { return m_opener; }
    Messages& messages() { return m_messages; }
    CellCursor& cursor() { return m_cursor; }
    /// The signals of whichever document is current. When another becomes current, all follow currentChanged().
    DocumentSignals& shown() { return m_shown; }

    /// The documents that have loaded, in the order in which they were asked for.
    std::vector<Document*> documents() const;

    /// Null if none is open.
    Document* current() const { return m_current; }
    void setCurrent(Document* document);

    /// The document is listed, and becomes the current one, when it has loaded. If that fails, nothing changes.
    /// A file that is open already is read again. Each panel of a figure becomes a document, and they form the grid.
    void open(const Recipe& recipe, bool isSaved = false);

    /// The same, in a grid with another document, if that is not null.
    Document* openBeside(const Recipe& recipe, Document* other);

    /// Keeps what the current document shows as another, and stays with the current one.
    void pin();

    /// The same, but the copy comes right after the current one, and becomes current.
    void duplicate();

    /// Both are places among documents().
    void move(std::size_t from, std::size_t to);

    /// If it is not saved, consentNeeded() is sent instead.
    void requestClose(Document* document);
    void close(Document* document);

    /// See Document::loadRegion().
    void loadRegion();

    /// While it is locked, the color range stays as it is for all slices, and follows to each tensor that becomes
    /// current. Unlocking gives each its own colors back.
    bool isColorLocked() const { return m_colorsBeforeLock.has_value(); }
    void setColorLocked(bool locked);

    /// Sets the numbering of the whole program, and refreshes all that shows numbers.
    void setNumbering(Numbering numbering);

    const Surface& surface() const { return m_surface; }
    void setSurface(const Surface& surface);

    /// The grid if it is shown, and else the current document.
    Recipe shownRecipe() const { return m_grid.isShown() ? m_grid.recipe() : m_current->shownRecipe(); }
    std::vector<Document*> shownDocuments() const
    {
        return m_grid.isShown() ? m_grid.members() : std::vector{m_current};
    }
    QImage picture() const;

signals:
    void documentsChanged();
    void aboutToSwitch();
    void currentChanged();
    void aboutToClose(const Document* document);
    /// The document is not saved, so the user must agree before it is closed.
    void consentNeeded(Document* document);
    /// These two are about a document that is not listed yet.
    void readInPart(const Document* document, const LoadedTensor& partial);
    void firstLoadEnded(const Document* document);

private:
    Document* startLoading(const Recipe& recipe, bool isSaved);
    Document* adopt(std::unique_ptr<Document> owned);
    void tellNotes();
    void tellAll();
    void imposeColors(Document& document, const ColorOptions& colors);
    void onLoaded(Document* document);

    Messages m_messages;
    DocumentSignals m_shown;
    CellCursor m_cursor{*this};
    Opener m_opener{*this};
    RecentFiles m_recentFiles;
    Saver m_saver;
    JobRunner m_jobs;
    Comparer m_comparer;
    TensorGrid m_grid{*this};
    MarkFinder m_marks{*this};
    std::vector<std::unique_ptr<Document>> m_documents;
    Document* m_current = nullptr;
    Surface m_surface;
    /// Set while the colors are locked; for each document that the lock has reached.
    std::optional<std::map<const Document*, ColorOptions>> m_colorsBeforeLock;
    Receiver m_receiver{*this};
};

} // namespace tenscope::ui

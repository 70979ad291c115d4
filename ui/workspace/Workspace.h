#pragma once

#include "ui/workspace/Comparer.h"
#include "ui/workspace/Saver.h"
#include "ui/workspace/document/Document.h"
#include "ui/workspace/settings/RecentFiles.h"

namespace tenscope::ui {

/// "name: note", for each.
QStringList textsOf(const QString& name, const std::vector<Note>& notes);

/// All that a window holds. Canvas and panels read it and edit it, and hear from it; they never call each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(std::optional<MemoryBudget> budget = {});
    ~Workspace() override;

    JobRunner& jobs() { return m_jobs; }
    RecentFiles& recentFiles() { return m_recentFiles; }
    Saver& saver() { return m_saver; }
    Comparer& comparer() { return m_comparer; }

    /// Those that have loaded, in the order in which they were asked for.
    std::vector<Document*> documents() const;

    /// Null if none is open.
    Document* current() const { return m_current; }
    void setCurrent(Document* document);

    /// The document is listed, and becomes the current one, when it has loaded. If that fails, nothing changes.
    /// A file that is open already is read again.
    void open(const Recipe& recipe, bool isSaved = false);
    /// A tensor file, a recipe, or a picture that carries one.
    void openFile(const QString& path);

    /// If the current document has that source, changes its options, which can be undone. Otherwise opens the file.
    void readAs(const TensorFileSource& source, const ReadOptions& options);

    /// For a recipe that someone else may have written: if it holds a command, approvalNeeded() is sent in its place.
    void openAsking(const Recipe& recipe);

    /// Keeps what the current document shows as another, and stays with the current one.
    void pin();

    /// Opens the current generator's tensor from TACO's folder, where it is written if it is missing.
    void openFromTacoFolder(const Source& source, const QString& variant, bool replace);
    void generate(const Generator& generator);
    /// If it is not saved, consentNeeded() is sent instead.
    void requestClose(Document* document);
    void close(Document* document);

    /// Shows a cell of the current tensor. Throws a UsageError if there is no such cell.
    void goTo(const std::vector<Index>& cell);
    /// The same for a box of cells, which stays lit.
    void show(Selection cells);

    /// Of the current tensor, which was streamed.
    void loadRegion();

    /// While it is locked, the color range stays as it is for all slices, and follows to each tensor that becomes
    /// current. Unlocking gives each its own colors back.
    bool isColorLocked() const { return m_colorsBeforeLock.has_value(); }
    void setColorLocked(bool locked);

    /// For the whole program, and has all that shows numbers show them again.
    void setNumbering(Numbering numbering);

    const Surface& surface() const { return m_surface; }
    void setSurface(const Surface& surface);

    /// The current document, as it is shown.
    QImage picture() const;

    /// Runs an edit that parses what the user typed. If it throws an Error, reports that and returns false.
    bool attempt(const std::function<void()>& edit);

signals:
    void documentsChanged();
    void aboutToSwitch();
    void aboutToClose(const Document* document);
    void consentNeeded(Document* document);
    /// Of a document that is not listed yet.
    void readInPart(const Document* document, const LoadedTensor& partial);
    void firstLoadEnded(const Document* document);

    /// Of the current document. When another becomes current, these three follow currentChanged().
    void currentChanged();
    void recipeChanged();
    void tensorChanged();
    void frameChanged();

    /// The user has clicked on the picture of these cells.
    void cellsPicked(const Selection& cells);

    /// On the user's behalf, who has yet to see them.
    void stepsAdded();

    /// The cell is empty where it was a box of them.
    void wentTo(const std::vector<Index>& cell);
    /// The cells under the pointer in the picture, and those that the picture is to outline. Either may be empty.
    void hovered(const Selection& cells);
    void lit(const Selection& cells);

    /// What is under the pointer, for the status bar; empty if nothing is.
    void pointedAt(const QString& readout);

    void approvalNeeded(const Recipe& recipe);
    void tacoFileUnfit(const QString& message, const Source& source, const QString& variant);

    void failed(const QString& message);
    void unreadable(const ReadTrouble& trouble);
    /// The user has started something new, so earlier failures are past.
    void movedOn();
    /// What was assumed or left out. An empty list says that earlier notes no longer apply.
    void noted(const QStringList& notes, const std::optional<TensorFileSource>& about = {});
    /// That something worked, or came to nothing; not worth more than a passing line.
    void mentioned(const QString& text);

private:
    Document* adopt(std::unique_ptr<Document> owned);
    void tellNotes();
    void tellAll();
    void imposeColors(Document& document, const ColorOptions& colors);
    void onLoaded(Document* document);

    RecentFiles m_recentFiles;
    Saver m_saver;
    JobRunner m_jobs;
    Comparer m_comparer;
    std::vector<std::unique_ptr<Document>> m_documents;
    Document* m_current = nullptr;
    Surface m_surface;
    /// Set while the colors are locked; for each document that the lock has reached.
    std::optional<std::map<const Document*, ColorOptions>> m_colorsBeforeLock;
};

} // namespace tenscope::ui

#pragma once

#include "core/recipe/Recipe.h"

#include <QObject>

namespace tenscope::ui {

class Workspace;

/// The ways to come by a recipe for Workspace::open(), with the questions that some of them raise.
class Opener : public QObject {
    Q_OBJECT

public:
    explicit Opener(Workspace& workspace) : m_workspace(workspace) {}

    /// A tensor file, a recipe, or a picture that carries one.
    void openFile(const QString& path);
    /// If the current document has that source, changes its options, which can be undone. Otherwise opens the file.
    void readAs(const TensorFileSource& source, const ReadOptions& options);
    /// For a recipe that someone else may have written: if it holds a command, approvalNeeded() is sent instead.
    /// `isSaved` is false if no file holds all of the recipe.
    void openAsking(const Recipe& recipe, bool isSaved = true);
    /// Opens a generator's tensor from TACO's folder, and first writes it there if it is missing.
    void openFromTacoFolder(const Source& source, const QString& variant, bool replace);
    void generate(const Generator& generator);
    /// Opens a look-alike of the current tensor beside it. The sketch is kept among the user's data, for recipes to
    /// name.
    void generateLikeCurrent();

signals:
    void approvalNeeded(const Recipe& recipe, bool isSaved);
    /// The file in TACO's folder cannot stand for this source, and could be replaced.
    void tacoFileUnfit(const QString& message, const Source& source, const QString& variant);

private:
    Workspace& m_workspace;
};

} // namespace tenscope::ui

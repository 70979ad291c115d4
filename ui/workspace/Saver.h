#pragma once

#include "ui/figure/export/Picture.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/workspace/jobs/JobRunner.h"

#include <QObject>

namespace tenscope::ui {

class Document;
class Workspace;

/// Writes the current document's files, in jobs that only the user can cancel.
class Saver : public QObject {
    Q_OBJECT

public:
    explicit Saver(Workspace& workspace) : m_workspace(workspace) {}

    /// What is to happen once a file is there.
    using Sequel = std::function<void()>;

    void saveTensor(const QString& path, const std::string& format = {}, const Sequel& then = {});
    void saveRecipe(const QString& path, const Sequel& then = {});

    struct Export {
        Recipe recipe;
        LoadedTensor loaded;
        FigureFiles files = {};
    };
    /// A name that ends in .npy gets the binned numbers.
    void exportFigure(const QString& path, const Export& wanted);

    /// Runs `write` for something that was made from the current tensor, unless that would replace one of its files.
    void save(const QString& path, const std::function<void(const Context&)>& write);

private:
    using Write = std::function<std::vector<Note>(const Context&)>;

    /// `saved` then counts as saved, unless it is null.
    void submit(const QString& path, Write write, Document* saved, const Sequel& then);

    Workspace& m_workspace;
};

} // namespace tenscope::ui

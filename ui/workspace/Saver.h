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
    /// While the grid is shown, it is the recipe of all its tensors.
    void saveRecipe(const QString& path, const Sequel& then = {});

    /// Runs `write` for something that was made from the current tensor, unless that would replace one of its files.
    void save(const QString& path, const std::function<void(const Context&)>& write);

private:
    using Write = std::function<std::vector<Note>(const Context&)>;

    /// The documents in `saved` then count as saved.
    void submit(const QString& path, Write write, const std::vector<Document*>& saved, const Sequel& then);

    Workspace& m_workspace;
};

} // namespace tenscope::ui

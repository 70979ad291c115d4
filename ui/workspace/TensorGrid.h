#pragma once

#include "ui/figure/scenes/GridScene.h"
#include "ui/workspace/document/Document.h"

#include <QPointer>
#include <QTimer>

#include <map>

namespace tenscope::ui {

class Workspace;

/// The documents that are shown side by side, and their scene. The current document is one of them, or the grid is not
/// shown. Its zoom follows to those whose axes are as long, and its colors to those that had the same.
class TensorGrid : public QObject {
    Q_OBJECT

public:
    explicit TensorGrid(Workspace& workspace);

    bool isShown() const;
    bool contains(const Document* document) const { return m_members.contains(document); }

    /// Those that have loaded, in the order of their tabs.
    std::vector<Document*> members() const;

    /// Adds a document, or takes it out. The current one is added along with the first.
    void toggle(Document* document);
    void show(const std::vector<Document*>& documents);
    void end() { show({}); }

    /// The captions follow their documents, whatever their places are.
    void setFigure(const FigureOptions& figure, const std::vector<Document*>& documents);

    /// The members' recipes and tensors as one figure.
    Recipe recipe() const;
    LoadedTensor loaded() const;
    std::vector<std::shared_ptr<EntrySupply>> supplies() const;

    void setSurface(const Surface& surface);

    /// Null until it has been drawn. Its panels are those of drawnMembers().
    const std::shared_ptr<const GridScene>& scene() const { return m_scene; }
    const std::vector<QPointer<Document>>& drawnMembers() const { return m_drawn; }
    const QString& title() const { return m_title; }

signals:
    void membersChanged();
    void sceneChanged();

private:
    struct Member {
        /// Its view when it last changed, to tell what the next change is.
        View view;
        QMetaObject::Connection following;
    };

    void follow(Document* changed);
    void draw();

    Workspace& m_workspace;
    std::map<const Document*, Member> m_members;
    std::map<const Document*, std::string> m_captions;
    FigureOptions m_figure;
    Surface m_surface;
    std::shared_ptr<const GridScene> m_scene;
    std::vector<QPointer<Document>> m_drawn;
    QString m_title;
    QTimer m_soon;
    bool m_isFollowing = false;
};

} // namespace tenscope::ui

#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

/// The picture of a file that is still being read, marked as partial.
class LoadingView : public QWidget {
    Q_OBJECT

public:
    explicit LoadingView(Workspace& workspace);

    /// Null while there is nothing to show.
    const ScenePtr& scene() const { return m_picture.scene; }

signals:
    /// Sent when the view gets its first picture, and when it has none any more.
    void wantedChanged(bool wanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void draw(const Document* document, const LoadedTensor& partial);
    void forget();

    Workspace& m_workspace;
    /// Only compared, since it may be gone.
    const Document* m_source = nullptr;
    bool m_putAside = false;
    PartialPicture m_picture;
};

} // namespace tenscope::ui

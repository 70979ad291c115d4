#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QToolButton;
class QVBoxLayout;

namespace tenscope::ui {

/// What the window shows while no tensor is open: ways to get one.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(Workspace& workspace, QWidget* parent = nullptr);

signals:
    void openRequested();

protected:
    bool event(QEvent* event) override;

private:
    QLayout* makeSampleRow();
    void drawThumbnails();
    void refreshRecentFiles();

    Workspace& m_workspace;
    std::vector<std::pair<QToolButton*, Recipe>> m_samples;
    QVBoxLayout* m_column;
    QWidget* m_recent = nullptr;
};

} // namespace tenscope::ui

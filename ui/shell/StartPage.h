#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QGridLayout;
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
    void refreshTacoFiles();

    /// Replaces `list` by a heading and a link for each file; by nothing if there are none.
    void showFiles(QWidget*& list, int column, const QString& heading, const QStringList& paths);

    Workspace& m_workspace;
    std::vector<std::pair<QToolButton*, Recipe>> m_samples;
    QVBoxLayout* m_column;
    QGridLayout* m_lists;
    QWidget* m_recent = nullptr;
    QWidget* m_taco = nullptr;
};

} // namespace tenscope::ui

#pragma once

#include "ui/workspace/Workspace.h"

#include <QLabel>

class QCheckBox;

namespace tenscope::ui {

/// Why the current tensor is as it is: overlays, the story of the cell last clicked, and requested against achieved.
class TracePanel : public QWidget {
    Q_OBJECT

public:
    explicit TracePanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    std::shared_ptr<const Trace> trace() const;
    void refreshChoices();
    void pick(const Selection& cells);
    void requestAnswers();

    Workspace& m_workspace;
    std::vector<QCheckBox*> m_overlays;
    QCheckBox* m_fibers;
    QLabel* m_story;
    /// The cell that was clicked, as the generator numbers it.
    std::vector<Index> m_cell;
};

} // namespace tenscope::ui

#pragma once

#include "ui/workspace/Workspace.h"

#include <QListWidget>

namespace tenscope::ui {

/// The open tensors. A click makes one current, and its cross closes it.
class TensorList : public QListWidget {
    Q_OBJECT

public:
    explicit TensorList(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
};

} // namespace tenscope::ui

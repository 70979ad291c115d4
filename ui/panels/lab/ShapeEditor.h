#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

class QGridLayout;
class QToolButton;

namespace tenscope::ui {

class GestureSlider;
class ValueEdit;

/// A generator's shape: a field, a die, a lock for each mode, and a slider that scales the modes that are not locked.
class ShapeEditor : public QWidget {
    Q_OBJECT

public:
    explicit ShapeEditor(Workspace& workspace);

    void showShape(const Shape& shape);

private:
    void setShape(const Shape& shape);

    Workspace& m_workspace;
    ValueEdit* m_field;
    GestureSlider* m_scale;
    QGridLayout* m_lockGrid;
    std::vector<QToolButton*> m_locks;
    /// The shape when the slider was taken hold of; it scales that, and returns to its middle when let go.
    Shape m_unscaled;
    Shape m_shape;
};

} // namespace tenscope::ui

#pragma once

#include "core/tensor/Selection.h"

#include <QObject>

namespace tenscope::ui {

class Workspace;

/// The cells of the current tensor that the user points at or goes to. It links the picture, the tables and the panels,
/// so that each can follow the others without knowing them.
class CellCursor : public QObject {
    Q_OBJECT

public:
    explicit CellCursor(Workspace& workspace) : m_workspace(workspace) {}

    /// Moves the view to a cell. Throws a UsageError if there is no such cell.
    void goTo(const std::vector<Index>& cell);
    /// Moves the view to a box of cells, which stays outlined. If there are no such cells, a message says so.
    void show(Selection cells);

signals:
    /// The view has moved to this cell. It is empty if the view has moved to a box of cells.
    void wentTo(const std::vector<Index>& cell);
    /// The user has clicked on these cells in the picture.
    void cellsPicked(const Selection& cells);
    /// The cells under the pointer in the picture, and those that the picture is to outline. Either may be empty.
    void hovered(const Selection& cells);
    void lit(const Selection& cells);
    /// What is under the pointer, for the status bar; empty if nothing is.
    void pointedAt(const QString& readout);

private:
    Workspace& m_workspace;
};

} // namespace tenscope::ui

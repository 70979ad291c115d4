#pragma once

#include "core/recipe/Description.h"
#include "core/render/Outlines.h"
#include "ui/workspace/Workspace.h"

#include <QFrame>

class QGridLayout;
class QLabel;

namespace tenscope::ui {

/// Tells of the block that was clicked in the picture. It lies over the canvas, and takes neither the mouse nor the
/// keys from it.
class GroupCard : public QFrame {
    Q_OBJECT

public:
    GroupCard(Workspace& workspace, QWidget* canvas);

    /// Shows the card of the block at a cell, near a position on the canvas; or hides it if there is no block.
    void showFor(const Plane& plane, Index row, Index column, QPoint position);
    void dismiss();

private:
    void describe(std::size_t mostMembers, const std::function<void(const std::vector<Fact>&)>& take);
    void showFacts(const std::vector<Fact>& facts, QPoint position);

    Workspace& m_workspace;
    Plane m_plane;
    GroupBlock m_block;
    QLabel* m_title;
    QGridLayout* m_facts;
};

} // namespace tenscope::ui

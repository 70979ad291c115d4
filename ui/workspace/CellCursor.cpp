#include "ui/workspace/CellCursor.h"

#include "core/render/view/ViewEdits.h"
#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

void CellCursor::goTo(const std::vector<Index>& cell)
{
    m_workspace.current()->setView(
        centeredOn(m_workspace.current()->view(), m_workspace.current()->tensor().shape(), cell));
    emit wentTo(cell);
}

void CellCursor::show(Selection cells)
{
    const Shape& shape = m_workspace.current()->tensor().shape();
    cells.resize(shape.order(), {0, 1});
    m_workspace.messages().attempt([&] {
        if (cells == cellsAt(cornerOf(cells))) {
            goTo(cornerOf(cells));
            return;
        }
        m_workspace.current()->setView(showing(m_workspace.current()->view(), shape, cells));
        emit wentTo({});
        emit lit(cells);
    });
}

} // namespace tenscope::ui

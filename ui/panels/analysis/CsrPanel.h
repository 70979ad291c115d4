#pragma once

#include "ui/panels/analysis/LazyPanel.h"

class QLabel;

namespace tenscope::ui {

class ArrayView;

/// The current slice's CSR arrays. Pointing at an element lights its cell in the picture, and the reverse.
class CsrPanel : public LazyPanel {
    Q_OBJECT

public:
    explicit CsrPanel(Workspace& workspace);

private:
    Answering prepare(const Question& question) override;
    void showMessage(const QString& text) override;
    void showMatrix(TensorPtr matrix, const Plane& plane);
    Selection cellsOfRow(std::uint64_t row) const;
    Selection cellOfEntry(std::uint64_t entry) const;
    /// Lights the elements of the first row that the cells have, and of their columns in it.
    void lightElements(const Selection& cells);

    TensorPtr m_matrix;
    Plane m_plane;
    QLabel* m_caption;
    ArrayView* m_pointers;
    ArrayView* m_entries;
};

} // namespace tenscope::ui

#pragma once

#include "core/analysis/SliceText.h"
#include "ui/tables/SliceModel.h"
#include "ui/tables/TablePage.h"

class QLineEdit;

namespace tenscope::ui {

/// The current slice, cell by cell. Where a mode is projected, it is that mode's fullest slice. Editing a cell adds a
/// step.
class SliceTable : public TablePage {
    Q_OBJECT

public:
    explicit SliceTable(Workspace& workspace);

    /// Makes a table's text, on any thread.
    using Text = std::function<std::string(const Context&)>;

signals:
    void exportRequested(const Text& text);

private:
    void request(const Document& document) override;
    void clear() override;
    void copy() override;

    Selection selectedCells() const;
    void assign(const Selection& cells, const QString& text);
    void take(const TensorPtr& tensor, const Plane& plane, const View& view, Index firstRow, Index firstColumn);
    Text textOf(const Selection& cells, char separator) const;

    SliceModel m_model;
    QLineEdit* m_absent;
    std::optional<Viewport> m_followed;
};

} // namespace tenscope::ui

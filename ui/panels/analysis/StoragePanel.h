#pragma once

#include "core/analysis/Storage.h"
#include "ui/panels/analysis/LazyPanel.h"

class QLabel;
class QTreeWidget;

namespace tenscope::ui {

/// What the current tensor would take in each format, the smallest first, with the chosen one's declaration in TACO.
/// Choosing a blocked one lays its blocks over the picture.
class StoragePanel : public LazyPanel {
    Q_OBJECT

public:
    explicit StoragePanel(Workspace& workspace);

private:
    Answering prepare(const Question& question) override;
    void showMessage(const QString& text) override;
    void showCosts(std::vector<StorageCost> costs);
    void showBlocks(int row);

    std::vector<StorageCost> m_costs;
    QTreeWidget* m_list;
    QLabel* m_declaration;
    QLabel* m_widths;
    QWidget* m_copy;
};

} // namespace tenscope::ui

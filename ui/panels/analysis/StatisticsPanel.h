#pragma once

#include "core/analysis/SelectionStatistics.h"
#include "ui/panels/analysis/LazyPanel.h"

class QScrollArea;
class QVBoxLayout;

namespace tenscope::ui {

/// The statistics of what is selected. A mode's fullest slice and its first empty one link to the picture.
class StatisticsPanel : public LazyPanel {
    Q_OBJECT

public:
    explicit StatisticsPanel(Workspace& workspace);

private:
    Answering prepare(const Question& question) override;
    void showMessage(const QString& text) override;
    void addMode(QVBoxLayout* column, const SelectionStatistics& found, std::size_t mode);

    QScrollArea* m_area;
};

} // namespace tenscope::ui

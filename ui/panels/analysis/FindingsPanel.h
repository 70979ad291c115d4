#pragma once

#include "core/analysis/Check.h"
#include "ui/panels/analysis/LazyPanel.h"

class QScrollArea;

namespace tenscope::ui {

/// What `check` finds in the current tensor. Each finding can be shown, and mended where a step does that.
class FindingsPanel : public LazyPanel {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace);

private:
    Answering prepare(const Question& question) override;
    void showMessage(const QString& text) override;
    void showFindings(const std::vector<CheckFinding>& findings, bool shapeInferred);
    QLayout* buttonsFor(const CheckFinding& finding);

    QScrollArea* m_area;
};

} // namespace tenscope::ui

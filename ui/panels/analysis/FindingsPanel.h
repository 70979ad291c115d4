#pragma once

#include "core/analysis/Check.h"
#include "ui/panels/analysis/OverviewSection.h"

namespace tenscope::ui {

/// What `check` finds in the current tensor. Each finding can be shown, and mended where a step does that.
class FindingsPanel : public OverviewSection {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace);

private:
    Answering answer(const LoadedTensor& loaded) override;
    void showFindings(const std::vector<CheckFinding>& findings, bool shapeInferred);
    QLayout* buttonsFor(const CheckFinding& finding);
};

} // namespace tenscope::ui

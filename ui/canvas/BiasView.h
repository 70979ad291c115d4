#pragma once

#include "core/lab/Bias.h"
#include "ui/canvas/StudyView.h"

namespace tenscope::ui {

/// The current generator's bias, filling in as the seeds run.
class BiasView : public StudyView {
    Q_OBJECT

public:
    explicit BiasView(Workspace& workspace);

    Picture picture() const override;
    const BiasReport& report() const { return m_report; }

private:
    void request() override;
    void forget() override;
    void clearFigure() override { m_report = {}; }

    /// The tensor that the study was started for. A script that was saved makes a new one of the same input.
    std::weak_ptr<const SparseTensor> m_studied;
    BiasReport m_report;
    QString m_title;
};

} // namespace tenscope::ui

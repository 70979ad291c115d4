#pragma once

#include "core/lab/bias/Bias.h"
#include "ui/canvas/StudyView.h"
#include "ui/figure/QtText.h"
#include "ui/figure/scenes/BiasFigure.h"

namespace tenscope::ui {

/// The current generator's bias, filling in as the seeds run; or in a comparison, whether the reference has its
/// distribution. A click on a finding shows its plot alone.
class BiasView : public StudyView {
    Q_OBJECT

public:
    explicit BiasView(Workspace& workspace);

    /// Unset for the usual number.
    void setSeeds(std::optional<std::size_t> seeds);
    void setExpected(std::optional<ExpectedCount> expected);

    Picture picture() const override;
    BiasFigure figure() const { return {surface(), m_report, toQt(m_asked.study.title()), m_chosen}; }
    const BiasReport& report() const { return m_report; }

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Request {
        BiasStudy study;
        /// A script that was saved makes a new tensor of the same input, and so needs a new study.
        std::weak_ptr<const SparseTensor> tensor = {};

        bool operator==(const Request& other) const
        {
            return study == other.study && !tensor.expired() && tensor.lock() == other.tensor.lock();
        }
    };

    void request() override;
    void forget() override;
    void clearFigure() override { show({}); }
    void show(const BiasReport& report);

    std::optional<std::size_t> m_seeds;
    std::optional<ExpectedCount> m_expected;
    Request m_asked;
    FinishedStudies<Request, BiasReport> m_finished;
    BiasReport m_report;
    std::optional<std::size_t> m_chosen;
};

} // namespace tenscope::ui

#pragma once

#include "core/lab/OrderingSurvey.h"
#include "ui/canvas/StudyView.h"
#include "ui/figure/scenes/GridScene.h"

namespace tenscope::ui {

/// Every ordering that suits the current tensor, side by side. A click on one adopts it.
class OrderingsView : public StudyView {
    Q_OBJECT

public:
    explicit OrderingsView(Workspace& workspace);

    Picture picture() const override;

    /// Where the panel of an ordering such as "rcm" lies; empty until it is drawn.
    QRectF placeOf(std::string_view ordering) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    using SurveyPtr = std::shared_ptr<const OrderingSurvey>;

    struct Drawn {
        SurveyPtr survey;
        std::shared_ptr<const GridScene> scene;
    };

    bool suits(const Document& document) const override { return !document.loaded().report.streamed; }
    void request() override;
    void forget() override;
    void clearFigure() override { m_drawn = {}; }
    void take(const SurveyPtr& survey);
    void draw();
    const OrderingTrial* trialAt(QPointF position) const;

    /// The input that is being surveyed, and the revision of its document.
    std::optional<std::pair<Input, int>> m_requested;
    /// It stays while the view is hidden, so that an unfinished survey goes on where it was.
    SurveyPtr m_survey;
    bool m_isStopped = false;
    Drawn m_drawn;
};

} // namespace tenscope::ui

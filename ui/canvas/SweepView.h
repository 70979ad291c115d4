#pragma once

#include "ui/canvas/StudyView.h"
#include "ui/figure/scenes/SheetFigure.h"

namespace tenscope::ui {

/// The contact sheet of the current generator. A click on a tile adopts its values.
class SweepView : public StudyView {
    Q_OBJECT

public:
    /// The key that stands for the size of all modes that are not locked.
    static constexpr std::string_view kSizeKey = "N";

    explicit SweepView(Workspace& workspace);

    Picture picture() const override;
    void setAxes(std::vector<SweepAxis> axes);

    /// Null until the first is ready.
    const Sheet* sheet() const { return m_shown ? &m_shown->sheet : nullptr; }
    /// The sweep that is shown, if it varies one key and so can be an animation.
    std::optional<Sweep> playable() const
    {
        return m_shown && m_shown->sweep.axes.size() == 1 ? std::optional(m_shown->sweep) : std::nullopt;
    }

    QRectF tileRect(std::size_t tile) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Request {
        std::vector<Source> sources;
        std::vector<std::string> steps;
        View view;
        Surface surface;
        int revision;
        /// It is only compared.
        const Document* document;

        bool operator==(const Request&) const = default;
    };
    struct Shown {
        Sheet sheet;
        Surface surface;
        Sweep sweep;
    };

    void request() override;
    void forget() override;
    void clearFigure() override { m_shown.reset(); }

    std::vector<SweepAxis> m_axes;
    std::optional<Request> m_requested;
    std::optional<Shown> m_shown;
    FinishedStudies<Request, Shown> m_finished;
};

} // namespace tenscope::ui

#pragma once

#include "ui/figure/export/Picture.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

#include <deque>

namespace tenscope::ui {

/// The last few studies that ran to their end, so that coming back to a tensor does not run them again.
template <class Request, class Result>
class FinishedStudies {
public:
    /// Null if there is none.
    const Result* find(const Request& request) const
    {
        const auto found = std::ranges::find_if(m_kept, [&](const auto& study) { return study.first == request; });
        return found != m_kept.end() ? &found->second : nullptr;
    }

    void keep(const Request& request, const Result& result)
    {
        constexpr std::size_t kMost = 12;
        m_kept.emplace_front(request, result);
        if (m_kept.size() > kMost) {
            m_kept.pop_back();
        }
    }

private:
    std::deque<std::pair<Request, Result>> m_kept;
};

/// A figure that takes many runs of the current generator, or of some step. It is worked out only while it is visible,
/// and the last one stays up until the next is ready.
class StudyView : public QWidget {
    Q_OBJECT

public:
    /// What is on screen. It keeps its own copy of what it shows.
    virtual Picture picture() const = 0;

protected:
    explicit StudyView(Workspace& workspace);

    virtual bool suits(const Document& document) const { return document.loadedInput().source.isTunable(); }
    /// Asks for the figure, unless the one that is shown or on its way will do.
    virtual void request() = 0;
    /// After forget(), the same figure would be asked for again; after clearFigure(), it would not.
    virtual void forget() = 0;
    virtual void clearFigure() = 0;

    /// Once all who hear of the same change have done so, and only if the view is visible.
    void requestSoon();
    void submit(const QString& label, std::function<void(const JobContext&)> work);
    void stop();
    void fail(const QString& message);
    Surface surface() const;
    Workspace& workspace() const { return m_workspace; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void requestIfVisible();

    Workspace& m_workspace;
    QTimer m_soon;
};

} // namespace tenscope::ui

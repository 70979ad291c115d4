#pragma once

#include "ui/workspace/Saver.h"

#include <QImage>

namespace tenscope::ui {

/// A figure of what the current document shows, on its way to a file. It keeps what it needs of the document.
class FigureDraft : public QObject {
    Q_OBJECT

public:
    explicit FigureDraft(Workspace& workspace);

    /// The options that give exactly what is on screen.
    const FigureOptions& asOnScreen() const { return m_onScreen; }
    const Saver::Export& wanted() const { return m_wanted; }
    bool hasOverlays() const
    {
        return m_view.kernelOverlay.kind != KernelOverlay::Kind::None || !m_view.overlays.empty();
    }

    /// Draws it again, to fit so many pixels.
    void change(const FigureOptions& figure, bool withOverlays, QSize room);

signals:
    void previewed(const QImage& preview);
    void failed(const QString& message);

private:
    JobRunner& m_jobs;
    Saver::Export m_wanted;
    View m_view;
    FigureOptions m_onScreen;
    std::shared_ptr<EntrySupply> m_supply;
};

} // namespace tenscope::ui

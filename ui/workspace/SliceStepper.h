#pragma once

#include "core/analysis/Slices.h"
#include "ui/workspace/Workspace.h"

#include <QPointer>

namespace tenscope::ui {

/// Moves through the slices of the current document: by one, to the next that has entries, or playing.
class SliceStepper : public QObject {
    Q_OBJECT

public:
    explicit SliceStepper(Workspace& workspace);

    /// Whether the current tensor has a mode that is no axis.
    bool isAvailable() const;

    /// Steps apply to the slice that the user touched last; else to the first, which is made if all are projected.
    void prefer(std::size_t mode) { m_preferred = mode; }

    /// Prefers a mode that is no axis, and makes it a slice. Returns whether it was one already.
    bool takeUp(std::size_t mode);

    void step(Direction direction);
    void stepToNonEmpty(Direction direction);
    void togglePlaying();

    std::optional<std::size_t> playingMode() const;

signals:
    void playingChanged();

private:
    std::size_t steppedMode() const;

    /// Where the stepped mode stands, if it is a slice and that is known.
    std::optional<std::uint64_t> position() const;

    void moveTo(std::size_t mode, std::uint64_t index);
    void takeOwedSteps();
    void advance();
    void stop();

    Workspace& m_workspace;
    std::size_t m_preferred = kMaxOrder;
    /// Steps forward that were asked for while the fullest slice was still being found.
    int m_owed = 0;
    QTimer m_timer;
    QPointer<Document> m_playing;
};

} // namespace tenscope::ui

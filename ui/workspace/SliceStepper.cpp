#include "ui/workspace/SliceStepper.h"

#include "core/render/view/ViewEdits.h"

namespace tenscope::ui {

SliceStepper::SliceStepper(Workspace& workspace) : m_workspace(workspace)
{
    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this, &SliceStepper::advance);
    connect(&workspace, &Workspace::currentChanged, this, &SliceStepper::stop);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, [this] { m_owed = 0; });
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &SliceStepper::takeOwedSteps,
            Qt::QueuedConnection);
}

bool SliceStepper::isAvailable() const
{
    return m_workspace.current() != nullptr && m_workspace.current()->tensor().order() > 2;
}

std::size_t SliceStepper::steppedMode() const
{
    const View view = m_workspace.current()->view();
    const auto rank = [&](std::size_t mode) {
        const ModeRole role = roleOf(view, mode);
        return std::tuple(role != ModeRole::Slice, role != ModeRole::Projected, mode != m_preferred);
    };
    std::size_t best = 0;
    for (std::size_t mode = 1; mode < m_workspace.current()->tensor().order(); ++mode) {
        best = rank(mode) < rank(best) ? mode : best;
    }
    return best;
}

std::optional<std::uint64_t> SliceStepper::position() const
{
    if (!isAvailable()) {
        return std::nullopt;
    }
    const Document& document = *m_workspace.current();
    const std::size_t mode = steppedMode();
    const ModeChoice choice = document.view().choice(mode);
    if (!choice.isSlice()) {
        return std::nullopt;
    }
    if (!choice.fullest) {
        return choice.range.begin;
    }
    return document.plane() != nullptr ? std::optional(document.plane()->selection[mode].begin) : std::nullopt;
}

bool SliceStepper::takeUp(std::size_t mode)
{
    prefer(mode);
    Document& document = *m_workspace.current();
    const bool wasSlice = document.view().choice(mode).isSlice();
    document.setView(withRole(document.view(), document.tensor().order(), mode, ModeRole::Slice));
    return wasSlice;
}

void SliceStepper::moveTo(std::size_t mode, std::uint64_t index)
{
    Document& document = *m_workspace.current();
    if (mode < document.tensor().order() && index < document.tensor().shape()[mode]) {
        document.setView(withChoice(document.view(), document.tensor().order(), mode, {IndexRange::only(index)}));
    }
}

void SliceStepper::step(Direction direction)
{
    if (isAvailable() && takeUp(steppedMode())) {
        m_owed += direction == Direction::Forward ? 1 : -1;
        takeOwedSteps();
    }
}

void SliceStepper::takeOwedSteps()
{
    if (const auto index = m_owed != 0 ? position() : std::nullopt) {
        const auto last = static_cast<std::int64_t>(m_workspace.current()->tensor().shape()[steppedMode()]) - 1;
        const auto from = static_cast<std::int64_t>(*index);
        if (const auto to = std::clamp<std::int64_t>(from + std::exchange(m_owed, 0), 0, last); to != from) {
            moveTo(steppedMode(), to);
        }
    }
}

void SliceStepper::stepToNonEmpty(Direction direction)
{
    if (!isAvailable() || !takeUp(steppedMode())) {
        return;
    }
    Document* document = m_workspace.current();
    const auto work = [this, document, direction, mode = steppedMode(), tensor = document->loaded().tensor,
                       view = document->view()](const JobContext& context) {
        const auto next =
            nextNonEmptySlice(*tensor, mode, resolvePlane(*tensor, view, context).selection, direction, context);
        context.deliver([this, document, mode, next] {
            if (!next) {
                emit m_workspace.messages().mentioned(tr("No further slice has entries"));
            } else if (document == m_workspace.current()) {
                moveTo(mode, *next);
            }
        });
    };
    m_workspace.jobs().submit({document, Lane::Purpose::Search}, {tr("Searching"), Job::Earlier::Finish, work});
}

void SliceStepper::togglePlaying()
{
    if (m_timer.isActive()) {
        stop();
    } else if (isAvailable()) {
        m_playing = m_workspace.current();
        m_playing->beginGesture();
        takeUp(steppedMode());
        m_timer.start();
        emit playingChanged();
    }
}

std::optional<std::size_t> SliceStepper::playingMode() const
{
    return m_timer.isActive() && isAvailable() ? std::optional(steppedMode()) : std::nullopt;
}

void SliceStepper::advance()
{
    if (!isAvailable() || roleOf(m_playing->view(), steppedMode()) != ModeRole::Slice) {
        stop();
        return;
    }
    // On a large tensor, playing slows down rather than skipping slices.
    if (m_playing->isDrawing()) {
        return;
    }
    if (const auto index = position()) {
        moveTo(steppedMode(), (*index + 1) % m_playing->tensor().shape()[steppedMode()]);
    }
}

void SliceStepper::stop()
{
    if (m_playing != nullptr) {
        m_playing->endGesture();
    }
    m_playing.clear();
    m_timer.stop();
    emit playingChanged();
}

} // namespace tenscope::ui

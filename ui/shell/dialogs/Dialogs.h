#pragma once

#include "ui/workspace/FigureDraft.h"
#include "ui/workspace/Workspace.h"

class QWidget;

// The window's dialogs. Each returns at once, and acts when it is accepted.
namespace tenscope::ui {

void askToOpen(QWidget* window, Workspace& workspace);
void askToSaveTensor(QWidget* window, Workspace& workspace, const Saver::Sequel& then = {});
void askToSaveRecipe(QWidget* window, Workspace& workspace, const Saver::Sequel& then = {});
void askToSaveOrder(QWidget* window, Workspace& workspace);
/// A bias study, a sweep or the orderings. Given the sweep, it can also be an animation.
void askToSaveStudy(QWidget* window, Workspace& workspace, const Picture& picture, const std::optional<Sweep>& sweep);

/// Offers the types of file that suit the draft.
void askToSaveFigure(QWidget* window, Workspace& workspace, FigureDraft& draft,
                     const std::function<void(const QString&)>& save);

void askToSaveTable(QWidget* window, Workspace& workspace, const std::function<std::string(const Context&)>& csv);

void askForCoordinate(QWidget* window, Workspace& workspace);

/// Before unsaved documents are closed: calls `onSaved` after the first has been saved, or `onDiscarded`, or neither.
void askAboutUnsaved(QWidget* window, Workspace& workspace, const std::vector<Document*>& unsaved,
                     const Saver::Sequel& onSaved, const std::function<void()>& onDiscarded);

/// An animation of the versions of the current tensor, which was sent.
void askToSaveVersions(QWidget* window, Workspace& workspace);

} // namespace tenscope::ui

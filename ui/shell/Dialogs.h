#pragma once

#include "ui/workspace/Workspace.h"

class QWidget;

// The window's dialogs. Each returns at once, and acts when it is accepted.
namespace tenscope::ui {

void askToOpen(QWidget* window, Workspace& workspace);
void askToSaveTensor(QWidget* window, Workspace& workspace, const Saver::Sequel& then = {});
void askToSaveRecipe(QWidget* window, Workspace& workspace, const Saver::Sequel& then = {});
void askToSavePicture(QWidget* window, Workspace& workspace, const Picture& picture);
void askToSaveFigure(QWidget* window, Workspace& workspace, const Saver::Export& wanted,
                     const std::function<void()>& onNamed);
void askToSaveTable(QWidget* window, Workspace& workspace, const std::function<std::string(const Context&)>& csv);

void askForCoordinate(QWidget* window, Workspace& workspace);

/// Before unsaved documents are closed: calls `onSaved` after the first has been saved, or `onDiscarded`, or neither.
void askAboutUnsaved(QWidget* window, Workspace& workspace, const std::vector<Document*>& unsaved,
                     const Saver::Sequel& onSaved, const std::function<void()>& onDiscarded);

} // namespace tenscope::ui

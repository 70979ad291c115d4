#pragma once

#include "ui/workspace/Workspace.h"

class QMenuBar;
class QWidget;

// The window's dialogs. Each returns at once, and acts when it is accepted.
namespace tenscope::ui {

void askToOpen(QWidget* window, Workspace& workspace);
void askToSaveTensor(QWidget* window, Workspace& workspace);
void askToSaveRecipe(QWidget* window, Workspace& workspace);
void askToExportPicture(QWidget* window, Workspace& workspace, const QImage& picture);
void askToSaveTable(QWidget* window, Workspace& workspace, const std::function<std::string(const Context&)>& csv);

void askForCoordinate(QWidget* window, Workspace& workspace);

/// The mouse gestures, and the keys of all the actions in the menus.
void showKeyList(QWidget* window, const QMenuBar& menus);

} // namespace tenscope::ui

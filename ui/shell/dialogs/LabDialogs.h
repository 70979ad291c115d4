#pragma once

#include "ui/workspace/Workspace.h"

class QWidget;

// The dialogs about commands and TACO's tensor folder. Each returns at once, and acts when it is accepted.
namespace tenscope::ui {

/// Asks for a user's own generator: its command line and the folder to run it in.
void askForCommand(QWidget* window, Workspace& workspace);

/// Shows exactly what a recipe would run, and opens it only if the user agrees.
void askToRun(QWidget* window, Workspace& workspace, const Recipe& recipe, bool isSaved);

void askForTacoVariant(QWidget* window, Workspace& workspace);
void askToReplaceTacoFile(QWidget* window, Workspace& workspace, const QString& message, const Source& source,
                          const QString& variant);

} // namespace tenscope::ui

#pragma once

#include "ui/workspace/document/Document.h"

#include <QStringList>

namespace tenscope::ui {

/// A short title for each document, such that no two are the same. It names the member and the steps, and the folder
/// where files share a name.
QStringList titlesOf(const std::vector<Document*>& documents);

/// For a crowded row of tabs. A tensor with the source of the one before is named by its steps, a checkpoint's layer
/// without its file, and one that was sent without its version.
QStringList shortTitlesOf(const std::vector<Document*>& documents);

} // namespace tenscope::ui

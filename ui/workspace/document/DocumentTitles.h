#pragma once

#include "ui/workspace/document/Document.h"

#include <QStringList>

namespace tenscope::ui {

/// A short title for each document, such that no two are the same. It names the member and the steps, and the folder
/// where files share a name.
QStringList titlesOf(const std::vector<Document*>& documents);

} // namespace tenscope::ui

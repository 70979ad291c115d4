#pragma once

#include <QString>

namespace tenscope::ui {

/// A reader's note or error, with the fields of the Read As dialog in place of the command line's flags.
QString inReadAsWords(QString message);

} // namespace tenscope::ui

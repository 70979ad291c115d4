#pragma once

#include "core/base/Host.h"

namespace tenscope::ui {

/// Reads picture files through Qt, from any thread.
const Host& desktopHost();

} // namespace tenscope::ui

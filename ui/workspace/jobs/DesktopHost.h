#pragma once

#include "core/base/Host.h"

namespace tenscope::ui {

/// Reads pictures and runs programs through Qt, from any thread. A program that is stopped is ended with its children.
const Host& desktopHost();

} // namespace tenscope::ui

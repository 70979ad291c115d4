#pragma once

#include "core/tensor/Numbering.h"

namespace tenscope::ui {

Numbering savedNumbering();
void saveNumbering(Numbering numbering);

/// Whether the window takes tensors from other programs.
bool savedListening();
void saveListening(bool listens);

} // namespace tenscope::ui

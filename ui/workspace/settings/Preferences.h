#pragma once

#include "core/tensor/Numbering.h"

namespace tenscope::ui {

Numbering savedNumbering();
void saveNumbering(Numbering numbering);

} // namespace tenscope::ui

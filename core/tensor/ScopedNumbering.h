#pragma once

#include "core/tensor/Numbering.h"

#include <optional>

namespace tenscope {

/// Overrules userNumbering() on the calling thread for as long as this lives.
class ScopedNumbering {
public:
    explicit ScopedNumbering(Numbering numbering);
    ScopedNumbering(const ScopedNumbering&) = delete;
    ScopedNumbering& operator=(const ScopedNumbering&) = delete;
    ~ScopedNumbering();

private:
    std::optional<Numbering> m_before;
};

} // namespace tenscope

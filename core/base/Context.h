#pragma once

#include "core/base/Error.h"
#include "core/base/MemoryBudget.h"

#include <functional>
#include <stop_token>

namespace tenscope {

struct Host;

/// What all long work is given: its memory budget, a way to be stopped and a way to say how far it is.
struct Context {
    MemoryBudget memory = MemoryBudget::available();
    std::stop_token stop = {};
    /// Gets the share that is done, from 0 to 1. Called from any thread, but never from two at once.
    std::function<void(double)> onProgress = {};
    const Host* host = nullptr;

    /// Throws Cancelled once a stop was requested.
    void checkpoint() const
    {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }

    void reportProgress(double share) const
    {
        if (onProgress) {
            onProgress(share);
        }
    }
};

} // namespace tenscope
